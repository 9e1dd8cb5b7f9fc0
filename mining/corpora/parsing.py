"""From JSON values to tasks: lenient about spelling, strict about grids."""

from collections.abc import Mapping, Sequence
from numbers import Real

from dsl.task import Pair, Task
from dsl.types import MAX_SIDE, Grid, Row
from mining.common.textfiles import valid_unicode
from mining.corpora.entries import BadTask, CorpusError, Entry

MAX_PAIRS = 1000
"""The most training pairs, or test inputs, in one task."""

ID_KEYS = ("id", "task_id", "name")

# 1.0 hashes as 1, so this also reads whole floats.
_COLOR_OF: dict[object, int] = {
    spelling: color for color in range(10) for spelling in (color, f"{color}", f"{color}.0")
}


def field(record: object, name: str) -> object:
    """Return the value under `name`, however that is capitalised or padded, or `None`."""
    if not isinstance(record, Mapping):
        return None
    found = [value for key, value in record.items() if str(key).strip().lower() == name]
    if any(value != found[0] for value in found[1:]):
        raise CorpusError(f"the key {name!r} is spelled in two ways, with different values")
    return found[0] if found else None


def looks_like_task(value: object) -> bool:
    """Return whether a value is meant as a task, be it a good one or not."""
    return isinstance(value, Mapping) and any(
        str(key).strip().lower() in ("train", "test") and _could_be_pairs(pairs)
        for key, pairs in value.items()
    )


def _could_be_pairs(value: object) -> bool:
    """Tell a task's `train` from that of a stray file, such as a count, or ids or losses."""
    if isinstance(value, Mapping):
        return any(str(key).lower() == "input" for key in value)
    return isinstance(value, list) and not any(isinstance(item, str | Real) for item in value)


def read_record(value: object, fallback_id: str, place: str) -> Entry:
    """Return the entry for one of many JSON values, under the id that it gives itself if any."""
    try:
        ids = [field(value, key) for key in ID_KEYS]
    except CorpusError as error:
        return BadTask(fallback_id, place, str(error))
    own = (str(id) for id in ids if isinstance(id, str | int) and id != "")
    return read_entry(value, next(own, fallback_id), place)


def read_entry(value: object, id: str, place: str, answers: object = None) -> Entry:
    """Return the task in a JSON value, or what is wrong with it."""
    try:
        return parse_task(value, valid_unicode(id), answers)
    except CorpusError as error:
        return BadTask(id, place, str(error))


def check_entry(task: Task, place: str) -> Entry:
    """Return a task that was made in Python, or what is wrong with it by the rules for files."""

    def rows(grid: Grid | None) -> object:
        return grid and list(map(list, grid))

    value = {
        "train": [{"input": rows(pair.input), "output": rows(pair.output)} for pair in task.train],
        "test": [{"input": rows(grid)} for grid in task.test_inputs],
    }
    return read_entry(value, str(task.id), place, list(map(rows, task.test_outputs)))


def parse_task(value: object, id: str, answers: object = None) -> Task:
    """Return the task in a JSON value. `answers` are test outputs kept apart, as Kaggle does."""
    if not isinstance(value, Mapping):
        raise CorpusError("not a task: expected an object with 'train' and 'test'")
    train = tuple(
        Pair(_side(pair, "input", where), _side(pair, "output", where))
        for where, pair in _pairs(value, "train")
    )
    if not train:
        raise CorpusError("no training pairs under 'train'")
    tests = _pairs(value, "test")
    inputs = tuple(_side(pair, "input", where) for where, pair in tests)
    if answers is None:
        answers = [field(pair, "output") for _, pair in tests]
    if not isinstance(answers, list) or len(answers) != len(inputs):
        raise CorpusError(f"expected {len(inputs)} solutions, one for each test input")
    outputs = tuple(
        None if answer in (None, [], [[]]) else parse_grid(answer, f"{where} output")
        for (where, _), answer in zip(tests, answers, strict=True)
    )
    return Task(id, train, inputs, outputs)


def parse_grid(value: object, where: str) -> Grid:
    """Return the grid in a JSON value. Errors begin with `where`, and count rows from 1."""
    if not isinstance(value, list) or not value:
        raise CorpusError(f"{where}: expected a list of rows, found {value!r:.40}")
    if len(value) > MAX_SIDE:
        raise CorpusError(f"{where}: {len(value)} rows, over the limit of {MAX_SIDE}")
    grid = tuple(_row(row, where, number) for number, row in enumerate(value, 1))
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise CorpusError(
                f"{where}, row {number}: {len(row)} cells, where row 1 has {len(grid[0])}"
            )
    return grid


def _pairs(task: object, part: str) -> Sequence[tuple[str, object]]:
    """Return the pairs under `part`, each with its name for error messages."""
    pairs = field(task, part) or []
    if isinstance(pairs, Mapping):
        pairs = [pairs]
    if not isinstance(pairs, list):
        raise CorpusError(f"'{part}' should be a list of pairs, not {pairs!r:.40}")
    if len(pairs) > MAX_PAIRS:
        raise CorpusError(f"'{part}' has {len(pairs)} pairs, over the limit of {MAX_PAIRS}")
    return [(f"{part} pair {number}", pair) for number, pair in enumerate(pairs, 1)]


def _side(pair: object, side: str, where: str) -> Grid:
    if (grid := field(pair, side)) is None:
        raise CorpusError(f"{where}: no '{side}'")
    return parse_grid(grid, f"{where} {side}")


def _row(cells: object, where: str, number: int) -> Row:
    if not isinstance(cells, list) or not cells:
        raise CorpusError(f"{where}, row {number}: expected a list of cells, found {cells!r:.40}")
    if len(cells) > MAX_SIDE:
        raise CorpusError(
            f"{where}, row {number}: {len(cells)} cells, over the limit of {MAX_SIDE}"
        )
    if set(map(type, cells)) == {int} and min(cells) >= 0 and max(cells) <= 9:
        return tuple(cells)
    return tuple(_color(cell, f"{where}, row {number}") for cell in cells)


def _color(cell: object, where: str) -> int:
    spelling = cell.strip() if isinstance(cell, str) else cell
    if type(spelling) is bool or not isinstance(spelling, Real | str) or spelling not in _COLOR_OF:
        raise CorpusError(f"{where}: {cell!r:.40} is not a color from 0 to 9")
    return _COLOR_OF[spelling]
