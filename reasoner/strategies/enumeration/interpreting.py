"""Running a production that has no kernel, by way of the DSL's own values."""

from contextlib import suppress
from typing import Any

import numpy as np

from dsl import ir
from dsl.ir import Type
from dsl.programs.execution import result_grid
from dsl.programs.leniency import frozen
from dsl.programs.values import is_cell
from reasoner.effort import Budget
from reasoner.grammar import OPERANDS, Production
from reasoner.interpreter.metering import Meter, Spent, metered_code
from reasoner.strategies.enumeration.kernels.arena import MAX_PIECES, WORK, Arena
from reasoner.strategies.enumeration.kernels.sprite import CLEAR, MAX_AREA, UNDEFINED, Sprite

CALL_WORK, ALLOWANCE = 40, 20_000

_NOTHING = np.empty((0, 0), np.int8)


def interpret(production: Production, arena: Arena, first: Sprite, second: Sprite) -> Sprite:
    """Return what a production makes of two operands, and charge the arena for it."""
    budget, result = Budget(ALLOWANCE), Sprite(_NOTHING, 0, 0, UNDEFINED)
    given = dict(zip(production.operands[::-1], (second, first), strict=True))
    names = Meter(budget, ALLOWANCE).environment(production.expression.reads)
    names |= {
        name: _value(name, given[name]) for name in production.expression.reads if name in given
    }
    with suppress(Exception, Spent):
        exec(metered_code(ir.returning(production.expression)), names)
        result = _sprite(production, frozen(names[ir.OUTPUT.id]), first, second)
    arena.used[WORK] += 1000 * (CALL_WORK + budget.spent)
    return result


def as_sprite(value: Any, type: Type) -> Sprite:
    """Return a picture's rows, a size, a color or a number as a sprite."""
    if type is Type.VECTOR:
        return Sprite(_NOTHING, value[0], value[1], 0)
    if type in (Type.COLOR, Type.NUMBER):
        return Sprite(_NOTHING, 0, 0, int(value))
    return Sprite(np.array(value, np.int8), 0, 0, 0)


def _value(operand: str, sprite: Sprite) -> Any:
    match OPERANDS[operand]:
        case Type.GRID:
            return tuple(map(tuple, sprite.cells.tolist()))
        case Type.VECTOR:
            return sprite.top, sprite.left
        case Type.PATCH:
            places = np.argwhere(sprite.cells != CLEAR) + np.array((sprite.top, sprite.left))
            locations = list(map(tuple, places.tolist()))
            colors = sprite.cells[sprite.cells != CLEAR].tolist()
            bare = operand in ("patch", "target")
            return frozenset(locations if bare else zip(colors, locations, strict=True))
    return sprite.value


def _sprite(production: Production, value: Any, first: Sprite, second: Sprite) -> Sprite:
    """Return a result as a kernel would give it, or raise an error if it has no such form."""
    if production.keep or production.type in (Type.COLOR, Type.NUMBER):
        if value not in (range(10) if production.type is Type.COLOR else range(-999, 1000)):
            raise ValueError("not a color or a small number")
        return as_sprite(value, Type.NUMBER)
    if production.type is Type.GRID:
        return as_sprite(result_grid(value, line=0), Type.GRID)
    if production.type is Type.PATCHES:
        return _labels(value, first)
    tint = {"own": first.value, "given": second.value}.get(production.tint)
    return _drawn(value if tint is None else [(tint, location) for location in value])


def _drawn(cells: Any) -> Sprite:
    if not cells:
        return Sprite(_NOTHING, 0, 0, 0)
    colors, rows, columns = np.array([(color, row, column) for color, (row, column) in cells]).T
    shape = np.ptp(rows) + 1, np.ptp(columns) + 1
    if shape[0] * shape[1] > MAX_AREA or not 0 <= colors.min() <= colors.max() <= 9:
        raise ValueError("not an object that a grid could hold")
    picture = np.full(shape, CLEAR, np.int8)
    np.maximum.at(picture, (rows - rows.min(), columns - columns.min()), colors)
    return Sprite(picture, int(rows.min()), int(columns.min()), 0)


def _labels(pieces: Any, whole: Sprite) -> Sprite:
    """Return each cell's piece by number. The pieces must be disjoint parts of the whole."""
    labels = np.full(whole.cells.shape, CLEAR, np.int8)
    for label, piece in enumerate(pieces):
        if label == MAX_PIECES or not is_cell(min(piece)):
            raise ValueError("too many pieces, or not objects")
        for color, (row, column) in piece:
            place = row - whole.top, column - whole.left
            if min(place) < 0 or whole.cells[place] != color or labels[place] != CLEAR:
                raise ValueError("not a partition")
            labels[place] = label
    return Sprite(labels, 0, 0, len(pieces))
