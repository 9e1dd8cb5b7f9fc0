"""Permuting the colors of grids and programs alike, to see whether a program relies on numbers."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from dsl.color import COLORS, Color
from dsl.constants import CONSTANTS
from dsl.programs.calls import dsl_calls
from dsl.programs.program import Program
from dsl.programs.python import AnyProgram, Convention, PythonProgram
from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse
from dsl.task import Pair
from dsl.types import Grid

Palette: TypeAlias = tuple[int, ...]
"""The color that each color becomes, indexed by its number."""

PALETTES: tuple[Palette, ...] = ((6, 3, 8, 0, 7, 2, 9, 4, 5, 1), (3, 6, 1, 9, 2, 7, 0, 5, 4, 8))
"""Each moves all ten colors, and any two colors change order under one of them."""


def recolor_pairs(pairs: Iterable[Pair], palette: Palette) -> tuple[Pair, ...]:
    """Return the pairs in another palette."""
    return tuple(Pair(_grid(pair.input, palette), _grid(pair.output, palette)) for pair in pairs)


def recolor_program(program: AnyProgram, palette: Palette) -> AnyProgram:
    """Return the program in another palette, without its comments.

    Named colors change, and so do the colors that its DSL calls take by default. Numbers stay,
    and so does ordinary Python.
    """
    if isinstance(program, PythonProgram):
        return program
    tree = parse(program.source)
    for name in free_names(tree):
        if color := _successor(CONSTANTS.get(name.id), palette):
            name.id = color
    for call, parameters in list(dsl_calls(tree)):
        given = {*list(parameters)[: len(call.args)], *(keyword.arg for keyword in call.keywords)}
        for parameter in parameters.values():
            if parameter.name not in given and (color := _successor(parameter.default, palette)):
                call.keywords.append(ast.keyword(parameter.name, ast.Name(color, ast.Load())))
    return Program(ast.unparse(ast.fix_missing_locations(tree)), program.entry)


def with_colors_mapped(program: PythonProgram, inward: Palette, outward: Palette) -> PythonProgram:
    """Return the program with one palette applied to its input, and another to its output."""
    name = f"recolored_{program.code.count('def recolored_') + 1}"
    rows = "[[inward[color] for color in row] for row in grid]"
    given = {Convention.LISTS: rows, Convention.TUPLES: f"tuple(map(tuple, {rows}))"}
    wrapper = f"""

def {name}(grid):
    import numpy
    inward, outward = {inward}, {outward}
    result = {program.entry}({given.get(program.convention, f"numpy.array({rows})")})
    return [[outward[int(color)] for color in row] for row in result]
"""
    return replace(program, code=program.code + wrapper, entry=name)


def _grid(grid: Grid, palette: Palette) -> Grid:
    return tuple(tuple(palette[color] for color in row) for row in grid)


def _successor(value: object, palette: Palette) -> str | None:
    """Return the name of the color that the value becomes, or None if it is no drawn color."""
    return COLORS[palette[value]].name if isinstance(value, Color) and value in COLORS else None
