"""Object selectors: which words choose which objects, across all grids of a puzzle at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TypeAlias

from dsl.color import as_color
from dsl.patterns.support.board import Board
from dsl.patterns.support.figure import Figure, Grouping, figures_of
from dsl.patterns.support.kinds import KINDS, Kind
from dsl.patterns.support.stage import Choice

Role: TypeAlias = tuple[int | Kind, Kind | None]
"""The `of` and `but` of a pick."""

CROWD = 60
"""Above this many objects in a grid, only the kinds that are quick to tell are tried."""

QUICK_KINDS: tuple[Kind, ...] = ("largest", "cells", "rarest color", "commonest color")
LANDMARKS: tuple[Kind, ...] = (
    "largest",
    "multicolor",
    "smallest",
    "cells",
    "lines",
    "hollow",
    "inside",
    "rarest color",
    "commonest color",
    "edge",
)
EXTREMES: tuple[Kind, ...] = ("largest", "smallest")


@dataclass(frozen=True)
class Selector:
    """A way to choose objects, and those it chooses: one bit each, through all grids in turn."""

    view: Grouping
    of: Choice
    but: Choice | None
    members: int

    @property
    def arguments(self) -> dict[str, object]:
        """The keywords that say so to a pattern."""
        return {"of": self.of, "but": self.but, "view": self.view}


class ObjectIndex:
    """The objects of every input in one view. The first `known` boards have outputs."""

    def __init__(self, boards: Sequence[Board], known: int, view: Grouping) -> None:
        self.view, self._boards = view, boards
        self.scenes = [figures_of(board, view) for board in boards]
        self.figures = [(at, figure) for at, scene in enumerate(self.scenes) for figure in scene]
        self.crowded = max(map(len, self.scenes)) > CROWD
        self._bits = {entry: bit for bit, entry in enumerate(self.figures)}
        ends = list(accumulate(map(len, self.scenes), initial=0))
        self._grids = [(1 << end) - (1 << start) for start, end in pairwise(ends)]
        self.training, self._known = (1 << ends[known]) - 1, known
        self.everything = Selector(view, "all", None, (1 << ends[-1]) - 1)

    @cached_property
    def words(self) -> dict[int | Kind, int]:
        """The members of each color and kind."""
        found: dict[int | Kind, int] = {}
        for (_, figure), bit in self._bits.items():
            for color in figure.colors:
                found[as_color(color)] = found.get(color, 0) | 1 << bit
        kinds = QUICK_KINDS if self.crowded or self.view == "cells" else list(KINDS)[1:]
        return found | {kind: self._narrowed(self.everything.members, kind) for kind in kinds}

    @cached_property
    def picks(self) -> list[list[Selector]]:
        """Groups of picks that choose alike in training, but not in the tests; plainest first."""
        groups: dict[int, dict[int, Selector]] = {}
        for pick in self._candidates():
            if pick.members & self.training:
                groups.setdefault(pick.members & self.training, {}).setdefault(pick.members, pick)
        return [sorted(group.values(), key=self._lapses) for group in groups.values()]

    def members(self, pick: Selector) -> Iterator[tuple[int, Figure]]:
        """Yield the training objects that a pick chooses, each with its pair's position."""
        chosen = pick.members & self.training
        return (entry for bit, entry in enumerate(self.figures) if chosen >> bit & 1)

    def landmarks(self, pick: Selector) -> list[Choice]:
        """Return the distinct plain choices that name something besides a pick in every grid."""
        found: dict[int, Choice] = {}
        for word in (*self.shared_colors, *LANDMARKS):
            members = self.words.get(word, 0)
            if all(members & grid & ~pick.members for grid in self._grids):
                found.setdefault(members, word)
        return [found[members] for members in sorted(found, key=lambda m: bool(m & pick.members))]

    @cached_property
    def shared_colors(self) -> list[int]:
        """The colors that some object has in every grid."""
        colors = (word for word in self.words if isinstance(word, int))
        return [color for color in colors if all(self.words[color] & grid for grid in self._grids)]

    def named(self, *roles: Role) -> list[Selector]:
        """Return the distinct picks, given as `(of, but)`, that choose something in every pair."""
        words = self.words | {"all": self.everything.members}
        found: dict[int, Selector] = {}
        for of, but in roles:
            members = words.get(of, 0) & ~(words.get(but, 0) if but else 0)
            if self.spread(members) == self._known:
                found.setdefault(members, Selector(self.view, of, but, members))
        return list(found.values())

    def spread(self, members: int) -> int:
        """Return how many training grids have one of these members."""
        return sum(bool(members & grid) for grid in self._grids[: self._known])

    def _lapses(self, pick: Selector) -> int:
        return sum(not pick.members & grid for grid in self._grids[self._known :])

    def _narrowed(self, members: int, kind: Kind) -> int:
        chosen = 0
        for at, scene in enumerate(self.scenes):
            whole = members == self.everything.members
            among = scene if whole else [f for f in scene if members >> self._bits[at, f] & 1]
            chosen += sum(1 << self._bits[at, figure] for figure in KINDS[kind](among))
        return chosen

    def _candidates(self) -> Iterator[Selector]:
        view, words, everything = self.view, self.words, self.everything.members
        yield self.everything
        yield from (Selector(view, word, None, members) for word, members in words.items())
        yield from (
            Selector(view, "all", word, everything & ~some)
            for word, some in words.items()
            if some & self.training
        )
        usual = [word for word, members in words.items() if self.spread(members) == self._known]
        for color in (word for word in usual if isinstance(word, int)):
            for kind in (word for word in words if isinstance(word, str)):
                if kind in EXTREMES:
                    yield Selector(view, (color, kind), None, self._narrowed(words[color], kind))
                elif kind in ("cells", "rectangles", "squares", "lines", "hollow", "edge"):
                    yield Selector(view, (color, kind), None, words[color] & words[kind])
                    yield Selector(view, color, kind, words[color] & ~words[kind])
