"""Fields and grids in JSON values: lenient about spelling, strict about cells."""

import re
from collections.abc import Mapping
from itertools import chain
from numbers import Real
from typing import Any

from dsl.types import MAX_SIDE, Grid, Row
from mining.common.textfiles import FileError, members, parse_json
from mining.corpora.entries import CorpusError

_COLORS = frozenset(range(10))
# 1.0 hashes as 1, so this also reads whole floats.
_COLOR_OF: dict[object, int] = {
    spelling: color for color in range(10) for spelling in (color, f"{color}", f"{color}.0")
}


def field(record: object, name: str) -> object:
    """Return the value under `name`, however that is capitalised or padded, or `None`."""
    if not isinstance(record, Mapping):
        return None
    found = [value for key, value in members(record) if str(key).strip().lower() == name]
    if any(value != found[0] for value in found[1:]):
        raise CorpusError(f"the key {name!r} is given twice, with different values")
    return found[0] if found else None


def decoded(value: object, where: str) -> object:
    """Return a value, or the list or object that a table's cell holds as text."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return None if value == "" else value
    if "'" in value or "array(" in value:
        value = _json_from_numpy(value)
    try:
        return parse_json(value, where)
    except FileError as error:
        raise CorpusError(str(error)) from None


def _json_from_numpy(text: str) -> str:
    """Return JSON for nested arrays as numpy prints them, which is what `to_csv` writes."""
    text = re.sub(r"array\(|,\s*dtype=\w+|\)|'(?=\{)|(?<=\})'", "", text)
    text = re.sub(r"(?<=[\]}])\s+(?=[\[{])", ",", text)
    return text.replace("'", '"').replace("None", "null")


def parse_grid(value: object, where: str) -> Grid:
    """Return the grid in a JSON value. Errors begin with `where`, and count rows from 1."""
    value = decoded(value, where)
    if not isinstance(value, list) or not value:
        raise CorpusError(f"{where}: expected a list of rows, found {value!r:.40}")
    if len(value) > MAX_SIDE:
        raise CorpusError(f"{where}: {len(value)} rows, over the limit of {MAX_SIDE}")
    if _is_plain(value):
        return tuple(map(tuple, value))
    grid = tuple(_row(row, where, number) for number, row in enumerate(value, 1))
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise CorpusError(
                f"{where}, row {number}: {len(row)} cells, where row 1 has {len(grid[0])}"
            )
    return grid


def _is_plain(rows: list[Any]) -> bool:
    """Return whether some rows are a grid as they stand, as nearly all are."""
    if set(map(type, rows)) != {list} or len(set(map(len, rows))) > 1 or len(rows[0]) > MAX_SIDE:
        return False
    cells = list(chain.from_iterable(rows))
    return set(map(type, cells)) == {int} and _COLORS.issuperset(cells)


def _row(cells: object, where: str, number: int) -> Row:
    if not isinstance(cells, list) or not cells:
        raise CorpusError(f"{where}, row {number}: expected a list of cells, found {cells!r:.40}")
    if len(cells) > MAX_SIDE:
        raise CorpusError(
            f"{where}, row {number}: {len(cells)} cells, over the limit of {MAX_SIDE}"
        )
    return tuple(_color(cell, f"{where}, row {number}") for cell in cells)


def _color(cell: object, where: str) -> int:
    spelling = cell.strip() if isinstance(cell, str) else cell
    if type(spelling) is bool or not isinstance(spelling, Real | str) or spelling not in _COLOR_OF:
        raise CorpusError(f"{where}: {cell!r:.40} is not a color from 0 to 9")
    return _COLOR_OF[spelling]
