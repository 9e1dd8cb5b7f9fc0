"""The differences in some pairs, laid out for detectors to read."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from dsl.color import Color, as_color
from dsl.geometry.bitboard import Region
from dsl.patterns.support.board import board_of
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.ink import Ink
from dsl.patterns.support.stage import Choice
from dsl.task import Puzzle, keeps_shape
from reasoner.analysis import Analysis
from reasoner.detection.change import Change
from reasoner.detection.selectors import ObjectIndex, Role, Selector
from reasoner.effort import Budget

Sign = Callable[[Change, Figure], object]
"""Tells whether an object shows the sign that a detector looks for."""

OBJECT_VIEWS: tuple[Grouping, ...] = ("single-color-8", "multicolor-8", "single-color-4")
MOST_OBJECTS = 200
"""A view that cuts a grid into more objects than this shows noise, and is not studied."""

NEAR_PICKS = 5


class Differences:
    """A puzzle's pairs, seen against one background; `None` is each grid's commonest color."""

    def __init__(self, puzzle: Puzzle, background: int | None, budget: Budget) -> None:
        self.puzzle, self.background, self.budget = puzzle, background, budget
        pairs = puzzle.train if keeps_shape(puzzle) else ()
        self.changes = [Change(pair, background) for pair in pairs]
        self._boards = [board_of(grid, background) for grid in puzzle.inputs]
        self._indexes: dict[Grouping, ObjectIndex] = {}

    def share(self, part: Callable[[Change], Region]) -> float:
        """Return the mean share of a pair's changed cells that lie in some part of it."""
        return sum(
            part(change).bit_count() / change.changed.bit_count() / len(self.changes)
            for change in self.changes
            if change.changed
        )

    @cached_property
    def adds(self) -> float:
        """The share of the change that is drawn on the background."""
        return self.share(lambda change: change.added)

    @cached_property
    def erases(self) -> float:
        """The share of the change that turns into background."""
        return self.share(lambda change: change.erased)

    @cached_property
    def recolors(self) -> float:
        """The share of the change that turns one object color into another."""
        return self.share(lambda change: change.recolored)

    @cached_property
    def new_colors(self) -> list[int]:
        """The colors that changed cells take in at least half of the pairs, most usual first."""
        seen = Counter(
            color
            for change in self.changes
            for color in change.after.colors(change.changed & ~change.erased)
        )
        return [as_color(c) for c, count in seen.most_common(4) if 2 * count >= len(self.changes)]

    @cached_property
    def inks(self) -> list[Ink]:
        """The colors, and the ways to find one, that are worth trying."""
        return [
            "own",
            *self.new_colors,
            "target",
            "accent",
            "other",
            "rarest",
            "commonest",
            "inner",
        ]

    @cached_property
    def shared_colors(self) -> list[int]:
        """The object colors that every input has."""
        return [c for c in Color if all(board.plane(c) & board.solid for board in self._boards)]

    def index(self, view: Grouping) -> ObjectIndex:
        """Return the inputs' objects in a view."""
        if view not in self._indexes:
            index = self._indexes[view] = ObjectIndex(self._boards, len(self.puzzle.train), view)
            self.budget.spend(300 + (20 if index.crowded else 50) * len(index.figures))
        return self._indexes[view]

    def indexes(self, views: Sequence[Grouping]) -> Iterator[ObjectIndex]:
        """Yield the index of each view that is usable and differs from those before it."""
        seen = []
        for view in views:
            if self.budget.exhausted and view not in self._indexes:
                return  # On a large noisy grid, one index takes many times the allowance.
            index = self.index(view)
            if not 0 < max(map(len, index.scenes)) <= MOST_OBJECTS:
                continue
            regions = [figure.region for _, figure in index.figures]
            if regions not in seen:
                seen.append(regions)
                yield index

    def picks(
        self,
        sign: Sign,
        views: Sequence[Grouping] = OBJECT_VIEWS,
        most: int = 2,
        purity: float = 0.5,
    ) -> Iterator[Selector]:
        """Yield the ways of choosing objects that best single out those with a sign.

        After the best come the colors in which a share of `purity` shows it, since each color may
        follow a rule of its own. No set of cells is yielded twice.
        """
        seen: set[tuple[Region, ...]] = set()
        for index in self.indexes(views):
            known = index.figures[: index.training.bit_length()]
            self.budget.spend(100 + 3 * len(known))
            shown = sum(1 << bit for bit, (at, f) in enumerate(known) if sign(self.changes[at], f))
            for pick in _best(index, shown, most, purity) if shown else ():
                regions = tuple(figure.region for _, figure in index.members(pick))
                if regions not in seen:
                    seen.add(regions)
                    yield pick

    def alternatives(self, pick: Selector) -> list[Selector]:
        """Return the picks that choose the same training objects as one, or nearly."""
        index = self.index(pick.view)

        def distance(group: list[Selector]) -> int:
            return ((group[0].members ^ pick.members) & index.training).bit_count()

        same, *near = sorted(index.picks, key=distance)[: NEAR_PICKS + 1] or [[]]
        views = (replace(pick, view=view) for view in (*OBJECT_VIEWS, "multicolor-4", "by-color"))
        return [*same[:3], index.everything, *(group[0] for group in near), *views]

    def named(self, views: Sequence[Grouping], *roles: Role) -> Iterator[Selector]:
        """Yield the picks, given as `(of, but)`, of each view that is not crowded."""
        for index in self.indexes(views):
            yield from () if index.crowded else index.named(*roles)

    def samples(self, pick: Selector, most: int = 6) -> list[tuple[Change, Figure]]:
        """Return some of a pick's objects, spread over the pairs."""
        members = list(self.index(pick.view).members(pick))
        return [(self.changes[at], f) for at, f in members[:: max(len(members) // most, 1)]][:most]

    def targets(self, pick: Selector) -> list[Choice | None]:
        """Return what a pick's objects might take their bearings from."""
        return [None, *self.index(pick.view).landmarks(pick)]


def _best(index: ObjectIndex, shown: int, most: int, least_purity: float) -> list[Selector]:
    def overlap(pick: Selector) -> float:
        members = pick.members & index.training
        return (members & shown).bit_count() / (members | shown).bit_count()

    def purity(pick: Selector) -> float:
        return (pick.members & shown).bit_count() / (pick.members & index.training).bit_count()

    def standing(pick: Selector) -> float:
        words = (pick.of != "all") + (pick.but is not None) * 1.2 + isinstance(pick.of, tuple)
        return overlap(pick) - 0.08 * words

    picks = [group[0] for group in index.picks if purity(group[0]) >= least_purity]
    best = sorted(picks, key=standing, reverse=True)[:most]
    usual = [pick for pick in picks if 2 * index.spread(pick.members) > index.spread(shown)]
    colors = [pick for pick in usual if isinstance(pick.of, int) and pick.but is None]
    return [*best, *sorted(colors, key=overlap, reverse=True)[:4]]


def backgrounds(analysis: Analysis) -> list[int | None]:
    """Return the one or two backgrounds to try: the usual ones, and the color that is drawn on."""
    commonest, drawn_on = set(analysis.commonest), analysis.canvas_color
    found: list[int | None] = [None] if len(commonest) == 1 else [*analysis.backgrounds]
    if drawn_on is not None and {drawn_on} != commonest and drawn_on not in found:
        found[1:] = [drawn_on]
    return found
