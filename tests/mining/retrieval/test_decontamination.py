from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.task import Pair
from mining.corpora import load_corpus
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import TELLING_BITS, information, marks_of
from tests.support.retrieval import RULES, task_for, task_of, transformed
from tests.support.tasks import noise

disguises = st.fixed_dictionaries(
    {"turns": st.integers(0, 3), "mirror": st.booleans(), "colors": st.permutations(range(10))}
)
tasks = st.builds(task_for, st.sampled_from(list(RULES)), st.integers(0, 99))
tiny_grids = st.tuples(*[st.tuples(*[st.integers(0, 1)] * 2)] * 2)
tiny_tasks = st.lists(st.builds(Pair, tiny_grids, tiny_grids), min_size=2, max_size=5).map(task_of)

BLANK = ((0,) * 10,) * 10


def is_copy(stored, task):
    return CopyFinder([marks_of(stored)]).copies_of(task.puzzle) == [0]


def strangers(count, seed=0):
    return [Pair(noise((seed + n) * 2), noise((seed + n) * 2 + 1)) for n in range(count)]


@given(tasks, disguises, st.data())
def test_one_pair_in_common_gives_away_any_disguise(task, disguise, data):
    kept = data.draw(st.lists(st.sampled_from(task.pairs), min_size=1, unique=True))
    pairs = data.draw(st.permutations(kept + strangers(data.draw(st.integers(1, 6)))))
    copy = transformed(task_of(pairs), **disguise)
    assert is_copy(task, copy)
    assert is_copy(copy, task)


@given(tasks, st.lists(disguises, min_size=4, max_size=4))
def test_each_pair_may_wear_its_own_disguise(task, outfits):
    pairs = [transformed(task, **outfit).pairs[n] for n, outfit in enumerate(outfits)]
    assert is_copy(task, task_of(pairs))


@given(tiny_tasks, disguises, st.data())
def test_a_task_of_trivial_grids_is_known_with_pairs_added_or_dropped(task, disguise, data):
    added = strangers(data.draw(st.integers(0, 4)))
    longer = replace(task, train=tuple(data.draw(st.permutations([*task.train, *added]))))
    longer = transformed(longer, **disguise)
    assert is_copy(task, longer)
    assert is_copy(longer, task)


@given(tasks, tasks)
def test_unrelated_tasks_may_share_a_trivial_pair(first, second):
    extra = (Pair(BLANK, BLANK),)
    first, second = (replace(task, train=task.train + extra) for task in (first, second))
    assert is_copy(first, second) == (first.id == second.id)


def enlarged(task, margin=0, color=0, factor=1):
    def enlarge(grid):
        cells = np.kron(grid, np.ones((factor, factor), int))
        margins = ((margin, 0), (margin, 2 * margin))
        return tuple(map(tuple, np.pad(cells, margins, constant_values=color).tolist()))

    return task_of([Pair(enlarge(pair.input), enlarge(pair.output)) for pair in task.pairs])


@given(tasks, disguises, st.integers(0, 3), st.integers(0, 9), st.integers(1, 3))
def test_padding_and_scaling_hide_nothing(task, disguise, margin, color, factor):
    copy = enlarged(transformed(task, **disguise), margin, color, factor)
    assert is_copy(task, copy)
    assert is_copy(copy, task)


def test_a_stored_answer_to_the_test_input_is_a_leak():
    task = task_for("fill")
    assert is_copy(task_of([task.pairs[-1], *strangers(3)]), task)


def test_a_stored_task_needs_no_test_output_to_be_known():
    task = task_for("fill")
    unanswered = replace(task_of([*strangers(3), task.train[0]]), test_outputs=(None,))
    assert is_copy(unanswered, task)


def test_another_rule_on_the_same_training_inputs_is_another_task():
    task = task_for("fill")
    flipped = [Pair(pair.input, pair.input[::-1]) for pair in task.train]
    assert not is_copy(task_of([*flipped, *strangers(1)]), task)


def test_a_trivial_test_input_or_a_shared_output_is_no_evidence():
    answer, dot = noise(99), Pair(((0, 0, 0), (0, 5, 0), (0, 0, 0)), ((5,),))
    first, second = (
        task_of([*(Pair(pair.input, answer) for pair in strangers(3, seed)), dot])
        for seed in (0, 10)
    )
    assert not is_copy(first, second)


def test_plain_grids_carry_little_information_at_any_size():
    checkers = tuple(tuple((row + column) % 2 for column in range(30)) for row in range(30))
    assert information(((7,),)) == 0
    assert max(information(BLANK), information(checkers)) < TELLING_BITS < information(noise(1))


@pytest.mark.slow
def test_each_development_task_is_its_own_only_copy():
    corpus = load_corpus("arc1/train") + load_corpus("arc2/train-new")
    finder = CopyFinder([marks_of(task) for task in corpus])
    for position, task in enumerate(corpus):
        disguised = transformed(task, turns=1, mirror=True, colors=range(9, -1, -1))
        assert finder.copies_of(disguised.puzzle) == [position], task.id
