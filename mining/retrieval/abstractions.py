"""The stored abstractions, as the tasks that are not withheld support them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from mining.common.sequences import grouped
from mining.retrieval.assembly import vote
from mining.retrieval.ranking import ScoredSource
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow
from reasoner.hints import Abstraction

MIN_TASKS = 3
"""The tasks whose programs an abstraction must shorten."""

ABSTRACTIONS = 20
"""How many a puzzle's hints hold."""


@dataclass(frozen=True)
class AbstractionIndex:
    """The rows about abstractions that come from some programs."""

    rows: Mapping[str, AbstractionRow] = field(default_factory=dict)
    uses: Sequence[AbstractionUseRow] = ()

    @classmethod
    def read(cls, store: Store, programs: Mapping[str, str]) -> Self:
        """Return what some programs support, given by id with their tasks' fingerprints."""

        stored = store.read(AbstractionUseRow, program_id=list(programs))
        current = (use for use in stored if programs[use.program_id] == use.task_fingerprint)
        uses = grouped("abstraction", current)
        rows = {
            row.name: row for row in store.read(AbstractionRow) if len(uses[row.name]) >= MIN_TASKS
        }
        return cls(rows, [use for name in rows for use in uses[name]])

    def ranked(self) -> list[Abstraction]:
        """Return every abstraction, by what it saves beyond its own length."""
        found = self._supported(self.rows, withheld=())
        return sorted(
            found, key=lambda one: (self.rows[one.name].length - one.saved, -len(one.task_ids))
        )

    def likeliest(
        self, ranked: Sequence[ScoredSource], task_ids: Sequence[str], withheld: Collection[str]
    ) -> tuple[Abstraction, ...]:
        """Return the abstractions that some ranked tasks used."""
        names = vote(ranked, ([use.abstraction for use in self._uses_of[id]] for id in task_ids))
        return tuple(self._supported(names, withheld)[:ABSTRACTIONS])

    def _supported(self, names: Iterable[str], withheld: Collection[str]) -> list[Abstraction]:
        found = []
        for name in names:
            uses = [use for use in self._uses_by_name[name] if use.task_id not in withheld]
            if len(uses) >= MIN_TASKS:
                row = self.rows[name]
                abstraction = Abstraction(
                    *(name, row.signature, row.docstring, row.source),
                    example=uses[0].example,
                    program=uses[0].program,
                    task_ids=tuple(use.task_id for use in uses),
                    saved=sum(use.saved for use in uses),
                )
                found.append(abstraction)
        return found

    @cached_property
    def _uses_of(self) -> Mapping[object, list[AbstractionUseRow]]:
        return grouped("task_id", self.uses)

    @cached_property
    def _uses_by_name(self) -> Mapping[object, list[AbstractionUseRow]]:
        return grouped("abstraction", self.uses)


def programs_of(sources: Iterable[Source]) -> dict[str, str]:
    """Return the ids of the programs that some sources offer, each with its task's fingerprint."""
    return {one.program_id: source.fingerprint for source in sources for one in source.solutions}
