"""How often the sources, and those near a puzzle, use each production of the search's grammar."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

from mining.retrieval.assembly import support
from mining.retrieval.ranking import ScoredSource
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.retrieval import DerivationRow
from reasoner.hints import ProductionUsage

NEAREST = 100


@dataclass(frozen=True)
class Derivations:
    """The productions of each source that has been learned from, by position."""

    productions: Mapping[int, tuple[str, ...]]

    @classmethod
    def read(cls, store: Store, sources: Sequence[Source]) -> Self:
        """Return what `learn` stored for the programs that the sources offer."""
        positions = {id: at for at, source in enumerate(sources) for id in source.program_ids}
        found: dict[int, set[str]] = defaultdict(set)
        for id, names in store.select(DerivationRow, "program_id", "productions"):
            if id in positions:
                found[positions[id]].update(map(sys.intern, names))
        return cls({at: tuple(sorted(found[at])) for at in sorted(found)})

    def usage(
        self, ranked: Sequence[ScoredSource], withheld: Iterable[int], ids: Sequence[str]
    ) -> ProductionUsage | None:
        """Return the shares as they would be if the withheld sources had never been stored."""
        voters = [one for one in ranked if one.position in self.productions]
        if not voters:
            return None
        absent = [self.productions[at] for at in withheld if at in self.productions]
        tasks = len(self.productions) - len(absent)
        counts = self._counts - Counter(name for names in absent for name in names)
        near = support(voters, (self.productions[one.position] for one in voters))
        overall = {name: count / tasks for name, count in counts.items()}
        telling = (one.position for one in voters if self.productions[one.position])
        nearest = {ids[at]: self.productions[at] for at in islice(telling, NEAREST)}
        return ProductionUsage(tasks, overall, near, nearest)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(name for names in self.productions.values() for name in names)
