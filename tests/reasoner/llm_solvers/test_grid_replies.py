import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.llm_solvers.grid_replies import read_grid
from reasoner.llm_solvers.replies import UnusableReply


def joined(grid, between_cells, between_rows="\n"):
    return between_rows.join(between_cells.join(map(str, row)) for row in grid)


STYLES = [
    lambda grid: joined(grid, ""),
    lambda grid: joined(grid, " "),
    lambda grid: joined(grid, ", ", "\r\n"),
    lambda grid: f"```{joined(grid, '|', chr(92) + 'n')}```",
    lambda grid: f"```text\n{joined(grid, ' ')}\n```",
    lambda grid: f"<answer>{joined(grid, '')}</answer>",
    lambda grid: f"The output is {json.dumps(grid)}.",
    lambda grid: json.dumps({"output": grid}, indent=2),
    lambda grid: "\n".join(f"Row {n}: {list(row)}" for n, row in enumerate(grid)),
    lambda grid: f"| {joined(grid, ' | ', ' |' + chr(10) + '| ')} |",
    lambda grid: f"[[{joined(grid, ' ', ']' + chr(10) + ' [')}]]",
]
PROSE = ["Here it is:", "1. Move 3 cells.", "Cells ((0, 1), (2, 3)) change.", "It is 3x3.", "---"]

grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.tuples(*[st.integers(0, 9)] * width), min_size=1, max_size=6)
)
passages = st.tuples(grids.map(tuple), st.sampled_from(STYLES), st.sampled_from(PROSE))


@given(st.lists(passages, min_size=1, max_size=3))
def test_the_last_grid_is_read_in_any_style_among_prose(written):
    text = "\n".join(f"{style(grid)}\n{prose}" for grid, style, prose in written)
    assert read_grid(text) == written[-1][0]


@pytest.mark.parametrize("remark", ["# row 1", "// 2 changed", "<- the bar", "← moved by 1"])
def test_a_remark_beside_a_row_does_not_cut_the_grid_short(remark):
    assert read_grid(f"```\n1 2\n3 4  {remark}\n5 6\n```") == ((1, 2), (3, 4), (5, 6))


@given(st.text("0123456789 ,|[]()\n`-.?x²٣", max_size=60))
def test_any_text_gives_a_rectangle_of_colors_or_a_rejection(text):
    with suppress(UnusableReply):
        grid = read_grid(text)
        assert len({len(row) for row in grid}) == 1
        assert {cell for row in grid for cell in row} <= set(range(10))


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ("1 2\n3", "differ in length"),
        ("1 2\n3 10", "'10', which is no color"),
        ("[[1, -1]]", "'-1', which is no color"),
        ("1 2\n...\n3 4", "no color"),
        ("1" * 129, "longer than 128"),
    ],
)
def test_a_malformed_last_grid_is_not_replaced_by_an_earlier_one(last, reason):
    with pytest.raises(UnusableReply, match=reason):
        read_grid(f"Input:\n5 5\n5 5\nOutput:\n{last}")


def test_prose_is_no_grid():
    with pytest.raises(UnusableReply, match="no grid"):
        read_grid("I count 3 objects.\n...")


@pytest.mark.parametrize(
    "text",
    [
        "87\n19.",
        "Output: 87\n19",
        "Input: 78\n91\nOutput: 87\n19",
        "**Final answer:** 8 7\n1 9",
        "So we get 8 7\n1 9",
        "87\n19 is the output.",
        "8 7\n1 9 (unchanged)",
        "8 7\n\n1 9",
        "**87**\n**19**",
        "1. 8 7\n2. 1 9",
        "- 8 7\n- 1 9",
        "8 7; 1 9",
        "87<br>19",
        "[8 7] [1 9]",
        "Input:\n78\n91\n\nOutput:\n\\boxed{\\begin{bmatrix}\n8 & 7 \\\\\n1 & 9\n\\end{bmatrix}}",
        r"$$\begin{array}{cc} 8 & 7 \\ 1 & 9 \end{array}$$",
        "```\n87\n19\n```\nThe cells at [[0, 0], [1, 0]] moved right.",
        "```\n87\n19\n```\nThe motif [[1, 2, 3]] is gone.",
        "Output:\n87\n19\n\nInput:\n```\n78\n91\n```",
        "```\n78\n91\n```\nSo we get [[8, 7], [1, 9]].",
        "Step 10\n87\n19\n12 cells were checked",
        "5 5\n5 5\n\n8 7\n1 9",
    ],
)
def test_what_surrounds_a_grid_neither_costs_nor_adds_a_row(text):
    assert read_grid(text) == ((8, 7), (1, 9))


def test_the_echoed_input_is_no_answer():
    with pytest.raises(UnusableReply, match="no grid"):
        read_grid("Test input:\n78\n91\nI cannot tell.")
