import pickle
from functools import partial

import pytest

from dsl.color import Color
from dsl.patterns.cavity_fill import cavity_fill
from dsl.patterns.gravity_fall import gravity_fall
from dsl.task import Pair, Puzzle
from reasoner.detection import Detection, detect, detectors, recurring_patterns
from reasoner.detection.proposal import PatternCall
from reasoner.effort import Budget
from tests.support.sketches import hide, picture, puzzle_of, sketch

RINGS = (
    "111.... 1.1.... 111.... ....... .......",
    "....... .1111.. .1..1.. .1111.. .......",
    "....... ...111. ...1.1. ...111. .......",
)
fill = partial(cavity_fill, color=4)


def test_a_call_that_fits_every_pair_survives_with_its_arguments_and_evidence():
    puzzle = puzzle_of(fill, *RINGS)
    survivors = [found for found in detect(puzzle) if found.pattern == "cavity_fill"]
    assert [(found.pair, found.survived, found.explained) for found in survivors] == [
        (0, True, 1),
        (1, True, 1),
    ]
    assert survivors[0].call() == "cavity_fill(I, color=YELLOW)"
    assert survivors[0].evidence.startswith("background within the objects is filled")
    assert survivors[1].apply(puzzle.train[1].input) == puzzle.train[1].output


def test_part_of_a_change_is_detected_with_its_share():
    puzzle = puzzle_of(lambda grid: hide(fill(grid), 4, 6, 1, 1, 3), *RINGS)
    first = next(found for found in detect(puzzle) if found.pair == 1)
    assert (first.explained, first.exact, first.survived) == (pytest.approx(2 / 3), False, False)
    assert first.evidence.endswith("gets 2 of 3 changed cells right and spoils none")


def test_a_call_that_fits_one_pair_only_is_exact_but_does_not_survive():
    grid = sketch("..... .1... ...2. ..... .....")
    pairs = (Pair(grid, gravity_fall(grid, direction=way)) for way in ("down", "left"))
    exact = [found for found in detect(Puzzle(tuple(pairs), ())) if found.exact]
    assert {found.pair for found in exact} == {0, 1}
    assert not any(found.survived for found in exact)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle((), (sketch("1."),)),
        puzzle_of(lambda grid: grid, *RINGS),
        puzzle_of(lambda grid: ((5, 6, 7),), *RINGS),
    ],
    ids=["no pairs", "no change", "unrelated output"],
)
def test_nothing_is_detected_where_there_is_nothing(puzzle):
    assert detect(puzzle) == ()


def test_a_spent_budget_finds_nothing_and_a_small_one_is_hardly_overdrawn():
    noise = [picture(seed, 30, lambda r, c: (r // 2, c // 2)) for seed in range(3)]
    puzzle, budget = puzzle_of(lambda grid: hide(grid, 3, 3, 9, 9), *noise), Budget(40_000)
    assert detect(puzzle, Budget(0)) == ()
    detect(puzzle, budget)
    assert 20_000 < budget.spent < 80_000


def test_a_pattern_without_a_detector_is_found_from_its_signature(monkeypatch):
    monkeypatch.setattr(detectors, "DETECTORS", {})
    found = detect(puzzle_of(partial(cavity_fill, color=6), *RINGS))
    assert "cavity_fill(I, color=PINK)" in [each.call() for each in found if each.survived]


def seen(pattern, pair, explained, survived=False):
    return Detection(pattern, pair, (), "", explained, survived, survived)


def test_patterns_recur_by_survival_then_pairs_then_share():
    detections = [
        seen("ray_cast", 0, 0.9),
        *(seen("cavity_fill", pair, 0.2) for pair in (0, 1)),
        *(seen("gravity_fall", pair, 0.3) for pair in (0, 1)),
        seen("symmetrize", 0, 1, survived=True),
    ]
    assert recurring_patterns(detections) == ("symmetrize", "gravity_fall", "cavity_fill")


def test_a_detection_prints_as_source_and_pickles():
    arguments = (("of", (Color.RED, "largest")), ("direction", "up"))
    detection = Detection("ray_cast", 0, arguments, "", 1, True, True)
    assert detection.call("x") == "ray_cast(x, of=(RED, 'largest'), direction='up')"
    assert pickle.loads(pickle.dumps(detection)) == detection


def test_a_fractal_is_detected_by_the_objects_that_have_its_size():
    pairs = (
        Pair(sketch("1.. 11. ..."), sketch("1... 11.. 1.1. 1111")),
        Pair(sketch("... .22 ..2"), sketch("2222 .2.2 ..22 ...2")),
    )
    best = detect(Puzzle(pairs, ()))[0]
    assert best.survived
    assert best.call() == "compose_small_objects(I, layout='fractal')"


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"but": Color.PINK}, "objects that are not pink"),
        ({"of": "hollow", "but": "edge"}, "objects (hollow) that are not on the edge"),
        ({"but": (Color.RED, "cells")}, "objects that are not red or single cells"),
    ],
)
def test_a_negated_selector_is_put_in_plain_words(choice, words):
    assert PatternCall("gravity_fall").but(choice).subject == words
