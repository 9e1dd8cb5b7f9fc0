"""Learning, finding and comparing from start to end, in Chromium."""

import re

import pytest

from dsl.patterns.catalog import PATTERNS
from mining.browser import serve_page
from tests.support import chromium, pages
from tests.support.chromium import press, section, settled

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow


def follow(page, selector, text=None):
    page.locator(selector, has_text=text).first.click()
    return settled(page)


def search(page, words):
    page.fill(".search", words)
    return settled(page)


def test_a_theme_leads_down_to_the_traced_line_and_back_by_keyboard(visit):
    page = visit()
    expect(page.locator(".entry")).to_contain_text("Use when the input has blobs.")
    expect(page.locator(".entry .grid")).to_have_count(4)
    page.locator(".entry").focus()
    press(page, "Enter")
    page.locator(".entry").last.focus()
    press(page, "ArrowLeft", "Enter")
    expect(page.locator("h1")).to_have_text("Seeing")
    expect(page.locator(".advice", has_text="exemplar").locator("strong")).to_have_text(
        ["See objects"]
    )
    page.locator(".advice").first.focus()
    press(page, "Enter", "]")
    excerpt = page.locator(".sheet > .listing")
    expect(page.locator(".sheet > .tactic h3")).to_have_text("Compare sizes")
    expect(excerpt.locator(".marked")).to_have_text(["x2 = argmax(x1, size)"])
    expect(excerpt.locator(".value .grid")).to_have_count(1)

    page.reload()
    for left in ("Compare sizes", "Seeing", "Objects"):
        press(settled(page), "Escape")
        expect(page.locator("a.card:focus")).to_contain_text(left)
    press(page, "2")
    follow(page, ".entry", "Brushwork").go_back()
    expect(page.locator("a.card:focus")).to_contain_text("Brushwork")


def test_an_abstraction_has_a_picture_its_code_and_its_tasks(visit):
    page = visit("abstractions")
    expect(page.locator(".entry figcaption")).to_have_text(["grid", "result"])
    follow(page, ".entry")
    before, after = page.locator(".change .grid").all()
    assert (
        before.locator("[fill='#FF4136']").count(),
        after.locator("[fill='#FF4136']").count(),
    ) == (0, 1)
    expect(section(page, "Code")).to_contain_text("def paint_biggest(grid, color):")
    follow(follow(page, ".tile", "biggest"), "section .chip", "paint_biggest")
    expect(page.locator("h1")).to_have_text("paint_biggest")


def test_a_generated_task_leads_to_its_parent_and_into_a_python_program_s_helper(visit):
    page = follow(visit("tasks?parent=mirror"), ".tile", "generated")
    expect(section(page, "Generated from")).to_contain_text("Not in this store: elsewhere.")
    follow(page, "section .tile", "2 programs")
    expect(section(page, "Generated from this task")).to_contain_text("variants-1")
    follow(page, ".solution > summary", "Theirs")
    theirs = page.locator(".solution", has_text="ordinary Python")
    expect(theirs).to_contain_text("From Theirs, license MIT")
    expect(theirs.locator("summary")).to_contain_text("origin import excluded")
    expect(theirs.locator(".value", has_text="corners")).to_contain_text("Locations")
    expect(theirs.locator(".passage", has_text="def transform").locator(".value")).to_have_count(1)

    theirs.locator(".into").click()
    press(page, "Tab", "Enter")
    page.reload()
    row = list(pages.MIRRORED.train[0].input[1])
    for line, value in (("cells = list(row)", row), ("cells.reverse()", row[::-1])):
        shown = theirs.locator(".passage", has_text=line).locator(".text")
        expect(shown).to_have_text(str(value))
        expect(shown).to_be_visible()


def test_renames_and_exclusions_are_visible(visit):
    page = visit()
    edits = section(page, "Renames and exclusions")
    expect(edits).to_contain_text("Brushwork, formerly “Painting”")
    follow(page, "section a", "Fill holes")
    expect(page.locator(".row .badge.bad")).to_have_text(["excluded"])
    expect(visit("tasks").locator(".tile", has_text="origin excluded")).to_contain_text("mirror")


def test_one_search_finds_every_kind_by_any_form_or_spelling(visit):
    page = visit()
    for words, kind, first in (
        ("filling enclosed areas", "Tactics", "Fill holes"),
        ("new colour", "Tactics", "Spot the new color"),
        ("enclsoed", "Tactics", "Fill holes"),
        ("mine:ring", "Tasks", "ring"),
        ("variants-", "Tasks", "variants-1"),
        ("brushwork", "Clusters", "Brushwork"),
        ("painting", "Clusters", "Brushwork"),
        ("blob", "Themes", "Objects"),
        ("recolouring largest object", "Abstractions", "paint_biggest"),
        (PATTERNS["ray_cast"].title, "Patterns", "ray_cast"),
    ):
        found = section(search(page, words), re.compile(f"^{kind}"))
        expect(found.locator("a.card").first).to_contain_text(first)
    expect(search(page, "xyzzy").locator(".notice")).to_contain_text("Nothing matches “xyzzy”")
    expect(search(page, "holes xyzzy").locator("main")).to_contain_text("Nothing here has “xyzzy”")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Themes")
    expect(page.locator(".search")).to_have_value("")


def test_a_name_finds_its_tactics_and_enter_opens_nothing(visit):
    page = visit("tactics")
    for name, first in (("Seeing", "See objects"), (PATTERNS["cavity_fill"].title, "Fill holes")):
        press(search(page, name), "Enter")
        expect(page.locator(".row strong").first).to_have_text(first)
        expect(page.locator(".list")).to_be_focused()


def test_a_filtered_list_is_stepped_through_and_returned_to(visit):
    page = visit("tasks?corpus=mine&q=mine")
    listed, ids = page.url, page.locator(".tile .id").all_inner_texts()
    assert len(ids) == 3
    press(follow(page, ".tile"), "c", "]", "]")
    expect(page.locator("h1")).to_have_text(f"Task {ids[2]}")
    expect(page.get_by_label("Cavities")).not_to_be_checked()
    expect(page.get_by_label("Next")).not_to_have_attribute("href", re.compile("."))
    follow(page, ".up")
    assert page.url == listed
    expect(page.locator(".search")).to_have_value("mine")
    expect(page.locator(".tile:focus .id")).to_have_text(ids[2])


def test_a_link_follows_a_task_s_grids_and_a_stale_one_says_what_is_missing(visit):
    page = visit(f"tasks/biggest?is={pages.RING.fingerprint[:10]}")
    expect(page.locator("h1")).to_have_text("Task ring")
    for address, words in (
        ("tasks/ring?is=0123456789", "That id now stands for another puzzle"),
        ("tasks/ring?tactic=gone", "no longer among this task's"),
        ("clusters/old-name", "no cluster “old-name”"),
        ("tactics?cluster=old-name", "no tactic in this page has “old-name”"),
        ("tactics?pattern=horizontal_fill", "It holds in no task"),
        ("runs/first/x", "no result “x”"),
        ("compare/first/x", "no run “x”"),
        ("patterns/%zz", "no pattern “%zz”"),
        ("nowhere/x", "no view “nowhere/x”"),
    ):
        expect(visit(address).locator(".notice").first).to_contain_text(words)


def test_a_run_leads_to_a_wrong_answer_with_its_cells_and_confidence(visit):
    page = follow(visit("runs"), ".entry", "1 failed call")
    expect(page.locator(".figures strong")).to_have_text(["50.00%", "1 of 2", "$0.75", "1"])
    expect(section(page, "Models")).to_contain_text("it was overloaded")
    follow(follow(page, ".chip", "1 wrong"), ".tile")
    expect(page.locator(".stepper")).to_contain_text("1 of 1")
    expect(page.locator(".attempt .badge.bad")).to_have_text(
        ["2 wrong cells", "1\xd71, not 3\xd73"]
    )
    expect(page.locator(".attempt").first).to_contain_text("confidence 80%")
    box = "path => { const { x, y, width } = path.getBBox(); return [x, y, width] }"
    assert page.locator(".wrong").evaluate(box) == [1, 2, 2]
    expect(visit("runs/first/ring").locator(".attempt")).to_have_count(2)
    expect(page.locator(".attempt :is(.good, .bad)")).to_have_count(0)


def test_two_runs_are_compared_down_to_the_hint_that_won_a_task(visit):
    page = follow(visit("runs"), "button", "Compare")
    expect(page.locator(".figures strong")).to_have_text(["+50.00", "100.00%", "50.00%", "1, 0"])
    expect(page.locator("tr", has_text="hints").first).to_contain_text("retrievednone")
    cause = page.locator(".cause").first
    expect(page.locator(".cause").last).to_contain_text("2 wrong cells")
    for words in ("a stored task's program, adapted", "both have walls", "paint_biggest"):
        expect(cause).to_contain_text(words)
    run, baseline = follow(page, ".difference > .tile", "won").locator(".side").all()
    expect(run.locator(".hint").first).to_contain_text("led to attempt 1")
    expect(run.locator(".hint a.tile .id")).to_have_text(["ring"])
    expect(baseline).to_contain_text("2 wrong cells")

    expect(visit("runs/second/ring").locator("h1")).to_have_text("Attempts at ring")
    expect(page.get_by_text("The stored task")).to_have_count(0)
    follow(visit("runs/second/renamed"), ".chip", "The stored task")
    expect(page.locator("h1")).to_have_text("Task mirror")


def test_the_server_shows_the_same_views(browser, showcase):
    store = showcase.path.with_name("showcase.duckdb")
    with serve_page(db=store) as url, chromium.tab(browser, offline=False) as page:
        page.goto(url)
        expect(page.locator(".entry .grid")).to_have_count(4)
        follow(search(page, "compare sizes"), ".advice")
        expect(page.locator(".sheet > .listing .value .grid")).to_have_count(1)
