"""An attempt: from its number and its parent's history to a line of the file, or a rejection."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from dsl.task import Pair
from mining.common.origins import joint_license
from mining.generating.drafts import Cause, Draft, Earlier, Kind, Limits, Rejected
from mining.generating.history import History
from mining.generating.novelty import Keys, is_among, keys_of
from mining.generating.parents import Parent
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import Marks

Maker: TypeAlias = Callable[[Parent, Random, Limits, Earlier], Draft]
"""Makes a draft from a parent, or raises `Rejected`."""


class Made(NamedTuple):
    """A task that is kept, unless it is a copy of an earlier one."""

    line: str
    keys: Keys
    parent: str
    samplers: Sequence[str]


Outcome: TypeAlias = Made | Cause


class Attempt(NamedTuple):
    """All that decides an outcome, given the run's settings."""

    number: int
    earlier: Earlier | None = Earlier()
    """It is `None` if the parent is passed over."""


@dataclass(frozen=True)
class Attempter:
    """Makes the attempts of one run. It holds no state, so any worker may make any of them."""

    kind: Kind
    makers: Sequence[Maker]
    """They take turns, as the parents do."""
    parents: Sequence[Parent]
    limits: Limits
    held_out: CopyFinder
    seed: int
    settings: str
    """A digest of all that decides the outcomes."""

    def __call__(self, attempts: Sequence[Attempt]) -> list[Outcome]:
        return list(map(self.outcome, attempts))

    def attempt(self, number: int, history: History) -> Attempt:
        """Return an attempt of the round that a history is in."""
        return Attempt(number, history.of(self._parent(number).task.id, number))

    def outcome(self, attempt: Attempt) -> Outcome:
        """Return what comes of one attempt."""
        number, earlier = attempt
        if earlier is None:
            return Cause.PASSED_OVER
        parent, make = self._parent(number), self.makers[number % len(self.makers)]
        try:
            draft = make(parent, Random(f"{self.seed} {number}"), self.limits, earlier)
        except Rejected as rejection:
            return rejection.cause
        task = draft.task
        if self.kind is not Kind.VARIANTS:  # Their marks are those of parents, which have passed.
            if is_among(task, self.held_out):
                return Cause.EVALUATION
            parents = CopyFinder([Marks.from_text(one.marks) for one in draft.parents])
            if is_among(task, parents):
                return Cause.COPY
        record = {
            "id": f"{self.kind}-{task.fingerprint[:12]}",
            "kind": self.kind,
            "train": _spelled(task.train),
            "test": _spelled(draft.pairs[len(task.train) :]),
            "program": draft.source,
            "description": draft.description,
            "parents": [one.task.id for one in draft.parents],
            "difficulty": draft.difficulty,
            "license": joint_license(*(one.license for one in draft.parents)),
            "model": draft.model,
            "behavior": draft.behavior,
            "samplers": " ".join(draft.samplers),
            "parent_marks": [one.marks for one in draft.parents],
            "settings": self.settings,
            "attempt": number,
        }
        line = json.dumps(record, separators=(",", ":"))
        return Made(line, keys_of(self.kind, task, draft.behavior), parent.task.id, draft.samplers)

    def _parent(self, number: int) -> Parent:
        return self._turns[number // len(self.makers) % len(self._turns)]

    @cached_property
    def _turns(self) -> list[Parent]:
        return Random(self.seed).sample(self.parents, len(self.parents))


def _spelled(pairs: Sequence[Pair]) -> list[dict[str, object]]:
    return [{"input": pair.input, "output": pair.output} for pair in pairs]
