"""Objects travel toward a goal, or a fixed way."""

from typing import Literal, TypeAlias

from dsl.geometry.directions import scaled, unit_step
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.heading import Distance, Heading, directions, distance_of
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.motion import Leave, moved, settle
from dsl.patterns.support.stage import Choice, Link, stage_of
from dsl.types import Grid, Vector

__all__ = ["move_to_goal"]

Halt: TypeAlias = Literal["obstacle", "contact", "goal", "beyond"]


@pattern("Object Translation Based on Goal")
def move_to_goal(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    target: Choice | None = None,
    link: Link = "nearest",
    direction: Heading = "toward",
    steps: Distance | None = None,
    offset: Vector | None = None,
    stop: Halt = "obstacle",
    color: Ink | None = None,
    leave: Leave = "nothing",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with objects moved toward their nearest linked target.

    An object goes straight and stops at the first `obstacle`; or it ignores obstacles and ends in
    `contact` with the goal's bounds, just within the `goal`, or just `beyond` it. A fixed path is
    a `direction` with a number of `steps`, or an `offset`; nothing stops it.
    """
    stage = stage_of(grid, of, but, view, background, target)
    if offset is not None:
        return moved(stage, dict.fromkeys(stage.actors, offset), color, leave)
    moves: dict[Figure, Vector] = {}
    for figure in stage.actors:
        goal = stage.partner(figure, link) if direction == "toward" or stop != "obstacle" else None
        if direction != "toward":
            step = next(iter(directions(stage, figure, direction)), (0, 0))
        else:
            step = unit_step(*figure.gap_to(goal)) if goal else (0, 0)
        if step == (0, 0):
            continue
        if steps is not None:
            moves[figure] = scaled(step, distance_of(figure, steps))
        elif stop == "obstacle":
            moves[figure] = step
        elif goal:
            moves[figure] = _arrival(figure, goal, step, stop)
    if steps is None and stop == "obstacle":
        moves = settle(stage.board, moves, stage.board.solid)
    return moved(stage, moves, color, leave)


def _arrival(figure: Figure, goal: Figure, step: Vector, stop: Halt) -> Vector:
    def travel(axis: int) -> int:
        own, other = (figure.height, figure.width)[axis], (goal.height, goal.width)[axis]
        past_contact = {"contact": 0, "goal": own, "beyond": own + other}[stop]
        return step[axis] * (abs(figure.gap_to(goal)[axis]) - 1 + past_contact)

    return travel(0), travel(1)
