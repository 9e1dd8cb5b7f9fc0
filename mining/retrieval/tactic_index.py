"""The tactics that may be hints, as ranking needs them: their tasks, clusters and cues."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mining.retrieval.relevance import TermMatrix
from mining.retrieval.similarity import Positions, Scores
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import TacticRow

NO_CLUSTER = 0

_STEM = re.compile(r"\b(\w{3,5}?)(?:s?\b|(?<=\w{5})\w+)")
"""A word's first five letters, less a plural ending. A true stemmer would slow every command."""


@dataclass(frozen=True, eq=False)
class TacticIndex:
    """Tactics, each known by its position in `ids`."""

    ids: Sequence[str]
    owners: Positions
    """The position of each one's source."""
    clusters: Positions
    typicality: Scores
    """The cosine to the center of its cluster."""
    cues: TermMatrix

    @classmethod
    def read(
        cls, store: Store | None, sources: Sequence[Source], excluded: Collection[str]
    ) -> Self:
        """Return the tactics of the sources' commentaries, but for the excluded."""
        owner = {id: at for at, source in enumerate(sources) for id in source.commentary_ids}
        stored = store.select(TacticRow, "id", "commentary_id", "use_when") if store else []
        places = (
            store.select(TacticClusterRow, "tactic_id", "cluster_id", "similarity") if store else []
        )
        cluster = {id: found for id, found, _ in places if found}
        typicality = {id: similarity for id, _, similarity in places}
        rows = [row for row in stored if row[1] in owner and row[0] not in excluded]
        return cls(
            [id for id, _, _ in rows],
            np.array([owner[commentary] for _, commentary, _ in rows], np.intp),
            np.array([cluster.get(id, NO_CLUSTER) for id, _, _ in rows], np.intp),
            np.array([typicality.get(id, 0.0) for id, _, _ in rows]),
            TermMatrix(dict.fromkeys(_STEM.findall(cue.lower())) for _, _, cue in rows),
        )

    def of(self, sources: Positions) -> Positions:
        """Return the tactics of some sources."""
        return np.flatnonzero(np.isin(self.owners, sources))

    def cue_matches(self, tactics: Positions, weights: Scores, absent: Positions) -> Scores:
        """Return the cosine between each tactic's cue and the cue words expected of a puzzle.

        Those are the words of these same cues, each weighted by what its task says of the puzzle,
        less the words of the average cue. So the store teaches which grids go with which words.
        """
        rarity = self.cues.rarity(self.of(absent))
        places, columns, values = self.cues.unit_entries(tactics, rarity)
        unusual = weights - weights.sum() / max(len(weights), 1)
        expected = np.bincount(columns, values * unusual[places], len(rarity))
        dots = np.bincount(places, values * expected[columns], len(tactics))
        return np.asarray(dots / max(float(np.linalg.norm(expected)), 1e-9))
