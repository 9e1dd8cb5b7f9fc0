"""A puzzle's backgrounds, colors, output size, objects, panels and symmetry."""

from functools import cached_property, lru_cache
from math import inf, log2
from typing import Any

from dsl.color import COLORS, Color
from dsl.extensions.colors import ranked_colors
from dsl.extensions.selection import box_area
from dsl.geometry.components import background_of
from dsl.geometry.panels import find_separator
from dsl.ir import INPUT, Node
from dsl.primitives.patches import get_shape
from dsl.task import Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.analysis.grids import GridAnalysis, PairAnalysis
from reasoner.analysis.invariants import Invariants
from reasoner.analysis.sizes import size_rules
from reasoner.analysis.symmetry import Occlusion, occlusions
from reasoner.interpreter import evaluate


class Analysis:
    """Facts about one puzzle, each worked out when first asked for. Training inputs come first."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.inputs = puzzle, puzzle.inputs
        self.outputs = tuple(pair.output for pair in puzzle.train)
        self.keeps_shape = keeps_shape(puzzle)
        self.cells = sum(map(box_area, self.inputs))
        self._values: dict[Node, tuple[Any, ...] | None] = {}

    def values(self, expression: Node) -> tuple[Any, ...] | None:
        """Return an expression's value on each input, or `None` if it fails on any."""
        if expression not in self._values:
            self._values[expression] = evaluate(expression, self.inputs)
        return self._values[expression]

    @cached_property
    def rankings(self) -> tuple[tuple[Color, ...], ...]:
        """Each input's colors, the commonest first."""
        return tuple(tuple(map(Color, ranked_colors(grid))) for grid in self.inputs)

    @cached_property
    def shared_colors(self) -> tuple[Color, ...]:
        """The colors that every input has."""
        return tuple(color for color in COLORS if all(color in own for own in self.rankings))

    @cached_property
    def commonest(self) -> tuple[Color, ...]:
        """Each input's commonest color."""
        return tuple(ranking[0] for ranking in self.rankings)

    @cached_property
    def backgrounds(self) -> tuple[Color | None, ...]:
        """The plausible backgrounds, likeliest first. `None` is each grid's commonest color."""
        usual = max(sorted(self.commonest), key=self.commonest.count)
        if len(set(self.commonest)) == 1:
            return (usual,)
        fixed = Color.BLACK if Color.BLACK in self.shared_colors else usual
        if fixed not in self.shared_colors:
            return (None,)
        return (fixed, None) if fixed in self.commonest else (None, fixed)

    @cached_property
    def canvas_color(self) -> Color | None:
        """The one color that the outputs paint over, if every input has it."""
        if not self.keeps_shape:
            return None
        lost = {int(color) for one in self.pairs for color in one.before.cells[one.changed]}
        return Color(lost.pop()) if len(lost) == 1 and lost <= set(self.shared_colors) else None

    @cached_property
    def pairs(self) -> tuple[PairAnalysis, ...]:
        """The training pairs, on the likeliest background."""
        return tuple(map(self.pair, self.inputs, self.outputs))

    def pair(self, given: Grid, output: Grid) -> PairAnalysis:
        """Return the analysis of an input with an output for it."""
        ground = background_of(given, self.backgrounds[0])
        return PairAnalysis(GridAnalysis(given, ground), GridAnalysis(output, ground))

    @cached_property
    def invariants(self) -> Invariants:
        """What the training pairs have in common."""
        return Invariants(self.pairs)

    @cached_property
    def output_bits(self) -> float:
        """About how long it takes to spell out the training outputs, given their inputs.

        A program longer than that may fit by storing them.
        """
        per_cell = log2(max(2, len(frozenset().union(*(pair.after.colors for pair in self.pairs)))))

        def bits(pair: PairAnalysis) -> float:
            area = pair.after.cells.size
            edits = pair.changed.sum() * (per_cell + log2(area)) if pair.in_place else inf
            return 1 + min(area * per_cell, edits)

        return sum(map(bits, self.pairs))

    @cached_property
    def separators(self) -> tuple[int | None, ...]:
        """The color of the lines that cut each input into panels, where there are any."""
        return tuple(map(find_separator, self.inputs))

    @cached_property
    def occlusions(self) -> tuple[Occlusion, ...]:
        """The readings of the puzzle as a symmetric picture with some cells hidden."""
        return tuple(occlusions(self.puzzle))

    def output_sizes(self, source: Node = INPUT) -> list[Node]:
        """Return expressions for the output's size: fixed, or from the size of a source grid."""
        grids = self.values(source)
        if grids is None:
            return []
        return size_rules(source, list(map(get_shape, grids)), list(map(get_shape, self.outputs)))


@lru_cache(maxsize=8)
def analysis_of(puzzle: Puzzle) -> Analysis:
    """Return the analysis of a puzzle, shared with whoever asked for it lately."""
    return Analysis(puzzle)
