"""A puzzle's grids under one reading of the background, ready for terms to be evaluated on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dsl.color import COLORS, Color
from dsl.extensions.colors import main_color, ranked_colors
from dsl.geometry.bitboard import union
from dsl.geometry.grid_stack import GridStack, packed
from dsl.primitives.colors import (
    color_at_location,
    color_count,
    most_common_color,
    of_color,
    palette,
)
from dsl.primitives.patches import to_indices
from dsl.programs.leniency import frozen
from dsl.task import Puzzle
from dsl.types import Grid, Patch
from reasoner.analysis import Analysis, analysis_of
from reasoner.effort import Budget
from reasoner.strategies.rules.terms import GRID, Scope, Term, call, color_term, item, literal


def backgrounds(analysis: Analysis) -> list[Term]:
    """Return terms for the plausible backgrounds, likeliest first."""
    by_count = call(most_common_color, GRID, cost=0)
    return [by_count if color is None else literal(color) for color in analysis.backgrounds]


@dataclass(frozen=True)
class Extra:
    """A grid or a color that comes with each input: its variable, and its value for each."""

    variable: Term
    values: tuple[Grid, ...] | tuple[int, ...]

    @property
    def is_color(self) -> bool:
        """Whether the values are colors, not grids."""
        return isinstance(self.values[0], int)


class Examples:
    """A puzzle's inputs under one reading of the background. Training inputs come first."""

    def __init__(
        self, puzzle: Puzzle, background: Term, budget: Budget, extras: Sequence[Extra] = ()
    ) -> None:
        self.puzzle, self.background, self.budget = puzzle, background, budget
        self.scopes = [Scope(grid) for grid in puzzle.inputs]
        self.extras = extras
        for extra in extras:
            for scope, value in zip(self.scopes, extra.values, strict=True):
                scope.bind(extra.variable, value)
        self.pair_count = len(puzzle.train)
        self.area = sum(len(grid) * len(grid[0]) for grid in puzzle.inputs)

    def values(self, term: Term) -> list[Any] | None:
        """Return the term's value for each input, or `None` if it lacks one for any."""
        values = [scope[term] for scope in self.scopes]
        return None if None in values else values

    def shared_values(self, term: Term) -> tuple[Any, ...] | None:
        """Return the same from the puzzle's analysis, which other strategies may have asked."""
        values = analysis_of(self.puzzle).values(term.node)
        values = values and tuple(map(frozen, values))
        for scope, value in zip(self.scopes, values or (), strict=False):
            scope.bind(term, value)
        return values

    @cached_property
    def shared_colors(self) -> list[Color]:
        """The foreground colors of most training inputs and of some test input."""
        palettes = [palette(scope[GRID]) - {scope[self.background]} for scope in self.scopes]
        train, tests = palettes[: self.pair_count], palettes[self.pair_count :]
        return [
            color
            for color in COLORS
            if 2 * sum(color in each for each in train) > len(train)
            and (not tests or any(color in each for each in tests))
        ]

    @cached_property
    def color_roles(self) -> list[Term]:
        """Terms for colors that differ from input to input, such as the rarest."""
        self.budget.spend(100 + self.area // 2)
        roles: dict[tuple[int, ...], Term] = {}
        for role in self._candidate_roles():
            colors = self.values(role)
            if colors and len(set(colors)) > 1 and colors != self.values(self.background):
                roles.setdefault(tuple(colors), role)
        return list(roles.values())

    def _candidate_roles(self) -> Iterator[Term]:
        """Yield the roles, but for ranks that a tie leaves to chance in most training inputs."""
        ranking = call(ranked_colors, GRID, self.background)
        ranks = {
            0: call(main_color, GRID, self.background, cost=1.5),
            -1: item(ranking, -1, cost=0.5),
            1: item(ranking, 1, cost=1.5),
        }
        tallies = [
            [color_count(scope[GRID], color) for color in scope[ranking]]
            for scope in self.scopes[: self.pair_count]
        ]
        for rank, role in ranks.items():
            ties = sum(len(counts) > 1 and counts.count(counts[rank]) > 1 for counts in tallies)
            if 2 * ties < len(tallies):
                yield role
        yield from (extra.variable for extra in self.extras if extra.is_color)
        yield call(most_common_color, GRID, cost=1.5)
        yield call(color_at_location, GRID, (0, 0), cost=2.5)


class AlignedExamples(Examples):
    """Examples whose outputs have the shapes of their inputs, as sets on a bitboard.

    Each run of `views` training grids shows one pair, and counts as one piece of evidence.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        background: Term,
        budget: Budget,
        extras: Sequence[Extra] = (),
        views: int = 1,
    ) -> None:
        super().__init__(puzzle, background, budget, extras)
        self.board = GridStack([(len(grid), len(grid[0])) for grid in puzzle.inputs])
        starts = range(0, self.pair_count, views)
        self.pairs = [union(self.board.areas[start : start + views]) for start in starts]
        self.views = [union(self.board.areas[view::views]) for view in range(views) if views > 1]
        self.tests = self.board.areas[self.pair_count :]
        self.train = union(self.pairs)
        self.given = self.board.colors(puzzle.inputs)
        self.goal = self.board.colors([pair.output for pair in puzzle.train])
        self.given_planes = [packed(self.given == color) for color in COLORS]
        self.goal_planes = [packed(self.goal == color) for color in COLORS]
        self.changed = packed(self.given != self.goal) & self.train
        self.blank = self.having(background, self.given_planes)
        self.blank_cells = call(of_color, GRID, background)
        self.stays_blank = self.blank & self.train & ~self.changed
        self.pace = 1 + self.board.size / 4000
        """How much longer than on a tiny board an operation on sets takes."""
        self._footprints: dict[tuple[int, Patch], int] = {}
        budget.spend(300 + self.area // 4)

    @cached_property
    def paints(self) -> list[Term]:
        """The colors that changed cells take: the background, then constants, then roles."""
        constants = [color_term(color) for color in COLORS]
        useful: dict[int, Term] = {}
        for color in (self.background.costing(0.5), *constants, *self.color_roles):
            if (cells := self.having(color, self.goal_planes)) & self.changed:
                useful.setdefault(cells, color)
        return list(useful.values())

    def support(self, cells: int) -> int:
        """Return how many training pairs hold some of these cells."""
        return sum(1 for pair in self.pairs if pair & cells)

    def having(self, color: Term, planes: Sequence[int]) -> int:
        """Return the cells that the planes give the color, which may differ between grids."""
        areas = zip(self.scopes, self.board.areas, strict=True)
        return union(planes[scope[color]] & area for scope, area in areas)

    def cells(self, patch: Term) -> int:
        """Return the cells of a patch in every grid; none if it has no value for some grid."""
        patches = self.values(patch) or []
        self.budget.spend(30 + self.area // 8 + sum(map(len, patches)) // 2)
        return union(self.footprint(number, each) for number, each in enumerate(patches))

    def footprint(self, number: int, patch: Patch) -> int:
        """Return the cells of a patch on one grid."""
        cells = self._footprints.get((number, patch))
        if cells is None:
            self.budget.spend(2 + len(patch) // 2)
            cells = self._footprints[number, patch] = self.board.bits(number, to_indices(patch))
        return cells
