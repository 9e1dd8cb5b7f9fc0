"""`variants`: a stored task turned, mirrored or recolored, with its program rewritten to match."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from dsl import ir
from dsl.color import COLORS
from dsl.programs import PythonProgram
from dsl.programs.palette import Palette, recolor_program, with_colors_mapped
from dsl.task import Pair
from mining.generating.drafts import (
    Cause,
    Draft,
    Earlier,
    Limits,
    Rejected,
    difficulty_of,
    settled_once,
)
from mining.generating.parents import Parent
from mining.generating.quality import program_of, with_test_last
from mining.generating.running import MeteredRunner, SandboxRunner, reproduces
from mining.generating.symmetries import (
    ORIENTATIONS,
    SAME_COLORS,
    UPRIGHT,
    Orientation,
    color_names,
    random_palette,
    renamed,
    transformed_pair,
)

REWRITING_WORK = 12_000
"""A program that needs more for its task is wrapped and not rewritten, as that needs no trial."""


def variant(parent: Parent, rng: Random, limits: Limits, earlier: Earlier) -> Draft:
    """Return the parent in a random orientation and palette. Black stays black.

    The puzzle is the same, so it has the parent's difficulty and its verdict from the checks.
    """
    body, source = program_of(parent)
    limits.require_difficulty(difficulty := difficulty_of(source))
    if not all(map(limits.fits, parent.task.pairs)):
        raise Rejected(Cause.TOO_LARGE)
    checked = _checked(parent)
    orientation, palette = rng.choice(ORIENTATIONS), random_palette(COLORS[1:], rng)
    pairs = tuple(transformed_pair(pair, orientation, palette) for pair in checked)
    if pairs == checked:
        raise Rejected(Cause.COPY)
    if body:
        source = _source_of(_rewritten(parent, body, orientation, palette, pairs))
    else:
        source = _recolored_whole(parent, palette, pairs)
    return Draft(pairs, source, difficulty, (parent,))


@settled_once
def _checked(parent: Parent) -> tuple[Pair, ...]:
    """Return a parent's pairs with one last that the others determine."""
    if len(parent.task.pairs) < 2:
        raise Rejected(Cause.NO_INPUTS)
    body, source = program_of(parent)
    return with_test_last(body, parent.task.pairs, difficulty_of(source))


_source_of = lru_cache(maxsize=16384)(ir.source_of)


def _rewritten(
    parent: Parent, body: ir.Body, orientation: Orientation, palette: Palette, pairs: Sequence[Pair]
) -> ir.Body:
    """Return the plainest body that gives the pairs.

    The last resort undoes the change, runs the parent's program on the very grids on which it was
    verified, and makes the change again.
    """
    constants = {color.name: COLORS[palette[color]] for color in COLORS}
    for option in _oriented(body, orientation) if _is_quick(parent, body) else ():
        if reproduces(MeteredRunner(option, constants), pairs, REWRITING_WORK):
            return renamed(option, color_names(palette))
    return _with_colors_mapped(_turned(body, orientation), palette, pairs)


@lru_cache(maxsize=4096)
def _is_quick(parent: Parent, body: ir.Body) -> bool:
    runner, left = MeteredRunner(body), REWRITING_WORK
    for pair in parent.task.pairs:
        if not (run := runner(pair.input, left)):
            return False
        left -= run.work
    return True


@lru_cache(maxsize=16384)
def _oriented(body: ir.Body, orientation: Orientation) -> Sequence[ir.Body]:
    options = (renamed(body, orientation.names), body, _turned(body, orientation))
    return list(dict.fromkeys(options))


def _turned(body: ir.Body, orientation: Orientation) -> ir.Body:
    if orientation is UPRIGHT:
        return body
    before, after = ir.call(orientation.inverse, ir.INPUT), ir.call(orientation.function, ir.OUTPUT)
    return ir.compose(before, body, after)


def _with_colors_mapped(body: ir.Body, palette: Palette, pairs: Sequence[Pair]) -> ir.Body:
    def mapped(grid: ir.Node, table: dict[int, int]) -> ir.Node:
        moved = sorted((old, new) for old, new in table.items() if old != new)
        names = tuple(tuple(ir.literal(COLORS[pair[at]]) for pair in moved) for at in (0, 1))
        return ir.call("map_colors", grid, ir.Syntax(ast.Dict, names)) if moved else grid

    given = set[int]().union(*(row for pair in pairs for row in pair.input))
    made = set[int]().union(*(row for pair in pairs for row in pair.output))
    before = mapped(ir.INPUT, {color: palette.index(color) for color in given})
    after = mapped(ir.OUTPUT, {palette.index(color): color for color in made})
    return ir.compose(before, body, after)


def _recolored_whole(parent: Parent, palette: Palette, pairs: tuple[Pair, ...]) -> str:
    """Return the source of a program that cannot be taken apart, if turning does not upset it."""
    program = recolor_program(parent.program, palette)
    if isinstance(program, PythonProgram):
        program = with_colors_mapped(program, tuple(map(palette.index, SAME_COLORS)), palette)
    if not reproduces(SandboxRunner(program), pairs):
        raise Rejected(Cause.PROGRAM_FAILS)
    return program.source
