"""What a cluster is about: its label, its exemplars, and what is typical of it."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from mining.clusters.texts import tactic_text
from mining.store.rows.clusters import Exemplar
from mining.store.rows.programs import TacticRow

EXEMPLARS = 5
TYPICAL = 6
COMMON = 0.1


def telling_headings(clusters: Sequence[Sequence[TacticRow]]) -> list[str]:
    """Return for each cluster the heading richest in the words that set the cluster apart.

    Of a cluster's tactics the most central come first, and their headings are favored.
    """
    texts = [[_stems(tactic_text(tactic)) for tactic in members] for members in clusters]
    overall = Usage.of([stems for members in texts for stems in members])

    def best(members: Sequence[TacticRow], usage: Usage) -> str:
        def worth(rank: int) -> float:
            stems = _stems(members[rank].heading)
            shared = (stem for stem in stems if usage.counts[stem] > 1)
            telling = sum(usage.salience(stem, overall) for stem in shared)
            return telling / math.sqrt(len(stems) or 1) * (2 - rank / len(members))

        return members[max(range(len(members)), key=worth)].heading

    return list(map(best, clusters, map(Usage.of, texts)))


def _stems(text: str) -> list[str]:
    """Return the distinct words, cut short so that `mirror` and `mirrored` are one."""
    return sorted({word.removesuffix("s")[:5] for word in re.findall(r"\w+", text.casefold())})


def exemplars(members: Sequence[TacticRow], most: int = EXEMPLARS) -> tuple[Exemplar, ...]:
    """Return the first few tactics whose headings differ."""
    firsts: dict[str, Exemplar] = {}
    for one in members:
        if len(firsts) < most:
            exemplar = Exemplar(one.id, one.task_id, one.heading, one.description)
            firsts.setdefault(one.heading.casefold(), exemplar)
    return tuple(firsts.values())


@dataclass(frozen=True)
class Usage:
    """How many of some tactics or tasks use each word, function or pattern."""

    counts: Counter[str]
    total: int

    @classmethod
    def of(cls, users: Collection[Iterable[str]]) -> Self:
        """Return the usage among users, each given as the names it uses."""
        return cls(Counter(name for names in users for name in set(names)), len(users))

    def salience(self, name: str, overall: "Usage") -> float:
        """Return how well a name marks these users: high if common here, 0 if no commoner."""
        share = self.counts[name] / self.total
        return share * math.log(max(1, share / (overall.counts[name] / overall.total)))

    def typical(self, overall: "Usage") -> tuple[str, ...]:
        """Return the most salient of the names that are common here, and no rarer than overall."""
        common = sorted(
            name
            for name, count in self.counts.items()
            if count / self.total >= max(COMMON, overall.counts[name] / overall.total)
        )
        return tuple(sorted(common, key=lambda name: -self.salience(name, overall))[:TYPICAL])
