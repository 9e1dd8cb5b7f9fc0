"""Which colors of a new puzzle could play the parts that colors played in a stored task."""

from collections.abc import Mapping, Sequence
from itertools import product

from dsl.color import COLORS, Color
from dsl.extensions.colors import ranked_colors
from dsl.task import Pair, Puzzle

MAX_COLORS = 5
MAX_CAST = 3
"""How many of a program's colors are tried in every combination."""


class Palette:
    """A puzzle's colors by role. Each is source text: a name, or a call that reads the input."""

    def __init__(self, puzzle: Puzzle) -> None:
        rankings = [ranked_colors(grid) for grid in puzzle.inputs]
        shared = [color for color in rankings[0] if all(color in each for each in rankings)]
        shared.sort(key=lambda color: sum(each.index(color) for each in rankings))
        grounds = [each[0] for each in rankings]
        ground = max(grounds, key=grounds.count)
        steady = ground in shared and 2 * grounds.count(ground) > len(grounds)
        self.background = Color(ground).name if steady else "most_common_color(I)"

        readings: dict[tuple[int, ...], str] = {
            (ground,) * len(grounds) if steady else tuple(grounds): self.background
        }
        for color in shared[:MAX_COLORS]:
            readings.setdefault((color,) * len(rankings), Color(color).name)
        for rank, call in ((-1, "least_common_color(I)"), *_RANKS):
            if all(len(each) > abs(rank) for each in rankings):
                readings.setdefault(tuple(each[rank] for each in rankings), call)
        self.figures = tuple(readings.values())[1:]
        """The colors that every input shows on its background."""

        added = [_added(pair) for pair in puzzle.train]
        always = [color.name for color in COLORS if all(color in each for each in added)]
        self.inks = tuple(always[:MAX_COLORS])
        """The colors that every output gains."""
        options = (*self.figures, *self.inks, self.background, "least_common_color(I)")
        self.everything = tuple(dict.fromkeys(options))

    def casts(self, colors: Sequence[Color], stored: Pair) -> list[Mapping[str, str]]:
        """Return ways to replace a program's colors, the likeliest first.

        Its background becomes this one, the colors that it drew in become inks, and the colors
        that it looked for become distinct figures, best of all those of the same frequency rank.
        """
        ground, *shown = ranked_colors(stored.input)
        sought = [color.name for color in map(Color, shown) if color in colors]
        drawn = [color.name for color in colors if color != ground and color not in shown]
        fixed = {Color(ground).name: self.background, **dict(zip(drawn, self.inks, strict=False))}
        figures, sought = (*self.figures, self.background), sought[:MAX_CAST]
        orders = [
            order
            for order in product(range(len(figures)), repeat=len(sought))
            if len(set(order)) == len(order)
        ]
        orders.sort(key=lambda order: sum(abs(at - rank) for rank, at in enumerate(order)))
        return [
            fixed | {name: figures[at] for name, at in zip(sought, order, strict=True)}
            for order in orders
        ]


_RANKS = ((1, "ranked_colors(I)[1]"), (2, "ranked_colors(I)[2]"))


def _added(pair: Pair) -> set[int]:
    """Return the colors that cover more of the output than of the input."""
    before, after = (b"".join(map(bytes, grid)) for grid in (pair.input, pair.output))
    return {color for color in set(after) if after.count(color) > before.count(color)}
