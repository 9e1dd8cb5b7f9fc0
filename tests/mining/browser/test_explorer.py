"""The map and the list of tactics, in Chromium."""

import re
from itertools import combinations

import pytest

from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from tests.support import pages
from tests.support.chromium import press, settled

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

BOXES = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
PIXEL = """(canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data]"""


def headings(page):
    return page.locator(".row strong")


def place_of(page, heading):
    """Return where a tactic is on screen, going by the ring that its row puts on the map."""
    page.locator(".search").hover()
    page.locator(".row", has_text=heading).hover()
    ring = page.locator(".ring").bounding_box()
    return ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2


def overlapping(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def test_each_filter_narrows_the_list_and_has_a_link(visit):
    page = visit("tactics")
    for menu, value, found in (
        ("Cluster", "painting", ["Fill holes", "Keep the rest"]),
        ("Cluster", "none", ["Spot the new color"]),
        ("Pattern", "cavity_fill", ["Fill holes"]),
        ("Knowledge", "Numbers and Counting priors", ["Compare sizes"]),
        ("Function", "fill", ["Repaint", "Fill holes"]),
        ("Origin", "import", ["Fill holes"]),
    ):
        press(page, "Escape")
        expect(headings(page)).to_have_count(6)
        page.get_by_label(menu, exact=True).focus()
        page.get_by_label(menu, exact=True).select_option(value)
        expect(headings(page)).to_have_text(found)
    page.reload()
    expect(headings(page)).to_have_text(["Fill holes"])
    expect(page.get_by_label("Origin")).to_have_value("import")


def test_arrows_in_a_closed_menu_are_one_step_back(visit):
    page = visit("tactics")
    page.get_by_label("Cluster").focus()
    press(page, "ArrowDown", "ArrowDown", "ArrowDown")
    expect(page.locator(".summary h1")).to_have_text("Seeing")
    page.go_back()
    expect(headings(page)).to_have_count(6)


def test_a_search_combines_with_filters_and_is_one_step_back(visit):
    page = visit("tactics?cluster=seeing")
    page.keyboard.type("/PAINT cells")
    expect(headings(page)).to_have_text(["Repaint"])
    expect(page.locator(".tally")).to_have_text("1 tactic from 1 task")
    page.go_back()
    expect(headings(page)).to_have_count(3)
    expect(page.locator(".search")).to_have_value("")


def test_the_keyboard_alone_chooses_a_label_and_a_task_and_returns(visit):
    page = visit("tactics")
    press(page, "ArrowDown")
    expect(page.locator(".row[aria-selected=true]")).to_contain_text("See objects")
    press(page, "m", "Tab")
    expect(page.locator(".label:focus")).to_have_text("Seeing")
    press(page, "Enter", "ArrowDown", "ArrowDown", "Enter")
    expect(page.locator(".tactic.chosen h3").first).to_have_text("Compare sizes")
    press(page, "]", "Escape")
    expect(headings(page)).to_have_count(3)
    expect(page.locator(".row[aria-selected=true]")).to_contain_text("Repaint")
    press(page, "Escape")
    expect(headings(page)).to_have_count(6)


def test_the_map_is_in_the_link_and_follows_a_search(visit):
    page = visit("tactics")
    press(page, *"++++++")
    page.wait_for_url(re.compile("at="))
    page.reload()
    expect(settled(page).locator(".label")).to_have_count(0)
    page.fill(".search", "holes")
    expect(page.locator(".label", has_text="Brushwork")).to_be_in_viewport()


def test_a_point_is_painted_explains_itself_and_opens_its_task(visit):
    page = visit("tactics")
    x, y = place_of(page, "Fill holes")
    canvas = page.get_by_label("Map of tactics")
    top = canvas.bounding_box()["y"]
    assert canvas.evaluate(PIXEL, [x, y - top])[3] > 200
    assert canvas.evaluate(PIXEL, [x, y - top + 40])[3] == 0
    page.mouse.move(x, y)
    expect(page.locator(".tip")).to_contain_text("Paint each")
    page.mouse.click(x, y)
    expect(page.locator("h1")).to_have_text("Task ring")


def test_dragging_moves_the_map_and_the_wheel_zooms_about_the_pointer(visit):
    page = visit("tactics")
    x, y = place_of(page, "See objects")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y - 60, steps=4)
    page.mouse.up()
    anchor = place_of(page, "See objects")
    assert anchor == pytest.approx((x + 100, y - 60), abs=1)

    apart = place_of(page, "Repaint")[0] - anchor[0]
    page.mouse.move(*anchor)
    page.mouse.wheel(0, -300)
    settled(page)
    assert place_of(page, "See objects") == pytest.approx(anchor, abs=1.5)
    assert place_of(page, "Repaint")[0] - anchor[0] > 1.5 * apart

    page.keyboard.press("m")
    page.keyboard.press("ArrowLeft")
    assert place_of(page, "See objects")[0] > anchor[0] + 30


def test_labels_never_overlap_at_any_zoom(tab, page_of):
    tab.goto(page_of(pages.crowd(tasks=60, per_task=5, clusters=100), limit=1).url + "#/tactics")
    tab.wait_for_selector(".label")
    assert tab.locator(".label").count() < 100
    for _ in range(4):
        settled(tab)
        boxes = tab.locator(".labels > *").evaluate_all(BOXES)
        assert len(boxes) > 3
        assert not any(overlapping(*two) for two in combinations(boxes, 2))
        tab.keyboard.press("+")


def test_a_long_list_draws_only_the_rows_in_view_and_keeps_its_place(tab, page_of):
    tab.goto(page_of(pages.crowd(tasks=10, per_task=300, clusters=1), limit=1).url + "#/tactics")
    expect(tab.locator(".tally")).to_have_text("3,000 tactics from 10 tasks")
    tab.locator(".list").press("End")
    last = tab.locator(".row[aria-selected=true]")
    expect(last).to_contain_text("Try task9/299")
    assert tab.locator(".row").count() < 20
    tab.keyboard.press("Enter")
    expect(tab.locator(".notice").first).to_contain_text("arcmine browse --task task9")
    tab.go_back()
    expect(last).to_be_in_viewport()


def test_unclustered_tactics_are_listed_without_a_map(tab, page_of, rows):
    unclustered = [row for row in rows if not isinstance(row, ClusterRow | TacticClusterRow)]
    tab.goto(page_of(unclustered).url + "#/tactics")
    expect(tab.locator(".map")).to_contain_text("arcmine cluster")
    tab.locator(".row", has_text="Repaint").click()
    expect(tab).to_have_title(re.compile("^Task biggest"))


def test_a_lone_point_has_a_map_and_newer_tactics_are_owned_up_to(tab, page_of, rows):
    unclustered = [row for row in rows if not isinstance(row, ClusterRow | TacticClusterRow)]
    tab.goto(
        page_of([*unclustered, *pages.cluster(1, "Alone", [pages.RING_TACTIC], 3, 3)]).url
        + "#/tactics"
    )
    expect(tab.locator(".label")).to_be_in_viewport()
    expect(tab.locator(".summary")).to_contain_text("next clustering: 5")
