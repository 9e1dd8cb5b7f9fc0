"""An attempt: from its number, and nothing else, to a line of the file or a cause of rejection."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from dsl.task import Pair
from mining.common.origins import joint_license
from mining.generating.drafts import Cause, Draft, Kind, Limits, Rejected
from mining.generating.novelty import Keys, is_among, keys_of
from mining.generating.parents import Parent
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.marks import Marks

Maker: TypeAlias = Callable[[Parent, Random, Limits], Draft]
"""Makes a draft from a parent, or raises `Rejected`."""


class Made(NamedTuple):
    """A task that is kept, unless it is a copy of an earlier one."""

    line: str
    keys: Keys


Outcome: TypeAlias = Made | Cause


@dataclass(frozen=True)
class Attempter:
    """Makes the attempts of one run. It holds no state, so any worker may make any of them."""

    kind: Kind
    make: Maker
    parents: Sequence[Parent]
    limits: Limits
    held_out: CopyFinder
    seed: int
    settings: str
    """A digest of all that decides the outcomes."""

    def __call__(self, numbers: range) -> list[Outcome]:
        return list(map(self.outcome, numbers))

    def outcome(self, number: int) -> Outcome:
        """Return what comes of one attempt. The parents take turns."""
        parent = self._turns[number % len(self._turns)]
        try:
            draft = self.make(parent, Random(f"{self.seed} {number}"), self.limits)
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
            "parent_marks": [one.marks for one in draft.parents],
            "settings": self.settings,
            "attempt": number,
        }
        line = json.dumps(record, separators=(",", ":"))
        return Made(line, keys_of(self.kind, task, draft.behavior))

    @cached_property
    def _turns(self) -> list[Parent]:
        return Random(self.seed).sample(self.parents, len(self.parents))


def _spelled(pairs: Sequence[Pair]) -> list[dict[str, object]]:
    return [{"input": pair.input, "output": pair.output} for pair in pairs]
