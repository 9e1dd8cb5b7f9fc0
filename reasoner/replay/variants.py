"""Variants: a lead with its holes refilled, and with lines from other leads set into it."""

from dataclasses import dataclass
from functools import cached_property
from math import log2

from reasoner.hints import Hint
from reasoner.replay.frames import Frame
from reasoner.replay.grafts import Graft, Splice, grafted
from reasoner.replay.lines import Line
from reasoner.replay.palette import Palette
from reasoner.replay.sketches import Filling, sketch_of

CASTS = 3


@dataclass(frozen=True)
class Variant:
    """A lead, its place among the leads, and how it has been changed."""

    rank: int
    lead: Hint
    palette: Palette
    filling: Filling
    splices: tuple[Splice, ...] = ()
    stage: Graft | None = None
    """What it runs on, if not the input."""
    frame: Frame | None = None
    edit_bits: float = 0.0
    """What it takes to name its edits."""

    @property
    def bits(self) -> float:
        """What it takes to name the lead and the edits."""
        return log2(1 + self.rank) + self.edit_bits

    @property
    def sources(self) -> tuple[str, ...]:
        """The stored tasks whose code it holds."""
        grafts = (self.stage, *(splice.graft for splice in self.splices))
        owed = (source for graft in grafts if graft for source in graft.sources)
        return tuple(dict.fromkeys((self.lead.source, *owed)))

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Its statements."""
        filled = sketch_of(self.lead.program).filled(self.filling)
        lines = grafted(filled, self.splices, self.stage)
        return self.frame.around(lines, self.palette.background) if self.frame else lines


def openings(rank: int, lead: Hint, palette: Palette) -> list[Variant]:
    """Return a lead with its colors cast in the few likeliest ways."""
    casts = palette.casts(sketch_of(lead.program).colors, lead.pair)[:CASTS]
    return [Variant(rank, lead, palette, cast) for cast in casts]
