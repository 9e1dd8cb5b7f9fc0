"""The stored abstractions, as the tasks that are not withheld support them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, Self

from mining.common.lazy_list import LazyList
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


class _Uses(NamedTuple):
    """The uses of one abstraction. Few of the rows are ever looked at."""

    task_ids: tuple[str, ...]
    saved: tuple[int, ...]
    rows: Sequence[AbstractionUseRow]


@dataclass(frozen=True)
class AbstractionIndex:
    """The rows about abstractions that come from some programs."""

    rows: Mapping[str, AbstractionRow] = field(default_factory=dict)
    uses_by_name: Mapping[str, _Uses] = field(default_factory=dict)

    @classmethod
    def read(cls, store: Store, programs: Mapping[str, str]) -> Self:
        """Return what some programs support, given by id with their tasks' fingerprints."""
        stored = store.read(AbstractionUseRow)
        current = (use for use in stored if programs.get(use.program_id) == use.task_fingerprint)
        uses = grouped("abstraction", current)
        rows = {
            row.name: row for row in store.read(AbstractionRow) if len(uses[row.name]) >= MIN_TASKS
        }

        def columns(own: Sequence[AbstractionUseRow]) -> _Uses:
            task_ids, saved = zip(*((use.task_id, use.saved) for use in own), strict=True)
            return _Uses(task_ids, saved, LazyList(own))

        return cls(rows, {name: columns(uses[name]) for name in rows})

    @property
    def uses(self) -> list[AbstractionUseRow]:
        """The uses of every abstraction."""
        return [use for uses in self.uses_by_name.values() for use in uses.rows]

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
        ballots: dict[str, list[str]] = {id: [] for id in task_ids}
        for name, uses in self.uses_by_name.items():
            for id in filter(ballots.__contains__, uses.task_ids):
                ballots[id].append(name)
        names = vote(ranked, ballots.values())
        return tuple(islice(self._supported(names, withheld), ABSTRACTIONS))

    def _supported(self, names: Iterable[str], withheld: Collection[str]) -> Iterator[Abstraction]:
        for name in names:
            row, uses = self.rows[name], self.uses_by_name[name]
            kept = [at for at, id in enumerate(uses.task_ids) if id not in withheld]
            if len(kept) >= MIN_TASKS:
                yield Abstraction(
                    *(name, row.signature, row.docstring, row.source),
                    example=uses.rows[kept[0]].example,
                    program=uses.rows[kept[0]].program,
                    task_ids=tuple(uses.task_ids[at] for at in kept),
                    saved=sum(uses.saved[at] for at in kept),
                )


def programs_of(sources: Iterable[Source]) -> dict[str, str]:
    """Return the ids of the programs that some sources offer, each with its task's fingerprint."""
    return {one.program_id: source.fingerprint for source in sources for one in source.solutions}
