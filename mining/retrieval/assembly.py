"""From ranked sources to hints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import exp
from typing import TypeVar

from dsl.programs import ProgramError, load_program
from mining.retrieval.ranking import ScoredCluster, ScoredSource
from mining.retrieval.repository import Advice, HintRecord, SolutionRecord
from mining.retrieval.sources import Source
from reasoner.hints import Hint, TacticHint, probability_of

Choice = TypeVar("Choice", int, str)

SHARPNESS = 1.5
"""How fast a source's say in a vote falls with its log-odds."""

WITH_ALTERNATIVES = 10


def support(
    ranked: Sequence[ScoredSource], ballots: Iterable[Sequence[Choice]]
) -> dict[Choice, float]:
    """Return the share of the vote that each choice on the sources' ballots gets."""
    says = [exp(SHARPNESS * (scored.score - ranked[0].score)) for scored in ranked]
    total, shares = sum(says), defaultdict[Choice, float](float)
    for say, ballot in zip(says, ballots, strict=True):
        for choice in ballot:
            shares[choice] += say / total
    return {choice: round(share, 9) for choice, share in shares.items()}


def vote(ranked: Sequence[ScoredSource], ballots: Iterable[Sequence[Choice]]) -> list[Choice]:
    """Return all that the sources name on their ballots, the best supported first."""
    shares = support(ranked, ballots)
    return sorted(shares, key=lambda choice: (-shares[choice], choice))


def leads_of(
    ranked: Iterable[tuple[ScoredSource, Source, HintRecord]], clusters: Sequence[int]
) -> Iterator[Hint]:
    """Yield each source's whole hint, with its tactics in the order of the likely `clusters`.

    Its program is the one that did best when tried. The first few sources also yield their others.
    """
    places = {cluster: place for place, cluster in enumerate(clusters)}
    for rank, (scored, source, record) in enumerate(ranked):
        solutions: list[SolutionRecord | None] = [*record.solutions] or [None]
        if scored.trial:
            solutions.insert(0, solutions.pop(scored.trial.solution))
        for solution in solutions[: None if rank < WITH_ALTERNATIVES else 1]:
            with suppress(ProgramError):  # It calls something that the DSL no longer has.
                yield _hint(scored, source, record, solution, places)


def tactic_hints(
    ranked: Iterable[tuple[ScoredCluster, Source, HintRecord]], names: Mapping[int, str]
) -> Iterator[TacticHint]:
    """Yield the tactic that stands for each cluster, from its source's record."""
    for scored, source, record in ranked:
        said = filter(None, (*(one.explanation for one in record.solutions), *record.prose))
        credit, tactic = next(
            (text.credit, one.tactic)
            for text in said
            for one in text.advice
            if one.id == scored.tactic_id
        )
        probability = probability_of(scored.score)
        yield TacticHint(source.task_id, probability, names[scored.id], tactic, credit)


def _hint(
    scored: ScoredSource,
    source: Source,
    record: HintRecord,
    solution: SolutionRecord | None,
    places: Mapping[int, int],
) -> Hint:
    explanation = solution.explanation if solution else None
    own = [
        one
        for one in record.prose
        if not one.program_id or (solution and one.program_id == solution.id)
    ]
    # What is said of another program holds for the task, but not in its details.
    others = [
        replace(one, advice=one.advice[:1], steps=()) for one in record.prose if one not in own
    ]
    said = sorted(filter(None, (explanation, *own, *others)), key=lambda one: one.is_derived)
    chunks = explanation.chunks if explanation else ()
    openings = {one.credit: one.advice[0].id for one in [*own, *others][::-1] if one.advice}
    matched = {match.text_id for match in scored.matches}

    def place(one: Advice) -> tuple[bool, bool, int]:
        by_cluster = len(places) if one.cluster is None else places.get(one.cluster, len(places))
        return one.id not in matched, one.id not in openings.values(), by_cluster

    advice = sorted((one for text in said for one in text.advice), key=place)
    credits = (*([solution.credit] if solution else []), *(one.credit for one in said))
    return Hint(
        source=source.task_id,
        score=round(scored.score, 4),
        reasons=scored.reasons,
        program=load_program(solution.program) if solution else None,
        pair=record.example,
        tactics=tuple(dict.fromkeys(one.tactic for one in advice)),
        steps=next((one.steps for one in said if one.steps), ()),
        chunks=tuple(one.chunk for one in chunks),
        refactored_code=explanation.refactored_code if explanation else "",
        calls=tuple(one.call for one in chunks if one.call),
        credits=tuple(dict.fromkeys(credits)),
        fingerprint=source.fingerprint,
    )
