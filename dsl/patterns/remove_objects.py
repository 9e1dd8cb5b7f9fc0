"""Objects are deleted, all at once or the first few in an order."""

from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.ink import Ink, ink_of
from dsl.patterns.support.kinds import ORDERS, Order
from dsl.patterns.support.stage import Choice, Link, stage_of
from dsl.types import Grid

__all__ = ["remove_objects"]


@pattern("Remove Objects from the Output in a Particular Sequence")
def remove_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    target: Choice | None = None,
    link: Link | None = None,
    linked: bool = True,
    order: Order = "left to right",
    descending: bool = False,
    count: int | None = None,
    color: Ink = "background",
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the grid with the chosen objects erased, or painted over with a color.

    A `link` to a target triggers the removal: sharing its row, column or shape, touching it, and
    so on. With `linked=False` it is the lack of one that does. A grid shows no sequence in time, so
    the paper's is read as removing only the first `count` objects in `order`.
    """
    stage = stage_of(grid, of, but, view, background, target)
    chosen = [
        figure
        for figure in stage.actors
        if link is None or (stage.partner(figure, link) is not None) == linked
    ]
    if count is not None:
        chosen = sorted(chosen, key=ORDERS[order], reverse=descending)[:count]
    return stage.board.paint((figure.region, ink_of(stage, figure, color)) for figure in chosen)
