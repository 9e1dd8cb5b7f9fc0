"""Reading a grid out of a reply, in any of the ways that models write one."""

import re
from itertools import groupby

from dsl.types import MAX_SIDE, Grid, Row
from reasoner.llm_solvers.replies import UnusableReply

_NESTED_LISTS = re.compile(r"[\[(]\s*+(?:[\[(][-0-9\s,]++[\])][\s,]*+)++[\])]")
_INNER_LIST = re.compile(r"[\[(]([-0-9\s,]++)[\])]")
_FENCE_OR_TAG = re.compile(r"`{3,}(?:[A-Za-z]+)?|</?[a-z_]+>")
_TABLE_RULE = re.compile(r"^[ \t]*\|[-:| ]*-[-:| ]*\n", re.MULTILINE)
_ROW_LABEL = re.compile(r"^\W*row\s*[0-9]+\s*:", re.IGNORECASE)
_REMARK = re.compile(r"(?:#|//|<-|←).*")
_SEPARATORS = re.compile(r"""[\s,;|\[\]"'`]+""")
# Wider than what a grid may hold, so that a bad row spoils its grid and does not split it in two.
_CELL_LIKE = re.compile(r"-?[0-9]+|\.{3}|…|\?")


def read_grid(text: str) -> Grid:
    """Return the last grid in the text.

    If that one is malformed the reply is unusable: an earlier grid is a draft, or the input.
    """
    lines = (_cells(line) for line in _one_row_to_a_line(text).splitlines())
    blocks = [list(rows) for is_row, rows in groupby(lines, key=bool) if is_row]
    grids = [rows for rows in blocks if any(cell.isdigit() for row in rows for cell in row)]
    if not grids:
        raise UnusableReply("the reply holds no grid")
    grid = tuple(map(_row, grids[-1]))
    if len({len(row) for row in grid}) > 1:
        raise UnusableReply("the rows of the last grid differ in length")
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise UnusableReply(f"the last grid has a side longer than {MAX_SIDE}")
    return grid


def _one_row_to_a_line(text: str) -> str:
    text = _TABLE_RULE.sub("", text.replace("\\n", "\n").replace("\r\n", "\n"))
    return _FENCE_OR_TAG.sub("\n\n", _NESTED_LISTS.sub(_unnested, text))


def _unnested(lists: re.Match[str]) -> str:
    # Pairs in round brackets within a sentence are far more often locations than rows.
    if "(" in lists[0] and "\n" not in lists[0] and lists[0] != lists.string.strip():
        return lists[0]
    rows = (" ".join(row.split()) for row in _INNER_LIST.findall(lists[0]))
    return "\n\n{}\n\n".format("\n".join(rows))


def _cells(line: str) -> list[str]:
    """Return the words of a line that looks like a row, and nothing for any other line."""
    bare = _REMARK.sub("", _ROW_LABEL.sub("", line))
    words = [word for word in _SEPARATORS.split(bare) if word]
    return words if all(map(_CELL_LIKE.fullmatch, words)) else []


def _row(words: list[str]) -> Row:
    cells = list(words[0]) if len(words) == 1 else words
    for cell in cells:
        if not (len(cell) == 1 and cell.isdigit()):
            raise UnusableReply(f"the last grid holds {cell[:20]!r}, which is no color")
    return tuple(map(int, cells))
