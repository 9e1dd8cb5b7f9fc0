"""What becomes of the input's one-colored parts, when a pair keeps its shape."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from dsl.scenes import SceneObject
from mining.retrieval.features.arrays import share
from mining.retrieval.features.scenes import at_edge
from reasoner.analysis.grids import PairAnalysis


class Move(NamedTuple):
    """A part that left its place, and its nearest new likeness."""

    before: SceneObject
    after: SceneObject

    @property
    def vector(self) -> tuple[int, int]:
        """How far it went, down and right."""
        return self.after.box.top - self.before.box.top, self.after.box.left - self.before.box.left


def outline(part: SceneObject) -> frozenset[tuple[int, int]]:
    """Return a part's shape as it is turned, without its place."""
    return frozenset((row - part.box.top, column - part.box.left) for row, column in part.indices)


@lru_cache(maxsize=1)
def _moves(pair: PairAnalysis) -> list[Move]:
    old, new = ({part.cells for part in grid.parts} for grid in (pair.before, pair.after))
    arrivals = defaultdict(list)
    for part in pair.after.parts:
        if part.cells not in old:
            arrivals[part.canonical_shape, part.colors].append(part)

    def length(move: Move) -> tuple[bool, int]:
        return all(move.vector), sum(map(abs, move.vector))

    return [
        min((Move(part, later) for later in likenesses), key=length)
        for part in pair.before.parts
        if part.cells not in new
        and (likenesses := arrivals.get((part.canonical_shape, part.colors)))
    ]


@lru_cache(maxsize=1)
def _fates(pair: PairAnalysis) -> list[tuple[SceneObject, int]]:
    """Return each part whose cells end in one color, with that color."""
    grid = pair.after.grid
    ends = ((part, {grid[row][col] for row, col in part.indices}) for part in pair.before.parts)
    return [(part, colors.pop()) for part, colors in ends if len(colors) == 1]


def _decides(pair: PairAnalysis, key: Callable[[SceneObject], Hashable]) -> bool:
    """Return whether a key tells what color a part ends in, where its own color does not."""
    fates = _fates(pair)

    def is_function_of(cause: Callable[[SceneObject], Hashable]) -> bool:
        cases = {(cause(part), color) for part, color in fates}
        return len(cases) == len(dict(cases)) < len(fates)

    by_color = is_function_of(lambda part: part.colors)
    return not by_color and is_function_of(lambda part: (part.colors, key(part)))


def _colors_diverge(pair: PairAnalysis) -> bool:
    changes = {(part.colors, color) for part, color in _fates(pair) if color not in part.colors}
    return len(changes) > len(dict(changes))


PART_FEATURES: Mapping[str, Callable[[PairAnalysis], float]] = {
    "parts move along rows or columns": lambda e: share(0 in move.vector for move in _moves(e)),
    "parts move at a slant": lambda e: share(all(move.vector) for move in _moves(e)),
    "parts move by one vector": lambda e: len({move.vector for move in _moves(e)}) == 1,
    "parts move to the edge": lambda e: share(
        at_edge(move.after, e.after) > at_edge(move.before, e.before) for move in _moves(e)
    ),
    "single cells move": lambda e: share(move.before.size == 1 for move in _moves(e)),
    "size decides a part's new color": lambda e: _decides(e, lambda part: part.size),
    "shape decides a part's new color": lambda e: _decides(e, lambda part: part.canonical_shape),
    "holes decide a part's new color": lambda e: _decides(e, lambda part: len(part.cavities)),
    "parts of one color get different colors": _colors_diverge,
    "parts vanish": lambda e: share(color == e.before.background for _, color in _fates(e)),
}
