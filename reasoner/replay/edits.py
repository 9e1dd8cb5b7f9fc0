"""The variants one edit away from another, the likeliest first.

An edit's bits say how seldom its kind has helped. They order the edits, and add to the length of
any program that comes of one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2
from typing import Any

from dsl.color import Color
from reasoner.replay.frames import FRAMES
from reasoner.replay.grafts import Graft, Splice
from reasoner.replay.kinds import Kind, kinds_by_line
from reasoner.replay.lines import names_in
from reasoner.replay.sketches import sketch_of
from reasoner.replay.stock import Stock
from reasoner.replay.variants import Variant

SKIP_BITS = 2.0
COLOR_BITS, WORD_BITS, CALL_BITS = 3.0, 3.5, 4.2
FRAME_BITS = 5.2
DRAFT_BITS, STEP_BITS, PART_BITS, CHUNK_BITS, STAGE_BITS = 2.5, 2.5, 3.0, 3.5, 3.5
"""For the first of a ranked list. Each doubling of the place adds a bit."""

LONGEST_LIST = 8

_Edit = tuple[float, Mapping[str, Any]]
"""Its bits, and the fields of the variant that it changes."""


def neighbors(
    variant: Variant, stock: Stock, drafts: Sequence[Graft], aligned: bool
) -> Iterator[Variant]:
    """Yield the edited variants. `drafts` are the best grids so far; `aligned`: sizes are kept."""
    edits = [
        *_refillings(variant),
        *_splicings(variant, stock),
        *_stagings(variant, stock, drafts),
        *_framings(variant, aligned),
    ]
    for bits, changes in sorted(edits, key=lambda edit: edit[0]):
        yield replace(variant, edit_bits=variant.edit_bits + bits, **changes)


def _refillings(variant: Variant) -> Iterator[_Edit]:
    for hole, text in sketch_of(variant.lead.program).choices(variant.palette):
        if variant.filling.get(hole) != text:
            is_color = hole in Color.__members__
            bits = COLOR_BITS if is_color else CALL_BITS if "(" in text else WORD_BITS
            yield bits, {"filling": {**variant.filling, hole: text}}


def _splicings(variant: Variant, stock: Stock) -> Iterator[_Edit]:
    """Yield each line skipped, replaced by a part, or followed by a step or a chunk."""

    def splice(at: int, graft: Graft, replaces: bool) -> Mapping[str, Any]:
        return {"splices": (*variant.splices, Splice(at, graft, replaces))}

    lines = sketch_of(variant.lead.program).filled(variant.filling)
    held = {"I": Kind.GRID}
    for at, kind in kinds_by_line(variant.lead.program, variant.lead.pair.input).items():
        target, _, expression = lines[at].text.partition(" = ")
        for bits, step in _priced(stock.steps[kind], STEP_BITS):
            yield bits, splice(at, step, False)
        if at == len(lines) - 1:
            for bits, chunk in _priced(stock.chunks, CHUNK_BITS):
                yield bits, splice(at, chunk, False)
            continue
        for bits, part in _priced(stock.parts[kind], PART_BITS):
            yield bits, splice(at, part, True)
        for name in names_in(expression):
            if held.get(name) is kind:
                yield SKIP_BITS, splice(at, Graft.of(name), True)
        held[target] = kind


def _stagings(variant: Variant, stock: Stock, drafts: Sequence[Graft]) -> Iterator[_Edit]:
    """Yield the variant run on what other leads make of the input."""
    if not variant.stage:
        for grafts, first in ((drafts, DRAFT_BITS), (stock.parts[Kind.GRID], STAGE_BITS)):
            yield from ((bits, {"stage": graft}) for bits, graft in _priced(grafts, first))


def _framings(variant: Variant, aligned: bool) -> Iterator[_Edit]:
    for frame in () if variant.frame else FRAMES:
        if not (frame.shrinks and aligned):
            yield FRAME_BITS, {"frame": frame}


def _priced(grafts: Sequence[Graft], first: float) -> Iterator[tuple[float, Graft]]:
    return ((first + log2(place), one) for place, one in enumerate(grafts[:LONGEST_LIST], start=1))
