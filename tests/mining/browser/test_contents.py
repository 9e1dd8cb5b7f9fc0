"""What goes into the page. The other modules here look at it in a real browser."""

from collections import Counter
from dataclasses import replace

import pytest

from mining.browser import BrowserError, browse, listings, selection
from mining.browser.listings import listing_of
from mining.browser.pictures import Picture
from mining.common.textfiles import FileError
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.runs import RunRow
from mining.store.rows.tasks import TaskRow
from reasoner.sandbox import Limits, Sandbox
from tests.support import pages
from tests.support.commentaries import TASK
from tests.support.stores import format_1_store
from tests.support.tasks import MIRROR


def full_task(report, id):
    return pages.parts_of(report.path)["task", id]


def catalog(report):
    return pages.parts_of(report.path)["catalog"]


def tactics(report):
    return pages.parts_of(report.path)["prose"]["tactics"]


def values_of(body, grid=((1, 2, 3),)):
    return listing_of(f"def solver_virtual(I):\n    {body}\n    return I\n", grid).values[1:]


def test_the_report_counts_what_the_page_holds(showcase):
    assert (showcase.tasks, showcase.tactics, showcase.clusters, showcase.runs) == (4, 6, 2, 2)
    assert (showcase.tasks_left_out, showcase.tactics_left_out) == (0, 0)
    assert showcase.bytes == showcase.path.stat().st_size
    assert not showcase.opened


def test_tactics_are_listed_by_cluster_with_the_central_first_and_noise_last(showcase):
    assert [(one["cluster"], one["heading"]) for one in tactics(showcase)] == [
        (1, "See objects"),
        (1, "Compare sizes"),
        (1, "Repaint"),
        (2, "Fill holes"),
        (2, "Keep the rest"),
        (None, "Spot the new color"),
    ]


def test_a_tactic_has_the_core_knowledge_of_the_steps_that_use_it(showcase):
    knowledge = {one["heading"]: one["knowledge"] for one in tactics(showcase)}
    assert "Numbers and Counting priors" in knowledge["Compare sizes"]
    assert knowledge["Keep the rest"] == []


def test_a_pattern_holds_where_it_survives_or_a_program_calls_it(page_of, rows):
    source = "def solver_virtual(I):\n    return cavity_fill(I)\n"
    caller = ProgramRow("p", "mirror", "search", source, 1, ("cavity_fill",), True, (), "")
    groups = catalog(page_of([*rows, caller]))["task_groups"]
    assert [(one["ids"], one["holds"], one["seen"], one["programs"]) for one in groups] == [
        (["biggest"], [], ["cavity_fill", "horizontal_fill"], 1),
        (["mirror"], ["cavity_fill"], [], 3),
        (["ring"], ["cavity_fill"], [], 0),
        (["variants-1"], [], [], 0),
    ]


def test_a_cluster_is_linked_by_words_that_outlast_its_id_and_a_rename(page_of, rows):
    twin, _ = pages.cluster(3, "seeing!", [pages.RING_TACTIC], 0, 0)
    clusters = catalog(page_of([*rows, twin]))["clusters"]
    assert [one["key"] for one in clusters] == ["seeing", "painting", "seeing-2"]


def test_values_stand_at_the_lines_of_the_commented_code(showcase):
    (solution,) = full_task(showcase, TASK.id)["solutions"]
    lines, values = solution["listing"]["source"].split("\n"), solution["listing"]["values"]
    assert [one["name"] for one in values] == ["I", "x1", "x2", "O"]
    assert all(lines[one["line"] - 1].strip().startswith(one["name"]) for one in values[1:])
    assert values[2]["pictures"] == [{"rows": ["11..", "1...", "...."], "frame": None}]


def test_a_task_carries_its_objects_their_cavities_and_similar_tasks(showcase):
    ring = full_task(showcase, "ring")
    (wall,) = ring["outlines"]["train/1/input"]
    assert (wall["corner"], wall["shape"], wall["cavities"]) == ([0, 2], "###/#.#/###", [[[1, 3]]])
    assert sorted(ring["similar"]) == ["biggest", "mirror", "variants-1"]


def test_every_grid_of_a_value_is_drawn_or_counted_and_a_number_is_not():
    panels, many, n = values_of("panels = [[I] * 3] * 3; many = [I] * 19; n = 9")
    assert (panels.pictures, panels.more_pictures) == ([Picture(["123"])] * 9, 0)
    assert (len(many.pictures), many.more_pictures, many.text) == (16, 3, "19 grids")
    assert (n.text, n.pictures) == ("9", [])


def test_locations_are_drawn_in_no_color_even_beyond_the_input():
    inside, beyond, far = values_of("a = [(0, 0), (0, 2)]; b = {(-1, 3)}; c = {(0, 10**30)}")
    assert inside.pictures == [Picture(["*.*"])]
    assert beyond.pictures == [Picture(["...*", "...."], frame=(1, 0, 1, 3))]
    assert far.pictures == []
    assert values_of("mask = [[True, False, True]]")[0].pictures == inside.pictures


def test_a_task_with_many_programs_shows_some_of_every_source_and_counts_the_rest(page_of):
    theirs = [pages.program(TASK, MIRROR, f"a{n}", import_id="many") for n in range(9)]
    longer = replace(pages.program(TASK, MIRROR, "z", import_id="one"), length=9)
    task = full_task(page_of([TaskRow.of(TASK, "mine"), *theirs, longer]), TASK.id)
    assert [one["program"]["import_id"] for one in task["solutions"]] == ["many"] * 7 + ["one"]
    assert task["programs_left_out"] == 2


def test_a_program_that_is_forbidden_or_never_ends_is_listed_with_the_reason(monkeypatch):
    forbidden = listing_of("import os\ndef solver_virtual(I):\n    return I\n", ((1,),))
    assert "os" in forbidden.error
    with Sandbox(Limits(cpu_seconds=0.2)) as sandbox:
        monkeypatch.setattr(listings, "shared_sandbox", lambda: sandbox)
        endless = listing_of("def solver_virtual(I):\n    while I:\n        n = 1\n", ((1,),))
    assert "time limit" in endless.error
    assert endless.values == ()


def test_the_newest_run_has_first_claim_on_the_room_and_totals_stay_whole(page_of, rows):
    parts = pages.parts_of(page_of(rows, limit=4).path)
    assert Counter(name[1] for name in parts if name[0] == "result") == {"second": 3, "first": 1}
    assert [sum(one["outcomes"].values()) for one in parts["runs"]] == [3, 3]


def test_a_large_store_is_sampled_keeping_exemplars_and_wanted_tasks(db, monkeypatch):
    monkeypatch.setattr(selection, "MAX_TACTICS", 32)
    store = pages.store_with(db, pages.crowd(tasks=40, per_task=5, clusters=1))
    chosen = selection.select_tasks(store, 2, ["task33"], examples=["task0"])
    assert chosen.in_full == ("task0", "task33")
    assert len(chosen.listed) == 6
    assert set(chosen.in_full) < set(chosen.listed)
    assert (chosen.tasks_left_out, chosen.tactics, chosen.tactics_left_out) == (38, 30, 170)
    assert selection.select_tasks(store, 1, ["task7", "task8"]).in_full == ("task7", "task8")


def test_generated_tasks_never_crowd_out_the_others(db):
    made = [replace(TaskRow.of(TASK, "made"), id=f"v{n}", parents=("ring",)) for n in range(20)]
    store = pages.store_with(db, [*made, TaskRow.of(pages.RING, "mine")])
    assert selection.select_tasks(store, 1).in_full == ("ring",)


def test_the_store_is_free_for_writing_while_programs_are_traced(db, rows, tmp_path, monkeypatch):
    def write_meanwhile(*given):
        Store(db).apply(Change((pages.run("meanwhile"),)), wait=0)
        return listing_of(*given)

    monkeypatch.setattr("mining.browser.tasks.listing_of", write_meanwhile)
    assert browse(tmp_path / "page.html", db=pages.store_with(db, rows)).runs == 2
    assert Store(db).read(RunRow, id="meanwhile")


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


def test_a_store_of_the_first_release_is_shown_whole(db, tmp_path):
    report = browse(tmp_path / "page.html", db=format_1_store(db))
    parts = pages.parts_of(report.path)
    assert (report.tasks, report.tactics, report.clusters, report.runs) == (4, 11, 1, 1)
    assert sum(name[0] == "result" for name in parts) == 2
    solutions = [one for name in parts if name[0] == "task" for one in parts[name]["solutions"]]
    assert [one["listing"]["error"] for one in solutions] == [None] * 3
