"""Variants: a lead with its holes refilled, and the variants one edit away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log2

from reasoner.hints import Hint
from reasoner.replay.frames import FRAMES, Frame
from reasoner.replay.lines import Line
from reasoner.replay.palette import Palette
from reasoner.replay.sketches import Filling, sketch_of

CASTS = 3
EDIT_BITS = 4.0


@dataclass(frozen=True)
class Variant:
    """A lead, its place among the leads, and how it has been changed."""

    rank: int
    lead: Hint
    palette: Palette
    filling: Filling
    frame: Frame | None = None
    edits: int = 0

    @property
    def bits(self) -> float:
        """What it takes to name the lead and the edits."""
        return log2(1 + self.rank) + EDIT_BITS * self.edits

    def lines(self) -> tuple[Line, ...]:
        """Return its statements."""
        lines = sketch_of(self.lead.program).filled(self.filling)
        return self.frame.around(lines, self.palette.background) if self.frame else lines

    def neighbors(self, aligned: bool) -> Iterator["Variant"]:
        """Yield it with one hole refilled, then in each frame. `aligned`: sizes do not change."""
        for filling in sketch_of(self.lead.program).neighbors(self.filling, self.palette):
            yield replace(self, filling=filling, edits=self.edits + 1)
        for frame in () if self.frame else FRAMES:
            if not (frame.shrinks and aligned):
                yield replace(self, frame=frame, edits=self.edits + 1)


def openings(rank: int, lead: Hint, palette: Palette) -> list[Variant]:
    """Return a lead with its colors cast in the few likeliest ways."""
    casts = palette.casts(sketch_of(lead.program).colors, lead.pair)[:CASTS]
    return [Variant(rank, lead, palette, cast) for cast in casts]
