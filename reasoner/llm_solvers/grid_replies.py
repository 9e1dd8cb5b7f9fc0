"""Parsing a grid out of a reply, in any of the ways that models write one."""

import re
from collections.abc import Iterator
from itertools import groupby

from dsl.types import MAX_SIDE, Grid, Row
from reasoner.llm_solvers.replies import UnusableReply

_BREAK = "\n~\n"
"""A line that is no row, put wherever markup begins or ends a grid."""

_LIST = r"[\[(][-0-9\s,]++[\])]"
_LISTS = re.compile(rf"[\[(]\s*+(?:{_LIST}[\s,]*+)++[\])]|{_LIST}(?:[ ,]*+{_LIST})++")
_INNER_LIST = re.compile(r"[\[(]([-0-9\s,]++)[\])]")
_ENCLOSURE = re.compile(
    r"`{3,}(?:[A-Za-z]+)?|</?[a-z_]+>|\\(?:begin|end)\{\w+\}(?:\{[lcr|]+\})?|\\boxed\{|\\[\[\]]"
)
_ROW_END = re.compile(r"\\n|\\\\(?:\s*\\hline)?\s*|<br ?/?>|\r\n|(?<=[0-9]) ?[;/] ?(?=[0-9])")
_TABLE_RULE = re.compile(r"^[ \t]*[|+][:|+ ]*+-[-:|+ ]*+\n", re.MULTILINE)

_ANSWER_WORD = re.compile(r"output|answer|result|solution", re.I)
_LOCATION_WORD = re.compile(r"\b(?:at|cells?|positions?|locations?|coordinates?|corners?)\b", re.I)
_INPUT_HEADING = re.compile(r"\W*(?:the )?(?:test )?input(?: grid)?(?: [0-9]+| is| was)?\W*", re.I)

_ROW_LABEL = re.compile(
    r"^\W*(?:(?:row|r)\s*)?[0-9]+\W{0,2}:|^[0-9]+[.)] (?=\S.)|^\s*[-*>•] (?=\S.)"
    rf"|^[^0-9:=]{{0,60}}(?:{_ANSWER_WORD.pattern})[^:=]{{0,60}}[:=]",
    re.I,
)
_REMARK = re.compile(r"(?:#|//|<-|←|—|(?<=[0-9\]] )(?:\([A-Za-z]|- [A-Za-z])).*")
_FULL_STOP = re.compile(r"(?<=[0-9\]*`])[.!]\s*$")
_SEPARATORS = re.compile(r"""[\s,;|&\[\]{}"'`*$]+""")
# Wider than what a grid may hold, so that a bad row spoils its grid and does not split it in two.
_CELL_LIKE = re.compile(r"-?[0-9]+|\.{3}|…|\?")
_ROW_AFTER_PROSE = re.compile(r"(?::|=|\bis|\bbe|\bget)\W*?([0-9][0-9 ,]*+)\W*$")
_ROW_BEFORE_PROSE = re.compile(r"\W*?([0-9][0-9 ,]*+)(?:[.!] +[A-Z]|(?:is|as|which)\b)")

_Words = list[str]


def read_grid(text: str) -> Grid:
    """Return the last grid in the text that is not labelled as the input.

    If that one is malformed the reply is unusable: an earlier grid is a draft, or the input.
    """
    grids = list(_blocks(_one_row_to_a_line(text).splitlines()))
    if not grids:
        raise UnusableReply("the reply holds no grid")
    grid = tuple(map(_row, grids[-1]))
    if len({len(row) for row in grid}) > 1:
        raise UnusableReply("the rows of the last grid differ in length")
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise UnusableReply(f"the last grid has a side longer than {MAX_SIDE}")
    return grid


def _one_row_to_a_line(text: str) -> str:
    text = _TABLE_RULE.sub("", _ROW_END.sub("\n", text))
    return _ENCLOSURE.sub(_BREAK, _LISTS.sub(_unnested, text))


def _unnested(lists: re.Match[str]) -> str:
    rows = [" ".join(row.replace(",", " ").split()) for row in _INNER_LIST.findall(lists[0])]
    return lists[0] if _is_mention(lists, rows) else _BREAK + "\n".join(rows) + _BREAK


def _is_mention(lists: re.Match[str], rows: list[str]) -> bool:
    """Return whether lists within a sentence are something it talks about, not its answer."""
    before = lists.string[max(0, lists.start() - 80) : lists.start()].rpartition("\n")[2]
    after = lists.string[lists.end() : lists.end() + 80].partition("\n")[0]
    if "\n" in lists[0] or not re.search("[A-Za-z]", before + after):
        return False
    are_pairs = all(len(row.split()) == 2 for row in rows)
    if are_pairs and ("(" in lists[0] or _LOCATION_WORD.search(before)):
        return True
    return bool(re.match(r",? [a-z]", after)) and not _ANSWER_WORD.search(before + after)


def _blocks(lines: list[str]) -> Iterator[list[_Words]]:
    """Yield the rows of each grid in the lines."""
    heading = ""
    runs = [(has_rows, list(run)) for has_rows, run in groupby(_single_spaced(lines), _is_row)]
    for position, (has_rows, run) in enumerate(runs):
        if not has_rows:
            heading = next((line for line in reversed(run) if re.search(r"\w", line)), "")
        elif re.search("[0-9]", "".join(run)) and not _INPUT_HEADING.fullmatch(heading):
            above = runs[position - 1][1][-1] if position else ""
            below = runs[position + 1][1][0] if position + 1 < len(runs) else ""
            rows = [_words(line) for line in run]
            first = _like(_ROW_AFTER_PROSE.search(above), rows[0])
            yield [*first, *rows, *_like(_ROW_BEFORE_PROSE.match(below), rows[-1])]


def _single_spaced(lines: list[str]) -> Iterator[str]:
    """Yield the lines, less the blank ones between rows that each have a paragraph of their own."""
    paragraphs = [
        list(run) for filled, run in groupby(lines, lambda one: bool(one.strip())) if filled
    ]
    after_lone_row = False
    for paragraph in paragraphs:
        rows = [_is_row(line) and not _ANSWER_WORD.search(line) for line in paragraph]
        if not (after_lone_row and rows[0] and sum(rows) == 1):
            yield ""
        after_lone_row = _is_row(paragraph[-1]) and sum(map(_is_row, paragraph)) == 1
        for line in paragraph:
            if _ANSWER_WORD.search(_REMARK.sub("", line)) and _is_row(line):
                yield "Output:"  # A labelled row begins a grid, even straight after another.
            yield line


def _like(found: re.Match[str] | None, neighbor: _Words) -> list[_Words]:
    """Return the row that shares a line with prose, if it is written just as its neighbor is."""
    words = _words(found[1]) if found else []
    alike = list(map(len, words)) == list(map(len, neighbor))
    return [words] if alike and len("".join(words)) > 1 else []


def _is_row(line: str) -> bool:
    return bool(_words(line))


def _words(line: str) -> _Words:
    """Return the words of a line that looks like a row, and nothing for any other line."""
    bare = _FULL_STOP.sub("", _REMARK.sub("", _ROW_LABEL.sub("", line)))
    words = [word for word in _SEPARATORS.split(bare) if word]
    return words if all(map(_CELL_LIKE.fullmatch, words)) else []


def _row(words: _Words) -> Row:
    cells = list(words[0]) if len(words) == 1 else words
    for cell in cells:
        if not (len(cell) == 1 and cell.isdigit()):
            raise UnusableReply(f"the last grid holds {cell[:20]!r}, which is no color")
    return tuple(map(int, cells))
