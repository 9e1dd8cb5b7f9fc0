"""Operators that make one set of cells from another: a DSL call, and its equal on a board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.extensions.cell_sets import next_to, solid_blocks
from dsl.extensions.lines import cast_rays, lines_between, lines_through
from dsl.extensions.objects import union_all
from dsl.extensions.regions import flood, halo, holes, interior
from dsl.geometry.bitboard import union
from dsl.geometry.directions import (
    ALL_DIRECTIONS,
    DIAGONALS,
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    LEFT,
    ORTHOGONALS,
    RIGHT,
    UP,
    UP_LEFT,
    UP_RIGHT,
)
from dsl.geometry.grid_stack import GridStack
from dsl.primitives.patches import shift_by_vector, to_indices
from dsl.types import Vector
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.terms import GRID, Term, call, color_term, formula, literal

Steps = tuple[Vector, ...]


FANS: Sequence[tuple[Steps, float]] = (
    (ORTHOGONALS, 0.0),
    (DIAGONALS, 0.5),
    (ALL_DIRECTIONS, 0.5),
    ((LEFT, RIGHT), 0.5),
    ((UP, DOWN), 0.5),
    ((UP_LEFT, DOWN_RIGHT), 1.5),
    ((UP_RIGHT, DOWN_LEFT), 1.5),
)
"""Sets of directions that hold each other's opposites, with what each costs."""

SINGLE_STEPS: Sequence[tuple[Steps, float]] = tuple(
    ((step,), 1.0 if step in ORTHOGONALS else 1.5) for step in ALL_DIRECTIONS
)


@dataclass(frozen=True)
class SetOperator:
    """`write` makes the term from that of a patch; `apply` computes the same cells on the board."""

    write: Callable[[Term], Term]
    apply: Callable[[int], int]
    work: int = 4


def operators(examples: AlignedExamples, thorough: bool) -> list[SetOperator]:
    """Return the operators for one puzzle."""
    found = [*_neighborhoods(examples.board), *_lines(examples), *_regions(examples)]
    return [*found, *_color_bound(examples)] if thorough else found


def _neighborhoods(board: GridStack) -> Iterator[SetOperator]:
    def around(diagonal: bool) -> SetOperator:
        steps = ALL_DIRECTIONS if diagonal else ORTHOGONALS
        return SetOperator(
            lambda patch: call(halo, patch, **_unless_default(diagonal)),
            lambda cells: board.next_to(cells, steps) & ~cells,
        )

    def crowded(steps: Steps, cost: float, count: int) -> SetOperator:
        options: dict[str, Any] = {"at_least": literal(count, cost=1)} if count > 1 else {}
        return SetOperator(
            lambda patch: call(next_to, patch, _steps(steps, cost), cost=1, **options),
            lambda cells: board.next_to(cells, steps, count),
            work=3 + len(steps) * count // 4,
        )

    def moved(step: Vector, cost: float) -> SetOperator:
        return SetOperator(
            lambda patch: call(shift_by_vector, _indices(patch), step, cost=cost),
            lambda cells: board.shift(cells, step),
            work=1,
        )

    yield from map(around, (True, False))
    for steps, cost in FANS:
        for count in range(1, min(len(steps), 5) + 1):
            yield crowded(steps, cost + 0.1, count)
    for ((down, right),), cost in SINGLE_STEPS:
        yield moved((down, right), 1 + cost)
        yield moved((2 * down, 2 * right), 2.5 + cost)
    for thickness in (2, 3):
        yield _thick_halo(board, thickness)


def _thick_halo(board: GridStack, thickness: int) -> SetOperator:
    def apply(cells: int) -> int:
        covered = cells
        for _ in range(thickness):
            covered |= board.next_to(covered, ALL_DIRECTIONS)
        return covered & ~cells

    return SetOperator(
        lambda patch: call(halo, patch, cost=1 + thickness, thickness=thickness),
        apply,
        work=10,
    )


def _lines(examples: AlignedExamples) -> Iterator[SetOperator]:
    board, everything = examples.board, examples.board.everything

    def through(steps: Steps, cost: float) -> SetOperator:
        return SetOperator(
            lambda patch: call(lines_through, GRID, patch, _steps(steps, cost)),
            lambda cells: cells | board.rays(cells, steps, everything),
            work=4 * len(steps),
        )

    def rays(steps: Steps, cost: float, blocked: bool) -> SetOperator:
        options: dict[str, Any] = (
            {"over_color": examples.background.costing(0.3)} if blocked else {}
        )
        room = examples.blank if blocked else everything
        return SetOperator(
            lambda patch: call(cast_rays, GRID, patch, _steps(steps, cost), cost=1, **options),
            lambda cells: board.rays(cells, steps, room & ~cells),
            work=4 * len(steps),
        )

    def between(steps: Steps, cost: float) -> SetOperator:
        options: dict[str, Any] = (
            {} if steps == ORTHOGONALS else {"directions": _steps(steps, cost)}
        )
        axes = [(step, (-step[0], -step[1])) for step in steps if step > (0, 0)]
        return SetOperator(
            lambda patch: call(lines_between, patch, **options),
            lambda cells: union(
                board.rays(cells, [forth], ~cells) & board.rays(cells, [back], ~cells)
                for forth, back in axes
            ),
            work=4 * len(steps),
        )

    for steps, cost in FANS:
        yield from (through(steps, cost), between(steps, cost), rays(steps, cost, blocked=True))
    for steps, cost in SINGLE_STEPS:
        yield from (rays(steps, cost, blocked=False), rays(steps, cost, blocked=True))
    for steps, cost in (*FANS[:2], *FANS[3:5], *SINGLE_STEPS[:4]):
        dotted = tuple((2 * down, 2 * right) for down, right in steps)
        yield rays(dotted, cost + 1.5, blocked=False)


def _regions(examples: AlignedExamples) -> Iterator[SetOperator]:
    board = examples.board

    def inner(diagonal: bool) -> SetOperator:
        steps = ALL_DIRECTIONS if diagonal else ORTHOGONALS
        return SetOperator(
            lambda patch: call(interior, patch, cost=1.3, **_unless_default(diagonal)),
            lambda cells: cells & ~board.border & ~board.next_to(board.everything & ~cells, steps),
        )

    def blocks(side: int) -> SetOperator:
        steps = [(down, right) for down in range(side) for right in range(side)]

        def apply(cells: int) -> int:
            corners = cells
            for down, right in steps:
                corners &= board.shift(cells, (-down, -right))
            return board.next_to(corners, steps)

        return SetOperator(
            lambda patch: call(solid_blocks, patch, side, cost=side / 2 + 0.5),
            apply,
            work=side * side,
        )

    yield from (inner(True), inner(False), blocks(2), blocks(3))
    yield SetOperator(
        lambda patch: call(union_all, call(holes, patch), cost=0),
        lambda cells: board.everything & ~cells & ~board.flood(board.border & ~cells, ~cells),
        work=40,
    )
    yield _flood(examples, examples.background, examples.blank)


def _color_bound(examples: AlignedExamples) -> Iterator[SetOperator]:
    """Yield floods through each common color, and rays that only it stops."""
    board = examples.board

    def rays(steps: Steps, cost: float, color: int) -> SetOperator:
        stop, room = color_term(color), ~examples.given_planes[color]
        return SetOperator(
            lambda patch: call(cast_rays, GRID, patch, _steps(steps, cost), stop_color=stop),
            lambda cells: board.rays(cells, steps, room & ~cells),
            work=4 * len(steps),
        )

    for color in examples.shared_colors[:4]:
        yield _flood(examples, color_term(color), examples.given_planes[color])
        yield from (rays(steps, cost + 0.5, color) for steps, cost in (*FANS[:2], *FANS[3:5]))


def _flood(examples: AlignedExamples, color: Term, room: int) -> SetOperator:
    return SetOperator(
        lambda patch: call(flood, GRID, patch, color, cost=1.5),
        lambda cells: examples.board.flood(cells, room),
        work=40,
    )


def _steps(steps: Steps, cost: float) -> Term:
    """Return the term for one direction or several, by name."""
    if len(steps) == 2:
        return formula("(a, b)", *steps, cost=cost)
    return literal(steps[0] if len(steps) == 1 else steps, cost)


def _unless_default(diagonal: bool) -> dict[str, Any]:
    return {} if diagonal else {"diagonal": False}


def _indices(patch: Term) -> Term:
    """Return the patch without colors. Only a patch that depends on an object may have any."""
    return call(to_indices, patch, cost=0) if patch.per_object else patch
