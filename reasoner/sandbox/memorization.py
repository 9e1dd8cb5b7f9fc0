"""Telling a program that looks its answers up from one that computes them."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dsl.programs import PALETTES, AnyProgram, PythonProgram
from dsl.programs.syntax import parse_python
from dsl.task import Pair
from dsl.types import Grid
from reasoner.sandbox import Sandbox

TELLING_CELLS = 30
"""Up to this size, an honest program may well spell out an output: a symbol for each class."""
PAIRS_PROBED = 6


def memorization(program: AnyProgram, pairs: Sequence[Pair], sandbox: Sandbox) -> str | None:
    """Return the sign that a program which reproduces some pairs has memorized them, if any."""
    digits = _digits_in(program)

    def spelled(grids: Iterator[Grid], cells: int) -> set[Grid]:
        return {grid for grid in grids if _size(grid) > cells and _is_spelled(grid, digits)}

    outputs = {pair.output for pair in pairs}
    if len(spelled((pair.output for pair in pairs), TELLING_CELLS)) > 1:
        return "it spells out the outputs"
    if len(spelled((pair.input for pair in pairs), 8)) >= max(2, len(pairs) - 1):
        return "it spells out the inputs"
    if len(outputs) > 1 and not _computes(program, pairs, sandbox):
        return "on changed inputs it only fails, copies the input or repeats a known output"
    return None


def _computes(program: AnyProgram, pairs: Sequence[Pair], sandbox: Sandbox) -> bool:
    """Return whether changed inputs show the program doing more than looking up.

    It must make two grids that are new. A classifier cannot, so where outputs are few or small it
    need only put a changed input in some class.
    """
    inputs, outputs = {pair.input for pair in pairs}, {pair.output for pair in pairs}
    classifies = len(outputs) < len(pairs) or max(map(_size, outputs)) <= TELLING_CELLS
    made, recognized = set(), set()
    with sandbox.turn():
        for probe in (one for one in _probes(pairs) if one not in inputs):
            (outcome,) = sandbox.run(program, [probe])
            if outcome.error and "limit" in outcome.error:
                return True  # A table is never slow.
            if outcome.grid in outputs:
                recognized.add(outcome.grid)
            elif outcome.grid and outcome.grid != probe and _colors(outcome.grid) != {0}:
                made.add(outcome.grid)
            if len(made) > 1 or (classifies and len(made | recognized) > 1):
                return True
    return False


def _probes(pairs: Sequence[Pair]) -> Iterator[Grid]:
    grids = [pair.input for pair in islice(pairs, PAIRS_PROBED)]
    yield from (grid[::-1] for grid in grids)
    yield from (tuple(row[::-1] for row in grid) for grid in grids)
    yield from (tuple(zip(*grid, strict=True)) for grid in grids)
    for grid in grids:
        colors = sorted(_colors(grid))
        spare = min(set(range(10)) - set(colors), default=0)
        yield from (_recolored(grid, {color: spare}) for color in colors)
        yield _recolored(grid, dict(enumerate(PALETTES[0])))
        yield from (
            (*grid, grid[-1]),
            grid[1:] + grid[:1],
            tuple(row[1:] + row[:1] for row in grid),
        )
    for grid in grids:  # A program that counts may be blind to all of the above.
        yield from (grid[: len(grid) // 2 + 1], grid[len(grid) // 2 :])


def _recolored(grid: Grid, colors: dict[int, int]) -> Grid:
    return tuple(tuple(colors.get(cell, cell) for cell in row) for row in grid)


def _digits_in(program: AnyProgram) -> str:
    """Return the digits of the code's literals in order, leaving out docstrings and comments."""
    texts = [program.source]
    if isinstance(program, PythonProgram):
        texts = [program.code, *dict(program.modules).values()]
    literals = []
    for number, text in enumerate(texts):
        nodes = list(ast.walk(parse_python(text)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        literals += [
            (number, node.lineno, node.col_offset, str(node.value))
            for node in nodes
            if isinstance(node, ast.Constant) and node not in docstrings
        ]
    return re.sub(r"\D", "", "".join(literal[-1] for literal in sorted(literals)))


def _is_spelled(grid: Grid, digits: str) -> bool:
    """Return whether the digits hold a grid, row by row or column by column."""
    orders = (grid, tuple(zip(*grid, strict=True)))
    texts = ("".join(str(cell) for line in lines for cell in line) for lines in orders)
    return any(text in digits for text in texts)


def _size(grid: Grid) -> int:
    return len(grid) * len(grid[0])


def _colors(grid: Grid) -> set[int]:
    return {cell for row in grid for cell in row}
