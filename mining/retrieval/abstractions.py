"""The stored abstractions, as the tasks that are not withheld support them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

from dsl.ir import Type
from mining.common.sequences import grouped
from mining.retrieval.assembly import vote
from mining.retrieval.ranking import ScoredSource
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow, ProductionRow
from reasoner.hints import Abstraction, GrammarEntry

MIN_TASKS = 3
"""The tasks whose programs an abstraction must shorten."""

ABSTRACTIONS = 20
PRODUCTIONS = 60
"""How many of each a puzzle's hints hold."""

_Used = TypeVar("_Used", AbstractionUseRow, ProductionRow)


@dataclass(frozen=True)
class AbstractionIndex:
    """The rows about abstractions that come from some programs."""

    rows: Mapping[str, AbstractionRow] = field(default_factory=dict)
    uses: Sequence[AbstractionUseRow] = ()
    productions: Sequence[ProductionRow] = ()

    @classmethod
    def read(cls, store: Store, programs: Mapping[str, str]) -> Self:
        """Return what some programs support, given by id with their tasks' fingerprints."""

        def current(table: type[_Used]) -> list[_Used]:
            rows = store.read(table, program_id=list(programs))
            return [row for row in rows if programs[row.program_id] == row.task_fingerprint]

        uses = grouped("abstraction", current(AbstractionUseRow))
        rows = {
            row.name: row for row in store.read(AbstractionRow) if len(uses[row.name]) >= MIN_TASKS
        }
        productions = [
            row for row in current(ProductionRow) if not row.abstraction or row.abstraction in rows
        ]
        return cls(rows, [use for name in rows for use in uses[name]], productions)

    def ranked(self) -> list[Abstraction]:
        """Return every abstraction, by what it saves beyond its own length."""
        found = self._supported(self.rows, withheld=())
        return sorted(
            found, key=lambda one: (self.rows[one.name].length - one.saved, -len(one.task_ids))
        )

    def likeliest(
        self, ranked: Sequence[ScoredSource], task_ids: Sequence[str], withheld: Collection[str]
    ) -> tuple[tuple[Abstraction, ...], tuple[GrammarEntry, ...]]:
        """Return the abstractions and the productions that some ranked tasks used."""
        names = vote(ranked, ([use.abstraction for use in self._uses_of[id]] for id in task_ids))
        found = self._supported(names, withheld)
        supported = {"", *(one.name for one in found)}
        offered = [
            {row.call: row for row in self._productions_of[id] if row.abstraction in supported}
            for id in task_ids
        ]
        rows = {call: row for own in offered for call, row in own.items()}
        calls = vote(ranked, map(list, offered))[:PRODUCTIONS]
        return tuple(found[:ABSTRACTIONS]), _entries(rows[call] for call in calls)

    def _supported(self, names: Iterable[str], withheld: Collection[str]) -> list[Abstraction]:
        found = []
        for name in names:
            uses = [use for use in self._uses_by_name[name] if use.task_id not in withheld]
            if len(uses) >= MIN_TASKS:
                row, productions = self.rows[name], self._productions_by_name[name]
                abstraction = Abstraction(
                    *(name, row.signature, row.docstring, row.source),
                    example=uses[0].example,
                    program=uses[0].program,
                    task_ids=tuple(use.task_id for use in uses),
                    saved=sum(use.saved for use in uses),
                    productions=_entries(p for p in productions if p.task_id not in withheld),
                )
                found.append(abstraction)
        return found

    @cached_property
    def _uses_of(self) -> Mapping[object, list[AbstractionUseRow]]:
        return grouped("task_id", self.uses)

    @cached_property
    def _uses_by_name(self) -> Mapping[object, list[AbstractionUseRow]]:
        return grouped("abstraction", self.uses)

    @cached_property
    def _productions_of(self) -> Mapping[object, list[ProductionRow]]:
        return grouped("task_id", self.productions)

    @cached_property
    def _productions_by_name(self) -> Mapping[object, list[ProductionRow]]:
        return grouped("abstraction", self.productions)


def programs_of(sources: Iterable[Source]) -> dict[str, str]:
    """Return the ids of the programs that some sources offer, each with its task's fingerprint."""
    return {one.program_id: source.fingerprint for source in sources for one in source.solutions}


def _entries(rows: Iterable[ProductionRow]) -> tuple[GrammarEntry, ...]:
    return tuple(dict.fromkeys(GrammarEntry(row.call, Type(row.type), row.tint) for row in rows))
