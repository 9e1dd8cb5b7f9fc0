"""Structured pattern detection: a model proposes patterns pair by pair, and each is then run."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from pydantic import BaseModel, field_validator, model_validator

from dsl import ir
from dsl.patterns.catalog import PATTERNS
from dsl.programs import ProgramError
from dsl.spelling import Speller
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.detection.change import Comparer
from reasoner.detection.record import Arguments, Detection
from reasoner.llm_solvers.arguments import read_arguments
from reasoner.llm_solvers.perception import DescribedScene
from reasoner.llm_solvers.prompter import SAMPLING, Prompter, prompt
from reasoner.llm_solvers.replies import UnusableReply, read_json
from reasoner.models import Role
from reasoner.prompts import render
from reasoner.sandbox import shared_sandbox

KEPT = 3


class Argument(BaseModel):
    """A parameter, and its value as it would be written in a call."""

    name: str
    value: str

    @field_validator("value", mode="before")
    @classmethod
    def _as_text(cls, value: object) -> str:
        return str(value)


class Sighting(BaseModel):
    """A pattern that the pair shows."""

    evidence: str
    pattern: str
    arguments: list[Argument]

    @model_validator(mode="before")
    @classmethod
    def _with_listed_arguments(cls, data: object) -> object:
        """Take arguments as a mapping, or none at all, from a model that no schema holds."""
        if isinstance(data, dict) and isinstance(given := data.get("arguments") or {}, dict):
            return data | {"arguments": [{"name": key, "value": given[key]} for key in given]}
        return data


class Sightings(BaseModel):
    """Every pattern that the pair shows."""

    patterns: list[Sighting]


@dataclass(frozen=True)
class Proposal:
    """One sample's claim about one pair."""

    pattern: str
    pair: int
    sample: int
    sighting: Sighting
    model: str


@dataclass(frozen=True)
class Proposed:
    """What the samples agree on."""

    evidence: Mapping[str, str]
    """The patterns named most often, in that order, each with the first evidence given for it."""
    detections: tuple[Detection, ...]
    """Those of their proposals that could be run, best first."""


def propose_patterns(
    puzzle: Puzzle, scenes: Mapping[Grid, DescribedScene], prompter: Prompter, samples: int
) -> Proposed:
    """Return the three patterns that most samples name, and what running them showed."""
    proposals = _proposals(puzzle, scenes, prompter, samples)
    votes = dict.fromkeys((one.pattern, one.pair, one.sample) for one in proposals)
    counts = Counter(pattern for pattern, _, _ in votes)
    evidence = {
        pattern: next(_evidence(one) for one in proposals if one.pattern == pattern)
        for pattern, _ in counts.most_common(KEPT)
    }
    kept = [proposal for proposal in proposals if proposal.pattern in evidence]
    return Proposed(evidence, _detections(puzzle, kept, prompter))


def _proposals(
    puzzle: Puzzle, scenes: Mapping[Grid, DescribedScene], prompter: Prompter, samples: int
) -> list[Proposal]:
    ask = partial(
        prompt,
        Role.DETECTION,
        "detection",
        system=_catalog(),
        schema=Sightings,
        temperature=SAMPLING,
    )
    requests = [
        ask(sample=sample, pair=pair, before=scenes[pair.input], after=scenes[pair.output])
        for pair in puzzle.train
        for sample in range(samples)
    ]
    proposals = []
    for position, answer in enumerate(prompter.ask(requests, partial(read_json, Sightings))):
        if answer is None:
            continue
        for sighting in answer.value.patterns:
            if name := _names().get(_letters(sighting.pattern)):
                proposals.append(Proposal(name, *divmod(position, samples), sighting, answer.model))
            else:
                reason = f"no pattern is called {sighting.pattern[:60]!r}"
                prompter.reject("detection", reason, answer.model, repr(sighting))
    return proposals


def _detections(
    puzzle: Puzzle, proposals: Sequence[Proposal], prompter: Prompter
) -> tuple[Detection, ...]:
    run = cache(partial(_results, puzzle))
    detections: dict[tuple[int, str], Detection] = {}
    for proposal in proposals:
        try:
            given = {argument.name: argument.value for argument in proposal.sighting.arguments}
            arguments = read_arguments(proposal.pattern, given)
            results = run(proposal.pattern, arguments)
        except (UnusableReply, ProgramError) as fault:
            prompter.reject("detection", str(fault), proposal.model, repr(proposal.sighting))
            continue
        exact = [result == pair.output for result, pair in zip(results, puzzle.train, strict=True)]
        comparer = Comparer(puzzle.train[proposal.pair])
        detection = Detection(
            pattern=proposal.pattern,
            pair=proposal.pair,
            arguments=arguments,
            evidence=_evidence(proposal),
            explained=comparer.explained(comparer.mark(results[proposal.pair])),
            exact=exact[proposal.pair],
            survived=all(exact),
        )
        detections.setdefault((detection.pair, detection.call()), detection)
    return tuple(sorted(detections.values(), key=lambda one: (not one.survived, -one.explained)))


def _results(puzzle: Puzzle, pattern: str, arguments: Arguments) -> list[Grid]:
    """Return what a call makes of each training input, or raise if it fails on any input."""
    program = ir.program_of(ir.returning(ir.call(pattern, ir.INPUT, **dict(arguments))))
    outcomes = shared_sandbox().run(program, puzzle.inputs)
    if error := next((outcome.error for outcome in outcomes if outcome.error), None):
        raise ProgramError(error)
    return [outcome.grid for outcome in outcomes[: len(puzzle.train)] if outcome.grid]


def _evidence(proposal: Proposal) -> str:
    return " ".join(proposal.sighting.evidence.split())[:400]


@cache
def _names() -> dict[str, str]:
    """Return each pattern's name, by the letters of that name and of its title in the paper."""
    return {_letters(word): name for name, one in PATTERNS.items() for word in (name, one.title)}


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


@cache
def _catalog() -> str:
    speller = Speller()
    operators = [pattern.operator for pattern in PATTERNS.values()]
    entries = [(speller.signature(one), inspect.getdoc(one)) for one in operators]
    return render("detection_catalog", entries=entries, aliases=speller.aliases.values())
