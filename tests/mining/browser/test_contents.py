"""What goes into the page. The other modules here look at it in a real browser."""

from dataclasses import replace

import pytest

from dsl.patterns.catalog import PATTERNS
from dsl.task import Task
from mining.browser import BrowserError, browse, listings, selection
from mining.browser.listings import listing_of
from mining.common.textfiles import FileError
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from reasoner.sandbox import Limits, Sandbox
from tests.support import pages
from tests.support.commentaries import TASK


def full_task(report, id):
    parts = pages.parts_of(report.path)
    return next(parts[card["part"]] for card in parts["index"]["cards"] if card["id"] == id)


def catalog(report):
    return pages.parts_of(report.path)["index"]["catalog"]


def test_the_report_counts_what_the_page_holds(showcase):
    assert (showcase.tasks, showcase.tactics, showcase.clusters, showcase.runs) == (3, 6, 2, 1)
    assert (showcase.tasks_left_out, showcase.tactics_left_out) == (0, 0)
    assert showcase.bytes == showcase.path.stat().st_size
    assert not showcase.opened


def test_tactics_are_listed_by_cluster_with_the_central_first_and_noise_last(showcase):
    assert [(one["cluster"], one["heading"]) for one in catalog(showcase)["tactics"]] == [
        (1, "See objects"),
        (1, "Compare sizes"),
        (1, "Repaint"),
        (2, "Fill holes"),
        (2, "Keep the rest"),
        (None, "Spot the new color"),
    ]


def test_a_tactic_has_the_core_knowledge_of_the_steps_that_use_it(showcase):
    knowledge = {one["heading"]: one["knowledge"] for one in catalog(showcase)["tactics"]}
    assert "Numbers and Counting priors" in knowledge["Compare sizes"]
    assert knowledge["Keep the rest"] == []


def test_a_pattern_holds_where_it_survives_or_a_program_calls_it(page_of, rows):
    source = "def solver_virtual(I):\n    return cavity_fill(I)\n"
    caller = ProgramRow("p", "mirror", "search", source, 1, ("cavity_fill",), True, (), "")
    patterns = {one["name"]: one for one in catalog(page_of([*rows, caller]))["patterns"]}
    assert list(patterns) == list(PATTERNS)
    assert patterns["cavity_fill"]["holds_in"] == ["ring", "mirror"]
    assert patterns["cavity_fill"]["seen_in"] == ["biggest"]


def test_values_stand_at_the_lines_of_the_commented_code(showcase):
    (solution,) = full_task(showcase, TASK.id)["solutions"]
    lines, values = solution["listing"]["source"].split("\n"), solution["listing"]["values"]
    assert [one["name"] for one in values] == ["I", "x1", "x2", "O"]
    assert all(lines[one["line"] - 1].strip().startswith(one["name"]) for one in values[1:])
    assert values[2]["pictures"] == [[[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]]


def test_a_task_carries_its_objects_their_cavities_and_similar_tasks(showcase):
    ring = full_task(showcase, "ring")
    (wall,) = ring["outlines"]["train/1/input"]
    assert (wall["corner"], wall["shape"], wall["cavities"]) == ([0, 2], "###/#.#/###", [[[1, 3]]])
    assert sorted(ring["similar"]) == ["biggest", "mirror"]


def test_several_grids_get_a_picture_each_and_a_number_gets_none():
    source = "def solver_virtual(I):\n    many = [I] * 9\n    n = len(many)\n    return I\n"
    _, many, n = listing_of(source, ((1, 2, 3),)).values
    assert many.pictures == (((1, 2, 3),),) * listings.MAX_PICTURES
    assert (n.text, n.pictures) == ("9", ())


def test_a_program_that_is_forbidden_or_never_ends_is_listed_with_the_reason(monkeypatch):
    forbidden = listing_of("import os\ndef solver_virtual(I):\n    return I\n", ((1,),))
    assert "os" in forbidden.error
    with Sandbox(Limits(cpu_seconds=0.2)) as sandbox:
        monkeypatch.setattr(listings, "shared_sandbox", lambda: sandbox)
        endless = listing_of("def solver_virtual(I):\n    while I:\n        n = 1\n", ((1,),))
    assert "time limit" in endless.error
    assert endless.values == ()


def test_a_run_totals_its_outcomes_and_its_cost(showcase):
    (run,) = pages.parts_of(showcase.path)["index"]["runs"]
    assert run["outcomes"] == {"right": 1, "partly right": 0, "wrong": 1, "answer unknown": 1}
    assert (run["spending"]["a:b"]["cost"], run["cpu_seconds"]) == (0.75, 4.5)


def test_one_answer_of_two_is_partly_right(page_of):
    one, two = ((1,),), ((2,),)
    task = Task("twice", TASK.train, (one, two), (one, two))
    report = page_of([pages.run("r"), *pages.result("r", task, (one,), (one,))])
    (run,) = pages.parts_of(report.path)["index"]["runs"]
    assert run["outcomes"]["partly right"] == 1


def test_the_newest_run_has_first_claim_on_the_room_and_totals_stay_whole(page_of, rows):
    later = [pages.run("later", day=2), *pages.result("later", TASK, (((1,),),))]
    parts = pages.parts_of(page_of([*rows, *later], limit=2).path)
    assert [
        (one["run"]["id"], len(parts[one["part"]]), sum(one["outcomes"].values()))
        for one in parts["index"]["runs"]
    ] == [("later", 1, 1), ("first", 1, 3)]


def test_a_large_store_is_sampled_keeping_exemplars_and_wanted_tasks(db, monkeypatch):
    monkeypatch.setattr(selection, "MAX_TACTICS", 32)
    store = pages.store_with(db, pages.crowd(tasks=40, per_task=5, clusters=1))
    chosen = selection.select_tasks(store, 2, ["task33"])
    assert chosen.in_full == ("task0", "task33")
    assert len(chosen.listed) == 6
    assert set(chosen.in_full) < set(chosen.listed)
    assert (chosen.stored_tasks, chosen.stored_tactics) == (40, 200)
    assert selection.select_tasks(store, 1, ["task7", "task8"]).in_full == ("task7", "task8")


def test_the_store_is_free_for_writing_while_programs_are_traced(db, rows, tmp_path, monkeypatch):
    def write_meanwhile(*given):
        Store(db).apply(Change((pages.run("meanwhile"),)), wait=0)
        return listing_of(*given)

    monkeypatch.setattr("mining.browser.tasks.listing_of", write_meanwhile)
    assert browse(tmp_path / "page.html", db=pages.store_with(db, rows)).runs == 2


def test_the_same_store_gives_the_same_file(showcase, tmp_path):
    again = browse(tmp_path / "again.html", db=showcase.path.with_name("showcase.duckdb"))
    assert again.path.read_bytes() == showcase.path.read_bytes()


def test_a_place_that_is_not_a_number_does_not_break_the_data(page_of):
    row, place = pages.cluster(1, "Lost", [pages.RING_TACTIC], 0, 0)
    report = page_of([replace(row, x=float("nan")), place])
    assert catalog(report)["clusters"][0]["x"] is None


def test_bad_requests_are_refused_and_nothing_is_written(db, tmp_path):
    store, out = pages.store_with(db, ()), tmp_path / "page.html"
    with pytest.raises(BrowserError, match="'absent' is not in the store"):
        browse(out, db=store, tasks="absent")
    with pytest.raises(BrowserError, match="at least 1"):
        browse(out, db=store, limit=0)
    with pytest.raises(FileError, match="is the store"):
        browse(db, db=store)
    assert not out.exists()
