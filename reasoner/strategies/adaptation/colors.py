"""Which colors of a new puzzle could play the roles that colors played in a stored task."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

from dsl import ir
from dsl.color import COLORS, Color
from dsl.extensions.colors import ranked_colors
from dsl.task import Pair
from reasoner.analysis import Analysis

MAX_COLORS = 5
MAX_ASSIGNED = 3
"""How many of a program's colors are tried in every combination."""

HOLES = {color: f"__{color.name}__" for color in COLORS}
"""What stands for each color in a sketch. No program can spell these."""

RAREST = ir.parse_expression("least_common_color(I)")
BY_RANK = {-1: RAREST, **{n: ir.expression("ranked_colors(I)[n]", n=n) for n in (1, 2)}}

RENAMING = 0.2
"""What it costs an assignment, on the scale of rarity, that a color changes its name."""


class ColorRoles:
    """A puzzle's colors by role. Each is an expression: a name, or a call that reads the input."""

    def __init__(self, analysis: Analysis) -> None:
        rankings, grounds = analysis.rankings, analysis.commonest
        self.background = ir.parse_expression("most_common_color(I)")
        if (ground := analysis.backgrounds[0]) is not None:
            self.background, grounds = ir.literal(ground), (ground,) * len(grounds)

        readings = {grounds: self.background}
        shared = sorted(analysis.shared_colors, key=lambda c: sum(r.index(c) for r in rankings))
        for color in shared[:MAX_COLORS]:
            readings.setdefault((color,) * len(rankings), ir.literal(color))
        for rank, call in BY_RANK.items():
            if all(len(each) > abs(rank) for each in rankings):
                readings.setdefault(tuple(each[rank] for each in rankings), call)
        self._rarities = {
            node: fmean(map(_rarity, colors, rankings)) for colors, node in readings.items()
        }
        self.figures = tuple(readings.values())[1:]
        """The colors that every input shows on its background."""

        added = [_added(pair) for pair in analysis.puzzle.train]
        self.inks = tuple(ir.literal(c) for c in COLORS if all(c in each for each in added))
        """The colors that every output gains."""
        options = (*self.figures, *self.inks[:MAX_COLORS], self.background, RAREST)
        self.everything = tuple(dict.fromkeys(options))

    def assignments(self, colors: Sequence[Color], stored: Pair) -> list[Mapping[str, ir.Node]]:
        """Return ways to fill the holes of a program's colors, the likeliest first.

        Its background becomes this one, the colors that it drew in become inks, and the colors
        that it looked for become distinct figures, best of all those that are about as rare.
        """
        ranking = ranked_colors(stored.input)
        drawn = [HOLES[color] for color in colors if color not in ranking]
        fixed = dict(zip(drawn, self.inks, strict=False))
        fixed[HOLES[Color(ranking[0])]] = self.background
        sought = {c: _rarity(c, ranking) for c in colors if c in ranking[1:]}
        names = list(sought)[: min(MAX_ASSIGNED, len(self._rarities))]

        def misfit(color: Color, node: ir.Node) -> float:
            return abs(sought[color] - self._rarities[node]) + RENAMING * (
                node is not ir.literal(color)
            )

        orders = sorted(
            permutations(self._rarities, len(names)),
            key=lambda order: round(sum(map(misfit, names, order)), 6),
        )
        return [
            fixed | dict(zip(map(HOLES.__getitem__, names), order, strict=True)) for order in orders
        ]


def _rarity(color: int, ranking: Sequence[int]) -> float:
    """Return -1 for the commonest color, and from 0 for the next to 1 for the rarest."""
    rank, figures = ranking.index(color), len(ranking) - 1
    return -1 if rank == 0 else 0.5 if figures == 1 else (rank - 1) / (figures - 1)


def _added(pair: Pair) -> set[int]:
    """Return the colors that cover more of the output than of the input."""
    before, after = (b"".join(map(bytes, grid)) for grid in (pair.input, pair.output))
    return {color for color in set(after) if after.count(color) > before.count(color)}
