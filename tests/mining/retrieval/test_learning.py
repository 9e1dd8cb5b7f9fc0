from dataclasses import replace

import numpy as np
import pytest

from dsl.task import Pair
from mining.retrieval import Retriever, learning, update_hint_weights
from mining.retrieval.evaluation import evaluate
from mining.retrieval.learning import Examples, fitted
from mining.retrieval.relevance import TermMatrix
from mining.retrieval.signals import Kind, Signals
from mining.retrieval.weights import NO_FOLD, Calibration, default_weights, fold_of
from mining.store import Change
from mining.store.rows.clusters import ClusterRow, TacticClusterRow, ThemeRow
from mining.store.rows.programs import TacticRow
from mining.store.rows.retrieval import HintWeightRow
from reasoner.hints import Theme
from tests.support.retrieval import ADVICE, RULES, solved, store_with, task_for, task_of

NEW = task_for("fill", 9)
CUES = {"fill": "changes lie in enclosed holes", "crop": "outputs are smaller"}


def advice(rule, number):
    return (replace(ADVICE[rule], description=f"no. {number}", use_when=CUES.get(rule, "")),)


@pytest.fixture(scope="module")
def rows():
    return {
        f"{rule}{n}": solved(task_for(rule, n), rule, tactics=advice(rule, n))
        for rule in RULES
        for n in range(3)
    }


def learned(folder, changes, name="hints"):
    """A store with a cluster and a theme for each rule, and weights fitted to it."""
    store = store_with(folder, *changes, name=name)
    for id, rule in enumerate(RULES, 1):
        own = store.read(TacticRow, heading=ADVICE[rule].heading)
        places = (TacticClusterRow(one.id, one.task_id, id, id, 1, 0, 0) for one in own)
        cluster = ClusterRow(id, f"About {rule}", "user", "", 3, (), (), (), (), 0, 0)
        store.apply(Change((cluster, ThemeRow(id, rule, "", f"of {rule}", 3, (id,)), *places)))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(learning, "FEWEST_TASKS", 10)
        update_hint_weights(store)
    return store


@pytest.fixture(scope="module")
def retriever(tmp_path_factory, rows):
    return Retriever.load(learned(tmp_path_factory.mktemp("learned"), rows.values()))


def test_a_fit_recovers_the_weights_behind_its_examples():
    dice = np.random.default_rng(0)
    signals, truth = np.column_stack([np.ones(9000), dice.normal(size=9000)]), np.array([-1, 2])
    relevant = dice.random(9000) < 1 / (1 + np.exp(-signals @ truth))
    assert fitted([Examples(signals, relevant)], np.array([4.0, -9])) == pytest.approx(truth, 0.1)


def test_with_no_examples_a_fit_keeps_its_prior():
    nothing = Examples(np.zeros((0, 2)), np.zeros(0, bool))
    assert fitted([nothing], np.array([1.0, 2.0])).tolist() == [1, 2]


def test_a_rare_shared_term_counts_for_more_than_a_common_one():
    terms = TermMatrix([("common", "rare"), ("common", "x"), ("rare", "y"), *[("common",)] * 5, ()])
    vectors = terms.unit_vectors(np.arange(9), terms.rarity(np.array([], int)))
    own, common, rare, *_, empty = vectors @ vectors[0]
    assert (own, empty) == (pytest.approx(1), 0)
    assert rare > 10 * common > 0


def test_a_tiny_store_keeps_the_defaults(tmp_path, rows):
    store = learned(tmp_path, list(rows.values())[:5])
    assert store.read(HintWeightRow) == []
    assert Calibration.read(store).owing_nothing_to([]) == default_weights()


def test_a_store_where_likeness_misleads_learns_to_doubt_it(tmp_path, retriever):
    shuffled = [
        solved(task_for(rule, n), list(RULES)[(at + n) % 5])
        for at, rule in enumerate(RULES)
        for n in range(3)
    ]
    doubting = Retriever.load(learned(tmp_path, shuffled))
    puzzle = task_for("crop", 9).puzzle

    def clusters_chance(calibration):
        hints = replace(retriever, calibration=calibration).hints(puzzle, k=0, threshold=0)
        return hints.tactics[0].probability

    assert clusters_chance(doubting.calibration) < clusters_chance(retriever.calibration) - 0.1


def test_a_tasks_solution_has_no_part_in_the_weights_that_it_is_given(tmp_path, rows, retriever):
    task = task_for("fill", 0)
    other = Retriever.load(learned(tmp_path, (rows | {task.id: solved(task, "scale")}).values()))
    assert other.calibration.without[NO_FOLD] != retriever.calibration.without[NO_FOLD]
    assert other.hints(task.puzzle) == retriever.hints(task.puzzle)


def test_tasks_of_several_folds_are_given_the_defaults(retriever):
    stamps = {fold_of(one.fingerprint): one.fingerprint for one in retriever.sources}
    assert retriever.calibration.owing_nothing_to(stamps.values()) == default_weights()
    assert retriever.calibration.owing_nothing_to([]) != default_weights()


def test_weights_are_not_fitted_again_while_nothing_changes(tmp_path, rows, monkeypatch):
    store = learned(tmp_path, rows.values())
    before = store.path.read_bytes()
    monkeypatch.setattr(learning, "FEWEST_TASKS", 10)
    update_hint_weights(store)
    assert store.path.read_bytes() == before


def test_a_cue_matches_the_grids_that_its_words_go_with(retriever):
    at = retriever.positions_of(["fill0"])
    signals = Signals(retriever.index, retriever.profiles.features[at[0]], at)
    by_cluster = dict(zip(signals.clusters, signals.columns(Kind.CLUSTER)["cues"], strict=True))
    assert by_cluster[1] > 0.5 > 0 > by_cluster[2]


def test_a_likely_tactic_is_given_alone_unless_an_example_holds_it(retriever):
    alone = retriever.hints(NEW.puzzle, k=0)
    (hint,) = alone.tactics
    assert (hint.cluster, hint.tactic.heading) == ("About fill", ADVICE["fill"].heading)
    assert alone.sources == (hint.source,)
    assert hint.tactic.heading in alone.text()
    assert retriever.hints(NEW.puzzle).tactics == ()


def test_with_no_good_hint_there_are_themes(retriever):
    spoiled = [Pair(one.input, ((7,) * 11, *one.output[1:])) for one in NEW.train]
    hints = retriever.hints(task_of(spoiled).puzzle, threshold=1)
    assert (hints.sources, hints.text(), hints.themes[0]) == ((), "", Theme("fill", "of fill"))


def test_hints_are_judged_by_the_tasks_own_solution(retriever):
    found = evaluate(retriever, task_for("fill", 0))
    assert [one.relevant for one in found.judged[Kind.SOURCE]] == [True, True, False, False, False]
    assert (found.chance, found.clusters) == (pytest.approx(2 / 14), ("About fill",))
