"""The engine: grow a bank for a puzzle, and assemble the outputs from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from dsl.extensions.panels import summarize_panels
from dsl.geometry.panels import find_separator
from dsl.primitives.patches import get_shape
from dsl.task import Pair, Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.search.engine.bank import Bank, Seed
from reasoner.search.engine.costs import operator_costs
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.layers import Assembler, Assembly, targets_of
from reasoner.search.engine.mosaic import mosaics
from reasoner.search.engine.sizes import predict_sizes

MEASURING_COST = 8
"""How far the bank that predicts sizes is grown."""

GROWTH_SHARE = 0.7
"""The part of a budget that goes to growing the bank. Assembly takes the rest."""

WORK_PER_NODE = 5
MAX_NODES = 900_000


@dataclass(frozen=True)
class Harvest:
    """What an engine can assemble."""

    exact: list[Assembly]
    """Those that reproduce the training outputs, cheapest first."""
    steps: list[Assembly]
    """Others worth searching on from, most promising first."""


class Engine:
    """A search that can be taken up again with more budget.

    `puzzle` holds the grids that the expression `stage` makes of the real inputs. `seeds` are
    further values to build on, `favored` DSL functions come a step earlier, and `work` is the
    most that will ever be spent here.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        work: int,
        stage: str = "I",
        seeds: Sequence[Seed] = (),
        favored: frozenset[str] = frozenset(),
    ) -> None:
        self._puzzle = puzzle
        self._outputs = [pair.output for pair in puzzle.train]
        self._same_size = keeps_shape(puzzle)
        self._seeds = [Seed(stage, Kind.GRID, 0, puzzle.inputs), *seeds]
        self._costs = operator_costs(puzzle, self._same_size, favored)
        self._capacity = min(MAX_NODES, 1000 + work // WORK_PER_NODE)
        self._targets = targets_of(self._outputs)
        self._bank: Bank | None = None

    def advance(self, budget: Budget) -> Harvest:
        """Search on, and return what the whole bank now gives."""
        bank = self._bank = self._bank or self._new_bank(budget)
        with budget.part(GROWTH_SHARE * budget.left) as growing:
            bank.grow(growing)
        assembler = Assembler(bank, self._targets, budget)
        exact, partial = assembler.assemblies()
        bases = assembler.stages()
        if not self._same_size:
            exact += mosaics(bank, self._outputs)
            budget.spend(1500)
        steps = partial[:2] + bases[:1] if self._same_size else bases[:3] + partial[:1] + bases[3:]
        return Harvest(sorted(exact, key=lambda assembly: assembly.cost), steps)

    def _new_bank(self, budget: Budget) -> Bank:
        stage, grids = self._seeds[0].expression, self._puzzle.inputs
        budget.spend(1500 + sum(height * width for height, width in map(get_shape, grids)) // 2)
        seeds = [*self._seeds, *_panel_seeds(stage, grids, summarized=not self._same_size)]
        if self._same_size:
            seeds.append(Seed(f"get_shape({stage})", Kind.SIZE, 0, tuple(map(get_shape, grids))))
        else:
            gauge = Bank(seeds, self._costs, 2000)
            with budget.part(0.3 * budget.left) as measuring:
                gauge.grow(measuring, MEASURING_COST)
            budget.spend(3000)
            if gauge.level:
                seeds += predict_sizes(gauge, [get_shape(grid) for grid in self._outputs])
        return Bank(seeds, self._costs, self._capacity)


@cache
def warm_up() -> None:
    """Compile the engine, or load it from the cache on disk, so that no search's clock pays."""
    pair = Pair(((0, 1),), ((1, 2),))
    Engine(Puzzle((pair,), ()), 10_000).advance(Budget(10_000))


def _panel_seeds(stage: str, grids: Sequence[Grid], summarized: bool) -> Iterator[Seed]:
    """Yield the color of the lines that divide every grid, and maybe a cell for each panel."""
    colors = tuple(map(find_separator, grids))
    if None not in colors:
        yield Seed(f"separator_color({stage})", Kind.COLOR, 3, colors)
        if summarized:
            summaries = tuple(map(summarize_panels, grids, colors))
            yield Seed(f"summarize_panels({stage})", Kind.GRID, 4, summaries)
