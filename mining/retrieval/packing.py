"""Fitting hints into a prompt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from mining.retrieval.features import cell_count
from reasoner.hints import Hint, Tactic, TacticHint

CHARACTERS_PER_TOKEN = 3
TOKENS_PER_CELL = 2
"""A digit and a space, which not every tokenizer merges."""

HEADING_TOKENS = 60
TACTICS_SHARE = 1 / 3
"""The most of a budget that lone tactics may take."""


def packed(hints: Iterable[Hint], count: int, tokens: int) -> tuple[Hint, ...]:
    """Return the first `count` hints that fit the budget, cut down where they must be."""
    chosen: list[Hint] = []
    for hint in hints if count else ():
        hint = _without_repeats(hint, chosen)
        if any(other.source == hint.source for other in chosen) or not (
            hint.program or hint.tactics
        ):
            continue
        # The best hint is worth more than an even share, but must leave room for others.
        share = tokens if len(chosen) == count - 1 else max(tokens * 2 // 3, tokens_of(_bare(hint)))
        fitting = (cut for cut in _ever_shorter(hint) if tokens_of(cut) <= min(share, tokens))
        # A program that is too long for a prompt leaves its author's words.
        alone = _ever_shorter(replace(hint, program=None, chunks=())) if hint.tactics else ()
        words = (cut for cut in alone if tokens_of(cut) <= tokens * 2 // 3)
        if cut := next(chain(fitting, words), None):
            chosen.append(cut)
            tokens -= tokens_of(cut)
        if len(chosen) == count:
            break
    return tuple(chosen)


def tokens_of(hint: Hint) -> int:
    """Return a generous estimate of the tokens that a hint takes in a prompt."""
    texts = (
        hint.program.source if hint.program else "",
        *hint.steps,
        *map(_text_of, hint.tactics),
        *(f"{chunk.goal}{chunk.source}" for chunk in hint.chunks),
    )
    return HEADING_TOKENS + TOKENS_PER_CELL * cell_count(hint.pair) + sum(map(_tokens_in, texts))


def packed_with_tactics(
    hints: Iterable[Hint], tactics: Sequence[TacticHint], count: int, tokens: int
) -> tuple[tuple[Hint, ...], tuple[TacticHint, ...]]:
    """Return the hints that fit, and the first lone tactics that fit and that they do not hold."""
    totals = accumulate(
        (_tokens_in(_text_of(one.tactic)) for one in tactics), initial=HEADING_TOKENS
    )
    affordable = [total for total in totals if total <= TACTICS_SHARE * tokens][1:]
    items = packed(hints, count, tokens - max(affordable, default=0))
    said = {tactic for hint in items for tactic in hint.tactics}
    return items, tuple(one for one in tactics[: len(affordable)] if one.tactic not in said)


def _text_of(tactic: Tactic) -> str:
    return " ".join((tactic.heading, tactic.description, tactic.use_when, *tactic.dsl_functions))


def _tokens_in(text: str) -> int:
    return len(text.encode()) // CHARACTERS_PER_TOKEN + 5


def _without_repeats(hint: Hint, earlier: list[Hint]) -> Hint:
    """Return the hint less the tactics already given, and the chunks whose names are taken."""
    said = {tactic for other in earlier for tactic in other.tactics}
    taken = {chunk.name for other in earlier for chunk in other.chunks}
    return replace(
        hint,
        tactics=tuple(tactic for tactic in hint.tactics if tactic not in said),
        chunks=tuple(chunk for chunk in hint.chunks if chunk.name not in taken),
        refactored_code="",
        calls=(),
    )


def _ever_shorter(hint: Hint) -> Iterator[Hint]:
    """Yield the hint, then drop its last tactic or chunk, whichever it has more of, then steps."""
    yield hint
    while len(hint.tactics) > (hint.program is None) or hint.chunks:
        if len(hint.tactics) > len(hint.chunks):
            hint = replace(hint, tactics=hint.tactics[:-1])
        else:
            hint = replace(hint, chunks=hint.chunks[:-1])
        yield hint
    if hint.program:
        yield _bare(hint)


def _bare(hint: Hint) -> Hint:
    return replace(hint, tactics=(), steps=(), chunks=())
