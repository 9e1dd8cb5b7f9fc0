"""From ranked sources to hints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import exp
from typing import TypeVar

from dsl.programs import Program, ProgramError
from mining.retrieval.ranking import ScoredSource
from mining.retrieval.repository import Advice, HintRecord
from mining.retrieval.sources import Source
from reasoner.hints import Hint

Choice = TypeVar("Choice", int, str)

SHARPNESS = 7.0
"""How fast a source's say in a vote falls with its score."""


def vote(ranked: Sequence[ScoredSource], ballots: Iterable[Sequence[Choice]]) -> list[Choice]:
    """Return all that the sources name on their ballots, the best supported first."""
    support: dict[Choice, float] = defaultdict(float)
    for scored, ballot in zip(ranked, ballots, strict=True):
        say = exp(SHARPNESS * (scored.score - ranked[0].score))
        for choice in ballot:
            support[choice] += say
    return sorted(support, key=lambda choice: (-round(support[choice], 6), choice))


def leads_of(
    ranked: Iterable[tuple[ScoredSource, Source, HintRecord]], clusters: Sequence[int]
) -> Iterator[Hint]:
    """Yield each source's whole hint, with its tactics in the order of the likely `clusters`."""
    places = {cluster: place for place, cluster in enumerate(clusters)}
    for scored, source, record in ranked:
        with suppress(ProgramError):  # It calls something that the DSL no longer has.
            yield Hint(
                source=source.task_id,
                score=round(scored.score, 4),
                reasons=scored.reasons,
                program=Program(record.program),
                pair=record.example,
                tactics=tuple(one.tactic for one in _by_relevance(record.advice, scored, places)),
                steps=record.steps,
                chunks=tuple(one.chunk for one in record.chunks),
                trusted=source.trusted,
                refactored_code=record.refactored_code,
                calls=tuple(one.call for one in record.chunks if one.call),
            )


def _by_relevance(
    advice: Iterable[Advice], scored: ScoredSource, places: Mapping[int, int]
) -> list[Advice]:
    matched = {cue.text_id for cue in scored.cues}

    def place(one: Advice) -> int:
        return len(places) if one.cluster is None else places.get(one.cluster, len(places))

    return sorted(advice, key=lambda one: (one.id not in matched, place(one)))
