from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

import mining
from dsl.programs import Program
from dsl.task import Pair
from mining.building import stages
from mining.corpora import CorpusError, load_task
from mining.retrieval import Retriever
from mining.store import Store
from mining.store.rows.programs import CommentaryRow, ProgramRow, RejectionRow, StepRow, TacticRow
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, TaskRow
from reasoner.search import SearchResult
from reasoner.solution import Candidate
from tests.support.stores import build, content
from tests.support.tasks import MIRROR, flip_task, lawless_task, mirror_task, noise, write_tasks

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture
def searches(monkeypatch):
    """The puzzles that builds have searched."""
    seen, real = [], stages.search

    def search(puzzle, *more):
        seen.append(puzzle)
        return real.search(puzzle, *more)

    monkeypatch.setattr(stages, "search", SimpleNamespace(search=search, VERSION=real.VERSION))
    return seen


def test_a_searched_task_gets_scenes_a_program_and_commentary_from_its_trace(db, hasty):
    report = build([mirror_task(), lawless_task()], db)
    assert (report.solved, report.unsolved, report.counts["scenes"]) == ({"search": 1}, 1, 16)
    store = Store(db)
    (row,) = store.read(ProgramRow)
    assert (row.task_id, row.survives_palette) == ("mirror", True)
    assert row.program.run(((1, 2, 3),)) == ((3, 2, 1),)
    for table in (CommentaryRow, TacticRow, StepRow):
        assert set(store.select(table, "task_id", "origin")) == {("mirror", "trace")}
    assert store.select(SearchRow, "task_id", "effort") == [
        ("lawless", "quick"),
        ("mirror", "quick"),
    ]


def test_a_second_build_searches_nothing_and_changes_nothing(db, hasty, searches):
    tasks = [mirror_task(), lawless_task()]
    build(tasks, db)
    before = content(db)
    build(tasks, db)
    assert (len(searches), content(db)) == (3, before)  # The lawless task, also with hints.


def test_the_library_is_matched_by_content_and_spares_the_search(db, searches):
    known = load_task("arc1/train:00d62c1b")
    report = build(replace(known, id="mine", train=known.train[::-1]), db)
    store = Store(db)
    assert (report.solved, searches) == ({"library": 1}, [])
    assert set(store.select(TacticRow, "task_id", "origin")) == {("mine", "library")}
    assert ("cavity_fill",) in store.select(DetectionRow, "pattern", survived=True)


def test_the_default_corpus_is_both_splits_of_the_library_each_under_its_name(db, monkeypatch):
    monkeypatch.setattr(stages, "STAGES", ())
    mining.build(db=db, library=False, clusters=False)
    assert mining.status(db).corpora == {"arc1/train": 400, "arc2/train-new": 233}


@pytest.mark.parametrize("id", ["00d62c1b", "b8825c91", "08ed6ac7"])  # Pattern, symmetry, rule.
def test_without_the_library_each_kind_of_search_finds_programs(db, hasty, id):
    assert build(f"arc1/train:{id}", db, library=False).solved == {"search": 1}


def test_a_scene_row_holds_its_objects_and_their_cavities(db):
    ring = ((0, 0, 0, 0, 0), (0, 3, 3, 3, 0), (0, 3, 0, 3, 0), (0, 3, 3, 3, 0), (0, 0, 0, 0, 0))
    build(replace(mirror_task(), train=(Pair(ring, ring),)), db, search=False)
    (scene,) = Store(db).read(SceneRow, split="train", side="input")
    (obj,) = scene.objects
    assert (obj.canonical_shape, obj.cavities, obj.centroid) == (
        "###/#.#/###",
        (((2, 2),),),
        (2, 2),
    )


def test_a_program_that_fails_a_known_test_output_is_rejected(db):
    report = build(replace(mirror_task(), test_outputs=(noise(99),)), db)
    assert report.solved == {}
    assert Store(db).read(RejectionRow)[0].reason.startswith("pair 4")


def test_an_edited_task_replaces_the_stored_one_and_all_that_came_of_it(db, tmp_path):
    build(write_tasks(tmp_path / "tasks", mirror_task("t")), db)
    build(write_tasks(tmp_path / "tasks", flip_task("t")), db)
    store = Store(db)
    (row,) = store.read(ProgramRow)
    assert [one.task for one in store.read(TaskRow)] == [flip_task("t")]
    assert row.program.run(((1,), (2,))) == ((2,), (1,))
    assert store.select(CommentaryRow, "program_id") == [(row.id,)]


def test_undoing_an_edit_brings_back_all_that_the_edit_took(mined):
    before = content(mined)
    build(flip_task("mirror", seed=5), mined, search=False)
    assert Store(mined).select(SearchRow, "task_id") == [("flip",)]
    assert build(mirror_task(), mined).solved == {"search": 1}
    after = content(mined)
    for table in ("tasks", "programs", "commentaries", "tactics", "rejections"):
        assert after[table] == before[table]


def test_a_task_counts_as_done_only_when_its_work_has_ended(db, monkeypatch):
    events, perceive = [], stages.perceive
    monkeypatch.setattr(
        stages, "perceive", lambda task, *more: events.append("work") or perceive(task, *more)
    )

    class Listener(mining.Progress):
        def counting(self, label, total=None):
            return nullcontext(lambda: label == "Mining tasks" and events.append("done"))

    for _ in range(2):
        build(mirror_task(), db, search=False, progress=Listener())
    assert events == ["work", "done", "done"]


def test_another_corpus_may_reuse_an_id_or_repeat_a_task(db, tmp_path):
    task = mirror_task("t")
    build(write_tasks(tmp_path / "a", task), db, search=False)
    reordered = write_tasks(tmp_path / "b", replace(task, train=task.train[::-1]))
    assert build(reordered, db, search=False).task_ids == ("t",)
    (other,) = build(write_tasks(tmp_path / "c", flip_task("t")), db, search=False).task_ids
    assert [row.task for row in Store(db).read(TaskRow)] == [task, flip_task(other)]


@pytest.mark.parametrize("built", ["data/evaluation", "data", "data:mirror"])
def test_an_evaluation_split_gives_hints_only_on_request(db, tmp_path, built):
    write_tasks(tmp_path / "data" / "evaluation", mirror_task())
    corpus = tmp_path / built
    build(corpus, db)
    assert mining.hints(flip_task(), db=db).sources == ()
    build(corpus, db, hints_from_eval=True)
    assert mining.hints(flip_task(), db=db).sources == ("mirror",)


def test_what_solve_found_becomes_a_program_only_through_a_build(db, searches):
    mining.solve(mirror_task(), db=db, effort="quick")
    assert Store(db).read(ProgramRow) == []
    assert (build(mirror_task(), db).solved, searches) == ({"search": 1}, [])


@pytest.fixture
def search_finds(monkeypatch):
    """A function that makes every search find the mirror program, as replay would from `hints`."""

    def script(hints=(), trusted=True):
        def search(puzzle, *_, **__):
            program = Program(MIRROR)
            outputs = tuple(map(program.run, puzzle.test_inputs))
            found = Candidate("replay", outputs, program, True, hints, 0.99 if trusted else 0.85)
            return SearchResult((found,))

        monkeypatch.setattr("mining.solving.searching.search", search)
        monkeypatch.setattr(stages, "search", SimpleNamespace(search=search, VERSION=0))

    return script


def test_an_adopted_program_keeps_its_hints_through_an_edit_and_an_export(
    db, tmp_path, search_finds
):
    search_finds(hints=("flip",))
    mining.solve(mirror_task(), db=db)
    build(mirror_task(), db, search=False)
    build(mirror_task(seed=5), db, search=False)
    mining.export(tmp_path / "out", db=db)
    mining.import_path(tmp_path / "out", db=(copy := tmp_path / "copy.duckdb"))
    retriever = Retriever.load(Store(copy))
    (source,) = retriever.sources
    assert retriever.lineage.heirs == {"flip": (source.task_id,)}


def test_a_program_that_was_also_found_without_hints_owes_them_nothing(db, search_finds):
    for seed, hints in enumerate((("flip",), (), ("other",))):
        search_finds(hints)
        mining.solve(mirror_task(), db=db, seed=seed)
    build(mirror_task(), db, search=False)
    assert Store(db).select(ProgramRow, "hints") == [([],)]


@pytest.mark.parametrize("adopted", [False, True])
def test_a_fit_that_may_be_chance_needs_a_test_output(db, search_finds, adopted):
    tasks = [replace(mirror_task("unknown", seed=5), test_outputs=(None,)), mirror_task("known")]
    for trusted, stored, rejected in ((False, {"known"}, 1), (True, {"known", "unknown"}, 0)):
        search_finds(trusted=trusted)
        if adopted:
            mining.solve(tasks, db=db, seed=trusted)
        build(tasks, db, search=not adopted, effort="normal" if trusted else "quick")
        assert {row.task_id for row in Store(db).read(ProgramRow)} == stored
        assert sum("by chance" in row.reason for row in Store(db).read(RejectionRow)) == rejected


def test_a_crash_costs_one_task_until_the_next_build(db, tmp_path, monkeypatch):
    tasks, perceive = [mirror_task(), flip_task()], stages.perceive
    with monkeypatch.context() as patch:
        patch.setattr(
            stages,
            "perceive",
            lambda task, *more: 1 / 0 if task.id == "flip" else perceive(task, *more),
        )
        report = build(tasks, db)
    assert [(one.name, one.reason) for one in report.skipped] == [
        ("flip", "ZeroDivisionError: division by zero")
    ]
    build(tasks, db)
    build(tasks, tmp_path / "unbroken.duckdb")
    assert content(db) == content(tmp_path / "unbroken.duckdb")


def test_a_corpus_without_tasks_makes_no_store(db, tmp_path):
    with pytest.raises(CorpusError, match="holds no ARC task"):
        build(tmp_path, db)
    assert not db.exists()
