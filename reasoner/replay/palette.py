"""Which colors of a new puzzle could play the parts that colors played in a stored task."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

from dsl.color import COLORS, Color
from dsl.extensions.colors import ranked_colors
from dsl.task import Pair, Puzzle

MAX_COLORS = 5
MAX_CAST = 3
"""How many of a program's colors are tried in every combination."""

RAREST = "least_common_color(I)"
BY_RANK = {-1: RAREST, 1: "ranked_colors(I)[1]", 2: "ranked_colors(I)[2]"}

RENAMING = 0.2
"""How much it counts against a cast, on the scale of rarity, that a color changes its name."""


class Palette:
    """A puzzle's colors by role. Each is source text: a name, or a call that reads the input."""

    def __init__(self, puzzle: Puzzle) -> None:
        rankings = [ranked_colors(grid) for grid in puzzle.inputs]
        shared = [color for color in rankings[0] if all(color in each for each in rankings)]
        shared.sort(key=lambda color: sum(each.index(color) for each in rankings))
        grounds = tuple(each[0] for each in rankings)
        ground = max(grounds, key=grounds.count)
        self.background = "most_common_color(I)"
        if ground in shared and 2 * grounds.count(ground) > len(grounds):
            self.background, grounds = Color(ground).name, (ground,) * len(grounds)

        readings = {grounds: self.background}
        for color in shared[:MAX_COLORS]:
            readings.setdefault((color,) * len(rankings), Color(color).name)
        for rank, call in BY_RANK.items():
            if all(len(each) > abs(rank) for each in rankings):
                readings.setdefault(tuple(each[rank] for each in rankings), call)
        self._rarities = {
            text: fmean(map(_rarity, colors, rankings)) for colors, text in readings.items()
        }
        self.figures = tuple(readings.values())[1:]
        """The colors that every input shows on its background."""

        added = [_added(pair) for pair in puzzle.train]
        self.inks = tuple(color.name for color in COLORS if all(color in each for each in added))
        """The colors that every output gains."""
        options = (*self.figures, *self.inks[:MAX_COLORS], self.background, RAREST)
        self.everything = tuple(dict.fromkeys(options))

    def casts(self, colors: Sequence[Color], stored: Pair) -> list[Mapping[str, str]]:
        """Return ways to replace a program's colors, the likeliest first.

        Its background becomes this one, the colors that it drew in become inks, and the colors
        that it looked for become distinct figures, best of all those that are about as rare.
        """
        ranking = ranked_colors(stored.input)
        drawn = [color.name for color in colors if color not in ranking]
        fixed = dict(zip(drawn, self.inks, strict=False))
        fixed[Color(ranking[0]).name] = self.background
        sought = {c.name: _rarity(c, ranking) for c in colors if c in ranking[1:]}
        names = list(sought)[: min(MAX_CAST, len(self._rarities))]

        def misfit(name: str, text: str) -> float:
            return abs(sought[name] - self._rarities[text]) + RENAMING * (name != text)

        orders = sorted(
            permutations(self._rarities, len(names)),
            key=lambda order: round(sum(map(misfit, names, order)), 6),
        )
        return [fixed | dict(zip(names, order, strict=True)) for order in orders]


def _rarity(color: int, ranking: Sequence[int]) -> float:
    """Return -1 for the commonest color, and from 0 for the next to 1 for the rarest."""
    rank, figures = ranking.index(color), len(ranking) - 1
    return -1 if rank == 0 else 0.5 if figures == 1 else (rank - 1) / (figures - 1)


def _added(pair: Pair) -> set[int]:
    """Return the colors that cover more of the output than of the input."""
    before, after = (b"".join(map(bytes, grid)) for grid in (pair.input, pair.output))
    return {color for color in set(after) if after.count(color) > before.count(color)}
