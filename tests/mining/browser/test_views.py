"""Tasks, patterns and runs, in Chromium."""

import re
from dataclasses import fields, is_dataclass, replace

import pytest

from dsl.color import HEX, Color
from mining.browser import browse
from mining.store.rows.programs import CommentaryRow
from tests.support import chromium, pages
from tests.support.chromium import section, settled

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

HOSTILE = "</script><!--<img src=x onerror=alert(1)>\"'`&amp;{{7*7}}%zz#?/\u2028<b id=mine>"
FREE_TEXT = {
    *("task_id", "corpus", "origin", "heading", "description", "name", "text", "tactic_used"),
    *("core_knowledge", "dsl_functions", "variables_input", "input_description", "evidence"),
    *("call", "value", "reasons", "source", "hints", "solver", "model", "run_id", "label"),
    *("id", "commentary_id", "program_id", "tactic_id", "refactored_code", "output_description"),
    *("summary", "use_when", "docstring", "detail", "source_name", "license", "parents"),
    "abstraction",
}
ADDRESSES = (
    *("themes", "themes/objects", "clusters/seeing", "tactics", "search?q=fill", "tasks"),
    *("tasks/biggest", "tasks/ring", "abstractions", "abstractions/paint_biggest", "patterns"),
    *("patterns/cavity_fill", "runs", "runs/first", "runs/second/biggest"),
    *("compare/second/first", "compare/second/first/biggest"),
)
OVERFLOWING = """[...document.querySelectorAll("main *")]
    .filter(one => one.getBoundingClientRect().right > innerWidth && !one.closest(".map"))
    .map(one => one.outerHTML.slice(0, 60))"""


def poisoned(value, free=False):
    """Return a row with hostile text after each of its ids and each of its free texts."""
    if is_dataclass(value):
        names = [field.name for field in fields(value)]
        return replace(value, **{n: poisoned(getattr(value, n), n in FREE_TEXT) for n in names})
    if isinstance(value, tuple):
        return tuple(poisoned(member, free) for member in value)
    if free and isinstance(value, str):
        return value + HOSTILE
    return value


def test_pairs_are_drawn_in_arcs_colors_and_an_unknown_answer_is_not(visit):
    page = visit("tasks/ring")
    output = page.locator(".pair.train .grid").nth(1)
    fills = output.locator("path[fill]").evaluate_all("all => all.map(x => x.getAttribute('fill'))")
    assert set(fills) == {HEX[Color.BLACK], HEX[Color.GREEN], HEX[Color.YELLOW]}
    assert page.locator(".pair.test .grid").count() == 1
    expect(page.locator(".pair.test .unknown")).to_be_visible()


def test_overlays_lie_on_their_cells_and_their_switches_are_in_the_link(visit):
    page = visit("tasks/ring")
    grid = page.locator(".pair .grid").first
    box = "path => { const { x, y, width, height } = path.getBBox(); return [x, y, width, height] }"
    assert grid.locator(".object .edge").evaluate(box) == [1, 0, 3, 3]
    assert grid.locator(".cavity .inside").evaluate(box) == [2, 1, 1, 1]
    expect(grid.locator(".cavity")).to_be_visible()
    page.keyboard.press("c")
    expect(grid.locator(".cavity")).to_be_hidden()
    page.reload()
    expect(grid.locator(".object")).to_be_visible()
    expect(grid.locator(".cavity")).to_be_hidden()


def test_each_value_is_pictured_beside_its_line(visit):
    page = visit("tasks/biggest")
    line = page.locator(".listing .line", has_text="x2 = argmax(x1, size)").bounding_box()
    value = page.locator(".value", has=page.get_by_text("x2", exact=True))
    picture = value.locator(".grid").bounding_box()
    assert picture["x"] >= line["x"] + line["width"]
    assert picture["y"] <= line["y"] + line["height"] / 2 <= picture["y"] + picture["height"]
    expect(page.locator(".value .grid")).to_have_count(4)


def test_a_task_shows_its_commentary_and_leads_to_similar_tasks(visit):
    page = visit("tasks/biggest")
    expect(page.locator(".listing")).to_contain_text("Goal: Find the biggest shape.")
    expect(section(page, "Chunks")).to_contain_text("def biggest_object(grid):")
    expect(section(page, "Steps")).to_contain_text("Compare sizes")
    similar = section(page, "Similar tasks").get_by_text("ring")
    similar.click()
    expect(section(page, "Detections")).to_contain_text("holds on every pair")
    expect(section(page, re.compile("^Program$"))).to_contain_text("No verified program")
    page.go_back()
    expect(similar).to_be_in_viewport()
    page.keyboard.press("]")
    expect(page.locator("h1")).to_have_text("Task mirror")


def test_every_pattern_is_listed_and_leads_to_its_tasks(visit):
    page = visit("patterns")
    expect(page.locator(".entry")).to_have_count(22)
    page.locator(".entry", has_text="cavity_fill").click()
    page.locator(".tile", has_text="holds").click()
    expect(page.locator("h1")).to_have_text("Task ring")
    expect(section(page, "cavity_fill in this task").locator("tbody tr")).to_be_in_viewport()


def test_every_view_of_an_empty_store_opens(tab, page_of):
    tab.goto(page_of(()).url)
    expect(tab.locator(".sheet .notice")).to_contain_text("arcmine build")
    titles = ("Clusters", "Tactics", "Tasks", "Abstractions", "Patterns", "Runs")
    for key, title in zip("234567", titles, strict=True):
        tab.keyboard.press(key)
        expect(tab.locator("h1")).to_have_text(title)


def test_hostile_text_stays_text_in_every_view(tab, rows, tmp_path):
    def commented(row):
        code = f"{row.commented_code}\n# {HOSTILE}\n"
        return replace(row, commented_code=code, flags=(HOSTILE,))

    rows = [commented(row) if isinstance(row, CommentaryRow) else row for row in rows]
    store = pages.store_with(tmp_path / "<b id=mine>.duckdb", map(poisoned, rows))
    tab.goto(browse(tmp_path / "page.html", db=store).url)
    for clicks in (
        [".entry", ".entry", ".advice", ".solution .tactic .chip.mono", ".row"],
        ["nav >> text=Tasks", ".tile", "section .tile"],
        ["nav >> text=Abstractions", ".entry"],
        ["nav >> text=Runs", ".entry", ".tile", ".hint a.tile"],
        ["nav >> text=Runs", "button.primary", ".difference > .tile"],
    ):
        for selector in clicks:
            title = settled(tab).title()
            tab.locator(selector).first.click()
            expect(tab).not_to_have_title(title)
            expect(tab.locator("main")).to_contain_text(HOSTILE)
            expect(tab.locator("main")).not_to_contain_text("Not in this page")
            assert tab.locator("img, #mine").count() == 0
    expect(tab.locator(".store")).to_have_text("<b id=mine>.duckdb")


def test_every_view_fits_a_phone_either_way_up(visit, tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    for address in ADDRESSES:
        assert visit(address).evaluate(OVERFLOWING) == [], address
    tab.set_viewport_size({"width": 720, "height": 360})
    assert visit("tactics?cluster=seeing").locator(".list").bounding_box()["height"] == 360


def test_dark_follows_the_system_until_it_is_switched_which_lasts(browser, showcase):
    with chromium.tab(browser, color_scheme="dark") as page:
        page.goto(showcase.url)
        expect(settled(page).locator("body")).to_have_css("background-color", "rgb(14, 16, 21)")
        page.get_by_label("Switch between light and dark").click()
        page.reload()
        expect(settled(page).locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")
