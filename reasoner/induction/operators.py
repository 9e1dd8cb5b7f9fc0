"""Operators that make one set of cells from another: a DSL call, and its equal on a board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.extensions.cell_sets import next_to, solid_blocks
from dsl.extensions.lines import cast_rays, lines_between, lines_through
from dsl.extensions.objects import union_all
from dsl.extensions.regions import flood, halo, holes, interior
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
from dsl.primitives.patches import shift_by_vector, to_indices
from dsl.types import Vector
from reasoner.induction.board import Board, union
from reasoner.induction.study import Comparison
from reasoner.induction.terms import GRID, Term, call, color_term, literal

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
class Operator:
    """`write` makes the term from that of a patch; `apply` computes the same cells on the board."""

    write: Callable[[Term], Term]
    apply: Callable[[int], int]
    work: int = 4


def operators(study: Comparison, thorough: bool) -> list[Operator]:
    """Return the operators for one puzzle."""
    found = [*_neighborhoods(study.board), *_lines(study), *_regions(study)]
    return [*found, *_color_bound(study)] if thorough else found


def _neighborhoods(board: Board) -> Iterator[Operator]:
    def around(diagonal: bool) -> Operator:
        steps = ALL_DIRECTIONS if diagonal else ORTHOGONALS
        return Operator(
            lambda patch: call(halo, patch, name="around", **_unless_default(diagonal)),
            lambda cells: board.next_to(cells, steps) & ~cells,
        )

    def crowded(steps: Steps, cost: float, count: int) -> Operator:
        options: dict[str, Any] = {"at_least": literal(count, cost=1)} if count > 1 else {}
        return Operator(
            lambda patch: call(
                next_to, patch, _steps(steps, cost), cost=1, name="beside", **options
            ),
            lambda cells: board.next_to(cells, steps, count),
            work=3 + len(steps) * count // 4,
        )

    def moved(step: Vector, cost: float) -> Operator:
        return Operator(
            lambda patch: call(shift_by_vector, _indices(patch), step, cost=cost, name="shifted"),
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


def _thick_halo(board: Board, thickness: int) -> Operator:
    def apply(cells: int) -> int:
        covered = cells
        for _ in range(thickness):
            covered |= board.next_to(covered, ALL_DIRECTIONS)
        return covered & ~cells

    return Operator(
        lambda patch: call(halo, patch, cost=1 + thickness, name="near", thickness=thickness),
        apply,
        work=10,
    )


def _lines(study: Comparison) -> Iterator[Operator]:
    board, everything = study.board, study.board.everything

    def through(steps: Steps, cost: float) -> Operator:
        return Operator(
            lambda patch: call(lines_through, GRID, patch, _steps(steps, cost), name="lines"),
            lambda cells: cells | board.rays(cells, steps, everything),
            work=4 * len(steps),
        )

    def rays(steps: Steps, cost: float, blocked: bool) -> Operator:
        options: dict[str, Any] = {"over_color": study.background.costing(0.3)} if blocked else {}
        room = study.blank if blocked else everything
        return Operator(
            lambda patch: call(
                cast_rays, GRID, patch, _steps(steps, cost), cost=1, name="rays", **options
            ),
            lambda cells: board.rays(cells, steps, room & ~cells),
            work=4 * len(steps),
        )

    def between(steps: Steps, cost: float) -> Operator:
        options: dict[str, Any] = (
            {} if steps == ORTHOGONALS else {"directions": _steps(steps, cost)}
        )
        axes = [(step, (-step[0], -step[1])) for step in steps if step > (0, 0)]
        return Operator(
            lambda patch: call(lines_between, patch, name="between", **options),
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


def _regions(study: Comparison) -> Iterator[Operator]:
    board = study.board

    def inner(diagonal: bool) -> Operator:
        steps = ALL_DIRECTIONS if diagonal else ORTHOGONALS
        return Operator(
            lambda patch: call(
                interior, patch, cost=1.3, name="inner", **_unless_default(diagonal)
            ),
            lambda cells: cells & ~board.border & ~board.next_to(board.everything & ~cells, steps),
        )

    def blocks(side: int) -> Operator:
        steps = [(down, right) for down in range(side) for right in range(side)]

        def apply(cells: int) -> int:
            corners = cells
            for down, right in steps:
                corners &= board.shift(cells, (-down, -right))
            return board.next_to(corners, steps)

        return Operator(
            lambda patch: call(solid_blocks, patch, side, cost=side / 2 + 0.5, name="blocks"),
            apply,
            work=side * side,
        )

    yield from (inner(True), inner(False), blocks(2), blocks(3))
    yield Operator(
        lambda patch: call(union_all, call(holes, patch), cost=0, name="enclosed"),
        lambda cells: board.everything & ~cells & ~board.flood(board.border & ~cells, ~cells),
        work=40,
    )
    yield _flood(study, study.background, study.blank)


def _color_bound(study: Comparison) -> Iterator[Operator]:
    """Yield floods through each common color, and rays that only it stops."""
    board = study.board

    def rays(steps: Steps, cost: float, color: int) -> Operator:
        stop, room = color_term(color), ~study.given_planes[color]
        return Operator(
            lambda patch: call(
                cast_rays, GRID, patch, _steps(steps, cost), name="rays", stop_color=stop
            ),
            lambda cells: board.rays(cells, steps, room & ~cells),
            work=4 * len(steps),
        )

    for color in study.shared_colors[:4]:
        yield _flood(study, color_term(color), study.given_planes[color])
        yield from (rays(steps, cost + 0.5, color) for steps, cost in (*FANS[:2], *FANS[3:5]))


def _flood(study: Comparison, color: Term, room: int) -> Operator:
    return Operator(
        lambda patch: call(flood, GRID, patch, color, cost=1.5, name="reached"),
        lambda cells: study.board.flood(cells, room),
        work=40,
    )


def _steps(steps: Steps, cost: float) -> Term:
    """Return the term for one direction or several, by name."""
    whole = literal(steps[0] if len(steps) == 1 else steps, cost)
    if len(steps) != 2:
        return whole
    return Term("({}, {})", lambda *both: both, tuple(map(literal, steps)), cost)


def _unless_default(diagonal: bool) -> dict[str, Any]:
    return {} if diagonal else {"diagonal": False}


def _indices(patch: Term) -> Term:
    """Return the patch without colors. Only a patch that depends on an object may have any."""
    return call(to_indices, patch, cost=0) if patch.per_object else patch
