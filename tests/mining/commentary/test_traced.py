import pytest

from dsl.color import Color
from dsl.programs import Program
from dsl.task import Pair
from mining.commentary import (
    Review,
    check_commentary,
    commentary_from_trace,
    commentary_markdown,
    parse_commentary,
)
from tests.support.commentaries import PAIRS, PROGRAM

POINT_FREE = """
def solve(I):
    x1 = as_objects(I, True, False, True)
    x2 = fix_last_argument(shift_by_vector, DOWN)
    x3 = fix_first_argument(recolor, GREEN)
    x4 = argmin(x1, size)
    x5 = compose(x3, x2)
    x6 = remove(x4, x1)
    x7 = transform_and_flatten(x5, x6)
    x8 = x5(x4)
    x9 = paint_onto_grid(I, x7)
    x10 = paint_onto_grid(x9, x8)
    x11 = vertical_mirror(x10)
    x12 = horizontal_concat(x10, x11)
    O = replace(x12, BLACK, GREY)
    return dict(I=I, O=O)
"""
LOOPS = """
from collections import Counter

def solve(I: Grid) -> Grid:
    "Lists, changed in place."
    rows = [list(row) for row in I]
    sizes = Counter(size(obj) for obj in as_objects(I))
    for obj in as_objects(I):
        if size(obj) == max(sizes):
            for i, j in to_indices(obj):
                rows[i][j] = RED
    count = 0
    while count < 2:
        rows.append(rows[count])
        count += 1
    if len(rows) > 5:
        return I
    return tuple(map(tuple, rows))
"""
HELPERS = """
def weight(obj):
    return size(obj)

def heaviest(grid):
    return argmax(as_objects(grid), weight)

def marked(grid):
    return fill(grid, RED, heaviest(grid))

def solve(I):
    O = marked(I)
    O = rot90(O)
    return marked(O)
"""
LATE_BINDING = """
def solve(I):
    def shaded(grid):
        return replace(grid, BLACK, shade)
    turned = rot90(rot90(I))
    shade = least_common_color(turned)
    O = shaded(turned)
    return O
"""
GLOBAL_STATE = """
seen = []

def note(grid):
    seen.append(grid)
    return len(seen)

def solve(I):
    first = note(I)
    second = note(I)
    O = upscale(I, add(second, double(first)))
    return O
"""
SHADOWING = """
def weight(grid):
    return size(as_objects(grid))

def grown(grid):
    size = weight(grid)
    return upscale(grid, size)

def solve(I):
    return grown(I)
"""
SOURCES = {
    "shadowing": SHADOWING,
    "one call": "def solve(grid): return rot180(grid)",
    "point-free": POINT_FREE,
    "loops": LOOPS,
    "helpers": HELPERS,
    "late binding": LATE_BINDING,
    "global state": GLOBAL_STATE,
}


def traced(source):
    program = Program(source, "solve")
    pairs = [Pair(pair.input, program.run(pair.input)) for pair in PAIRS]
    return program, pairs, commentary_from_trace(program, pairs)


@pytest.mark.parametrize("name", SOURCES)
def test_a_commentary_passes_but_for_what_is_left_unsaid_and_reads_back(name):
    program, pairs, commentary = traced(SOURCES[name])
    faults = check_commentary(commentary, pairs, program, min_tactics=1).faults
    unsaid = ("has no Goal comment", *(() if commentary.steps else ("Part 3", "Part 4")))
    assert all(any(words in fault for words in unsaid) for fault in faults)
    if commentary.tactics:
        assert parse_commentary(commentary_markdown(commentary)) == commentary


def test_of_code_that_calls_no_dsl_function_nothing_is_said():
    commentary = traced("def solve(I):\n    rows = list(I)\n    return rows[::-1]")[2]
    assert (commentary.tactics, commentary.steps) == ((), ())
    assert "Goal" not in commentary.commented_code + commentary.refactored_code


def test_it_says_what_the_trace_shows():
    commentary = commentary_from_trace(PROGRAM, PAIRS)
    assert [step.text for step in commentary.steps] == [
        "Use as_objects to get the connected groups of cells: here, 2 objects.",
        "Use size to get the number of elements, then argmax to get the element for which compfunc "
        "is highest: here, one of 2 candidates, with 2 to 3 colored cells.",
        "Use fill (color=RED) to get the grid with the patch's locations set to a color: here, a "
        "grid of the same size with 2 to 3 cells changed.",
    ]
    assert [tactic.heading for tactic in commentary.tactics] == ["As objects, size, argmax, fill"]
    assert commentary.chunks[0].goal.startswith("Use as_objects to get the connected groups")
    assert commentary.input_description == (
        "A grid of 3 rows and 3 to 4 columns with 2 colors, black the commonest."
    )
    assert commentary.output_description.endswith("It adds red.")


@pytest.mark.parametrize("source", [PROGRAM.source, HELPERS])
def test_chunks_take_their_colors_as_parameters(source):
    (chunk,) = traced(source.replace("solver_virtual", "solve"))[2].chunks
    painted = Program(chunk.source, chunk.name).call(chunk.name, PAIRS[1].input, Color.GREEN)
    assert painted == ((1, 0, 0), (0, 0, 0), (0, 3, 3))


def test_a_move_is_named_for_its_work_and_not_for_its_combinators():
    program = Program(
        "def solver_virtual(I):\n"
        "    parts = partition(I)\n"
        "    ranked = sort(parts, size)\n"
        "    turn = compose(rot90, rot90)\n"
        "    O = turn(I)\n"
        "    return O\n"
    )
    tactics = commentary_from_trace(program, [Pair(((1, 2, 2),), ((2, 2, 1),))]).tactics
    headings = [tactic.heading for tactic in tactics]
    assert headings == ["Partition, size, sort, rot90"]


def test_a_point_free_solver_is_cut_where_data_is_handed_on():
    commentary = traced(POINT_FREE)[2]
    assert len(commentary.chunks) >= 2
    assert not any("GREEN" in chunk.source for chunk in commentary.chunks)
    named = {name for step in commentary.steps for name in step.variables_output}
    assert named.isdisjoint({"x2", "x3", "x5"})


def test_a_cut_that_running_does_not_bear_out_is_dropped():
    assert [chunk.name for chunk in traced(SHADOWING)[2].chunks] == ["solve_grid"]


def test_a_sixty_line_solver_becomes_many_small_chunks():
    rounds = "".join(
        f"    f{n} = fix_last_argument(replace, RED)\n"
        f"    g{n} = compose(rot90, fix_last_argument(f{n}, BLUE))\n"
        f"    x{n + 1} = g{n}(x{n})\n"
        for n in range(20)
    )
    program, pairs, commentary = traced(f"def solve(x0):\n{rounds}    return x20\n")
    assert len(commentary.chunks) == 20
    assert check_commentary(commentary, pairs, program, min_tactics=1) == Review()


def test_programs_that_work_alike_have_the_same_tactic_and_their_own_steps():
    other = Program(PROGRAM.source.replace("RED", "GREEN"))
    pairs = [Pair(PAIRS[0].input, other.run(PAIRS[0].input))]
    first, second = commentary_from_trace(PROGRAM, PAIRS), commentary_from_trace(other, pairs)
    assert first.tactics == second.tactics
    assert first.steps != second.steps


def test_a_description_is_not_cut_inside_code():
    program = Program("def solver_virtual(I):\n    return map_colors(I, {RED: BLUE})")
    (tactic,) = commentary_from_trace(program, [Pair(((2,),), ((1,),))]).tactics
    assert tactic.description.endswith("by `{old: new}` or such pairs.")
