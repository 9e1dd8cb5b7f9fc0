"""What replay offers the search."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from dsl.programs import Program
from dsl.types import Grid
from reasoner.replay.finds import Find

SOLVER = "replay"

LEAD_BITS = 14.0
"""What a whole lead costs before its rank and its edits: about a short program of the search's."""


@dataclass(frozen=True)
class Replayed:
    """A program that seems to reproduce the pairs, its length, and the tasks it borrows from."""

    program: Program
    bits: float
    sources: tuple[str, ...]
    outputs: tuple[Grid | None, ...] | None = None
    """For a program that must not run in this process: its answers, from the sandbox."""

    @classmethod
    def using(cls, finds: Collection[Find], program: Program, bits: float) -> Self:
        """Return the record of a program that is `bits` long, besides the finds that it calls."""
        sources = dict.fromkeys(source for find in finds for source in find.variant.sources)
        return cls(program, bits + sum(find.bits for find in finds), tuple(sources))
