"""Tasks, patterns and runs, in Chromium."""

from dataclasses import fields, is_dataclass, replace

import pytest

from dsl.color import HEX, Color
from mining.browser import browse
from mining.store.rows.programs import CommentaryRow
from tests.support import chromium, pages

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

HOSTILE = "</script><!--<img src=x onerror=alert(1)>\"'`&amp;{{7*7}}%zz#?/\u2028<b id=mine>"
FREE_TEXT = {
    *("task_id", "corpus", "origin", "heading", "description", "name", "text", "tactic_used"),
    *("core_knowledge", "dsl_functions", "variables_input", "input_description", "evidence"),
    *("call", "value", "reasons", "source", "hints", "solver", "model", "run_id", "label"),
    *("id", "commentary_id", "program_id", "tactic_id", "refactored_code", "output_description"),
}
ADDRESSES = ["tactics", "clusters", "tasks", "tasks/biggest", "tasks/ring", "patterns"]
ADDRESSES += ["patterns/cavity_fill", "runs", "runs/first", "runs/first/biggest"]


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


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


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
    expect(section(page, "Program")).to_contain_text("No verified program")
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


def test_tasks_can_be_searched(visit):
    page = visit("tasks")
    page.keyboard.type("/cavity")
    expect(page.locator(".tile .mono")).to_have_text(["ring"])
    page.reload()
    expect(page.locator(".tile .mono")).to_have_text(["ring"])


def test_a_run_leads_to_attempts_with_their_differences_hints_and_cost(visit):
    page = visit("runs")
    expect(page.locator(".entry")).to_contain_text("$0.75")
    page.locator(".entry").click()
    page.get_by_role("link", name="1 wrong").click()
    expect(page.locator(".tile")).to_have_count(1)
    page.locator(".tile").click()
    expect(page.locator(".attempt .badge.bad")).to_have_text(
        ["2 wrong cells", "1\xd71, not 3\xd73"]
    )
    box = "path => { const { x, y, width } = path.getBBox(); return [x, y, width] }"
    assert page.locator(".wrong").evaluate(box) == [1, 2, 2]
    expect(page.locator(".hint", has_text="led to an attempt")).to_contain_text("both have walls")
    expect(section(page, "Cost")).to_contain_text("$0.25")


def test_attempts_at_an_unknown_answer_are_not_judged(visit):
    page = visit("runs/first/ring")
    expect(page.locator(".attempt")).to_have_count(2)
    expect(page.locator(".attempt :is(.good, .bad)")).to_have_count(0)


@pytest.mark.parametrize("address", ["nowhere", "patterns/%zz", "runs/first/x", "runs/x/y/z"])
def test_an_address_of_nothing_says_so(visit, address):
    expect(visit(address).locator("h1")).to_have_text("Not in this page")


def test_every_view_of_an_empty_store_opens(tab, page_of):
    tab.goto(page_of(()).url)
    expect(tab.locator(".sheet .notice")).to_contain_text("arcmine build")
    for key, title in zip("2345", ("Clusters", "Tasks", "Patterns", "Runs"), strict=True):
        tab.keyboard.press(key)
        expect(tab.locator("h1")).to_have_text(title)


def test_hostile_text_stays_text_in_every_view(tab, rows, tmp_path):
    def commented(row):
        code = f"{row.commented_code}\n# {HOSTILE}\n"
        return replace(row, commented_code=code, flags=(HOSTILE,))

    rows = [commented(row) if isinstance(row, CommentaryRow) else row for row in rows]
    store = pages.store_with(tmp_path / "<b id=mine>.duckdb", map(poisoned, rows))
    tab.goto(browse(tmp_path / "page.html", db=store).url)
    tab.wait_for_selector(".row")
    for clicks in (
        [".label", ".row", ".solution .tactic .chip.mono"],
        ["text=Clusters", ".entry"],
        ["text=Tasks", ".tile", "section .tile"],
        ["text=Runs", ".entry", ".tile", ".hint .tile"],
    ):
        for selector in clicks:
            title = tab.title()
            tab.locator(selector).first.click()
            expect(tab).not_to_have_title(title)
            expect(tab.locator("main")).to_contain_text(HOSTILE)
            expect(tab.locator("main")).not_to_contain_text("Not in this page")
            assert tab.locator("img, #mine").count() == 0
    expect(tab.locator(".store")).to_have_text("<b id=mine>.duckdb")


def test_no_view_is_wider_than_a_phone(browser, showcase):
    for address in ADDRESSES:
        with chromium.tab(browser, viewport={"width": 360, "height": 700}) as page:
            page.goto(f"{showcase.url}#/{address}")
            page.wait_for_selector(".sheet, .row")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_the_theme_follows_the_system_until_it_is_switched(browser, showcase):
    with chromium.tab(browser, color_scheme="dark") as page:
        page.goto(showcase.url)
        page.wait_for_selector(".row")
        expect(page.locator("body")).to_have_css("background-color", "rgb(14, 16, 21)")
        page.get_by_label("Switch between light and dark").click()
        expect(page.locator("body")).to_have_css("background-color", "rgb(246, 247, 249)")
