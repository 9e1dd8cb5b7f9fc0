from dataclasses import replace

from dsl import ir
from reasoner.analysis import analysis_of
from reasoner.effort import Budget
from reasoner.hints import Chunk
from reasoner.strategies.adaptation.fragments import Fragment
from reasoner.strategies.adaptation.local_search import adapt
from tests.support.leads import lead, solver
from tests.support.puzzles import SCENES, puzzle_of

SHADOW = "O = fill_background(I, GREY, cast_rays(I, of_color(I, RED), DOWN))"
RING = "shift_to_origin(of_color(I, BLUE))"
ECHO = f"""\
dot = center(of_color(I, RED))
ring = {RING}
O = fill_background(I, GREY, {{(dot[0] + j - 1, dot[1] + 2 * i - 2) for i, j in ring}})
"""


def sources(rule, *leads):
    """Return the leads in the shortest variant that reproduces a rule."""
    finds = adapt(analysis_of(puzzle_of(solver(rule).run, *SCENES)), leads, Budget(400_000))
    best = next(find for find in finds if find.exact)
    assert list(map(ir.program_of(best.body).run, SCENES)) == list(map(solver(rule).run, SCENES))
    return best.variant.sources


def test_a_line_that_is_in_the_way_is_skipped():
    stored = ECHO.replace("O =", "ring = shift_by_vector(ring, (17, 17))\nO =")
    assert sources(ECHO, lead(stored)) == ("stored",)


def test_a_line_is_replaced_by_a_part_of_another_lead():
    other = "frozenset({(0, 2), (1, 1), (1, 2), (2, 0)})"
    host = lead(ECHO.replace(RING, "initset(ORIGIN)"))
    donor = lead(f"bits = {other}\nO = fill(I, PINK, bits)", "donor")
    assert sources(ECHO.replace(RING, other), host, donor) == ("stored", "donor")


def test_a_step_of_another_lead_is_inserted():
    donor = lead("cells = of_color(I, BLUE)\nrim = outbox(cells)\nO = fill(I, PINK, rim)", "donor")
    rule = ECHO.replace("O =", "ring = outbox(ring)\nO =")
    assert sources(rule, lead(ECHO), donor) == ("stored", "donor")


def test_one_lead_runs_on_the_result_of_another():
    underline = "edge = leading_edge(of_color(I, GREY), DOWN)\nO = fill(I, PINK, edge)"
    first = lead(SHADOW, "first")
    second = lead(underline, "second", example=first.pair.output)
    rule = SHADOW + "\n" + underline.replace("(I,", "(O,")
    assert set(sources(rule, first, second)) == {"first", "second"}


def test_a_chunk_is_used_as_a_step_with_its_colors_assigned():
    source = "def stripe(grid, ink):\n    return tuple((ink, *row[1:]) for row in grid)"
    chunk = {"chunks": (Chunk("stripe", source),), "calls": ("stripe(I, PINK)",)}
    donor = replace(lead("O = replace(rot90(I), BLUE, PINK)", "donor"), **chunk)
    rule = f"{SHADOW}\n{source}\nO = stripe(O, GREY)"
    assert sources(rule, lead(SHADOW), donor) == ("stored", "donor")


def test_a_fragment_leaves_its_hosts_variables_alone():
    fragment = Fragment((), ir.parse("a = I * 10\nO = a + 1"), "O")
    assert list(map(str, fragment.setting("b", {"a", "b"}))) == ["a_2 = I * 10", "b = a_2 + 1"]
