"""Object selection for patterns: which objects are acted on, and which are their targets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, cast

from dsl.geometry.bitboard import Region, union
from dsl.patterns.support.board import Board, PatternError, board_of
from dsl.patterns.support.caching import grid_cache
from dsl.patterns.support.figure import Figure, Grouping, figures_of
from dsl.patterns.support.forms import FORMS, Form
from dsl.patterns.support.kinds import KINDS, Kind
from dsl.types import Grid, Objects, Patch

Choice: TypeAlias = int | Kind | Form | tuple[int | Kind | Form, ...] | Patch | Objects
"""The objects that hold a color, those of a kind, several such filters in turn, or given ones."""

Link: TypeAlias = Literal[
    "nearest",
    "touching",
    "inside",
    "around",
    "same row",
    "same column",
    "in line",
    "same shape",
    "same size",
    "same color",
]
"""How an object must stand to a target for that target to count."""

LINKS: Mapping[Link, Callable[[Figure, Figure], object]] = {
    "nearest": lambda figure, target: True,
    "touching": lambda figure, target: figure.board.grow(figure.region) & target.region,
    "inside": lambda figure, target: not figure.region & ~target.box,
    "around": lambda figure, target: not target.region & ~figure.box,
    "same row": lambda figure, target: figure.gap_to(target)[0] == 0,
    "same column": lambda figure, target: figure.gap_to(target)[1] == 0,
    "in line": lambda figure, target: 0 in figure.gap_to(target),
    "same shape": lambda figure, target: figure.shape == target.shape,
    "same size": lambda figure, target: figure.size == target.size,
    "same color": lambda figure, target: figure.color == target.color,
}


@dataclass(frozen=True, eq=False)
class Stage:
    """A board, the figures a pattern acts on, and the targets that it relates them to."""

    board: Board
    actors: tuple[Figure, ...]
    targets: tuple[Figure, ...]
    link: Link = "nearest"
    figures: tuple[Figure, ...] = ()
    """All objects of the view that the actors were chosen from."""
    _partners: dict[tuple[Figure, Link], Figure | None] = field(default_factory=dict)

    @cached_property
    def acting(self) -> Region:
        """The cells of all actors."""
        return union(actor.region for actor in self.actors)

    def partner(self, figure: Figure, link: Link | None = None) -> Figure | None:
        """Return the nearest target that is linked to a figure, by default in the stage's way."""
        link = link or self.link
        if (figure, link) not in self._partners:
            linked = (target for target in self.targets if LINKS[link](figure, target))
            self._partners[figure, link] = figure.nearest(linked)
        return self._partners[figure, link]


def pick(board: Board, figures: Sequence[Figure], choice: Choice | None) -> list[Figure]:
    """Return the figures that a choice names."""
    if choice is None:
        return []
    if isinstance(choice, frozenset):
        return _given(board, choice)
    if isinstance(choice, tuple):
        for part in choice:
            figures = pick(board, figures, part)
        return list(figures)
    if isinstance(choice, int):
        plane = board.plane(choice)
        return [figure for figure in figures if figure.region & plane]
    if choice in KINDS:
        return KINDS[cast(Kind, choice)](figures)
    if choice in FORMS:
        return list(filter(FORMS[cast(Form, choice)], figures))
    known = ", ".join([*KINDS, *FORMS])
    raise PatternError(f"{choice!r} names no kind of object; use one of {known}")


def _given(board: Board, given: frozenset[Any]) -> list[Figure]:
    patches = given if all(isinstance(item, frozenset) for item in given) else (given,)
    regions = (
        board.region(cell[1] if isinstance(cell[1], tuple) else cell for cell in patch)
        for patch in patches
    )
    return [Figure(board, region) for region in sorted(filter(None, regions))]


@grid_cache(512, lambda grid: grid)
def stage_of(
    grid: Grid,
    of: Choice,
    but: Choice | None,
    view: Grouping,
    background: int | None,
    target: Choice | None = None,
    link: Link = "nearest",
) -> Stage:
    """Return the stage whose actors are the objects chosen by `of`, less those chosen by `but`.

    The targets are those chosen by `target`. Without it, they are all objects that do not act, or
    the actors themselves if there is no other.
    """
    board = board_of(grid, background)
    figures = figures_of(board, view)
    actors = pick(board, figures, of)
    spared = union(figure.region for figure in pick(board, figures, but))
    actors = [actor for actor in actors if not actor.region & spared]
    if target is not None:
        return Stage(board, tuple(actors), tuple(pick(board, figures, target)), link, figures)
    acting = union(actor.region for actor in actors)
    others = [figure for figure in figures if not figure.region & acting]
    return Stage(board, tuple(actors), tuple(others or actors), link, figures)
