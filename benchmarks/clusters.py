"""How good the clusters are, and how they scale: `python -m benchmarks.clusters quality|scale`."""

import argparse
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_rand_score

from mining.clusters import PRESETS, Stages, cluster, update_clusters
from mining.clusters.embedding import SentenceEmbedder, stored_vectors
from mining.clusters.neighbors import nearest_neighbors
from mining.clusters.texts import tactic_text
from mining.commentary import parse_commentary
from mining.common.defaults import DEFAULT_EMBEDDING_MODEL
from mining.library import library_files
from mining.store import Change, Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import TacticRow
from mining.store.vectors import Matrix, read_vectors, write_vectors

MODEL = SentenceEmbedder(DEFAULT_EMBEDDING_MODEL)
SEEDS = range(5)
SIZES = (3_000, 30_000)


def library_tactics() -> list[TacticRow]:
    """Return every tactic of the bundled library."""
    return [
        TacticRow(f"{id}-t{n}", id, id, n, "library", **vars(tactic), fingerprint="")
        for id, path in library_files().items()
        for n, tactic in enumerate(parse_commentary(path.read_text("utf-8")).tactics)
    ]


def store_of(path: Path, tactics: Sequence[TacticRow]) -> Store:
    """Return a new store that holds only these tactics."""
    store = Store(path, create=True)
    store.apply(Change(tuple(tactics)))
    return store


def labels_in(store: Store) -> tuple[list[int], list[int]]:
    """Return each tactic's cluster, with 0 for noise, and then each one's nearest cluster."""
    place_of = {place.tactic_id: place for place in store.read(TacticClusterRow)}
    places = [place_of[tactic.id] for tactic in store.read(TacticRow)]
    return [one.cluster_id or 0 for one in places], [one.nearest_cluster_id for one in places]


def function_agreement(labels: Sequence[int], tactics: Sequence[TacticRow]) -> float:
    """Return the share of pairs within clusters that have a DSL function in common."""
    groups: dict[int, list[set[str]]] = {}
    for label, tactic in zip(labels, tactics, strict=True):
        if tactic.dsl_functions:
            groups.setdefault(label, []).append(set(tactic.dsl_functions))
    return mean(bool(a & b) for group in groups.values() for a, b in combinations(group, 2))


def text_agreement(labels: Sequence[int], vectors: Matrix) -> float:
    """Return the mean cosine between a tactic's text and the others of its cluster."""
    together = np.equal.outer(labels, labels) & ~np.eye(len(labels), dtype=bool)
    return float(np.mean(np.mean(vectors @ vectors.T, axis=1, where=together)))


def measure_quality(store: Store, preset: str) -> None:
    """Print a preset's figures over several seeds. Noise counts as one more cluster for ARI."""
    tactics, started = store.read(TacticRow), time.process_time()
    runs, counts = [], []
    for seed in SEEDS:
        counts.append(len(cluster(db=store, preset=preset, seed=seed).clusters))
        runs.append(labels_in(store))
    own, nearest = zip(*runs, strict=True)
    seconds = (time.process_time() - started) / len(SEEDS)

    def spread(values: Sequence[float], form: str) -> str:
        return f"{mean(values):{form}} ({min(values):{form}} to {max(values):{form}})"

    def stability(runs: Sequence[Sequence[int]]) -> str:
        return spread([adjusted_rand_score(*two) for two in combinations(runs, 2)], ".2f")

    largest = [max(Counter(filter(None, run)).values()) / len(run) for run in own]
    print(f"{preset}: mean (range) over {len(SEEDS)} seeds, {seconds:.0f} CPU s each")
    print(f"  clusters            {spread(counts, '.0f')}")
    print(f"  noise               {spread([run.count(0) / len(run) for run in own], '.1%')}")
    print(f"  largest cluster     {spread(largest, '.1%')}")
    print(f"  ARI between seeds   {stability(own)}; after reassignment {stability(nearest)}")
    agreement = spread([function_agreement(run, tactics) for run in nearest], ".1%")
    chance = function_agreement([0] * len(tactics), tactics)
    print(f"  share a function    {agreement}; any two tactics {chance:.1%}")
    vectors = stored_vectors(store, MODEL, [tactic_text(tactic) for tactic in tactics])
    agreement = spread([text_agreement(run, vectors) for run in nearest], ".2f")
    chance = text_agreement([0] * len(tactics), vectors)
    print(f"  cosine of texts     {agreement}; any two tactics {chance:.2f}")


@dataclass(frozen=True)
class Blends:
    """Made-up vectors for made-up tactics, since the real model's cost is linear and known.

    Each lies between a library tactic and one of its neighbors, with some noise.
    """

    vectors: Matrix
    neighbors: np.ndarray
    name: str = "blends"

    def embed(self, texts: Sequence[str]) -> list[Matrix]:
        """Return a vector for each text, which ends in its number."""
        return [self._blend(int(text.split()[-1])) for text in texts]

    def tactic(self, number: int, library: Sequence[TacticRow]) -> TacticRow:
        """Return a made-up tactic, whose words are drawn from the two that it lies between."""
        base, other, pull, random = self._parents(number)

        def words(field: str) -> str:
            own, others = (getattr(library[at], field).split() for at in (base, other))
            kept = [word for word in own if random.random() < 1 / (1 + pull)]
            return " ".join(kept + [word for word in others if random.random() < pull / (1 + pull)])

        return replace(
            library[base],
            id=f"{number}",
            commentary_id=f"{number}",
            task_id=f"{number // 6}",
            heading=words("heading"),
            description=f"{words('description')} {number}",
            use_when=words("use_when"),
        )

    def _blend(self, number: int) -> Matrix:
        base, other, pull, random = self._parents(number)
        noise = random.normal(0, 0.03, self.vectors.shape[1])
        return self.vectors[base] + pull * self.vectors[other] + noise

    def _parents(self, number: int) -> tuple[int, int, float, np.random.Generator]:
        random, base = np.random.default_rng(number), number % len(self.vectors)
        return base, random.choice(self.neighbors[base]), random.random(), random


def measure_scale(folder: Path, library: Sequence[TacticRow], vectors: Matrix) -> None:
    """Print the cost of clustering each number of distinct tactics, store and map included."""
    blends = Blends(vectors, nearest_neighbors(vectors, 10).positions)
    stages = Stages(embed=blends)
    stores, costs = {}, []
    for size in SIZES:
        tactics = [blends.tactic(n, library) for n in range(size)]
        store = stores[size] = store_of(folder / f"{size}.duckdb", tactics)
        started = time.process_time()
        catalog = cluster(db=store, stages=stages)
        clustered = time.process_time()
        update_clusters(store)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        costs.append((clustered - started, peak))
        print(
            f"{size:,} tactics: {clustered - started:.1f} CPU s, peak {peak:.2f} GB, "
            f"{len(catalog.clusters)} clusters, noise {catalog.noise / size:.1%}, "
            f"largest {catalog.clusters[0].size / size:.1%}; "
            f"unchanged {time.process_time() - clustered:.1f} s"
        )
    print("ratios: time {:.1f}, peak memory {:.2f}".format(*np.divide(costs[-1], costs[0])))
    for size, store in stores.items():  # Afterwards, so as not to raise the first peak.
        first = labels_in(store)
        cluster(db=store, stages=stages, seed=1)
        own, nearest = map(adjusted_rand_score, first, labels_in(store))
        print(
            f"{size:,} tactics: ARI with a second seed {own:.2f}; after reassignment {nearest:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="+", choices=["quality", "scale"])
    parser.add_argument("--embeddings", metavar="STORE", help="reuse the vectors in this store")
    options = parser.parse_args()
    wanted = options.what
    tactics = library_tactics()
    by_text = {tactic_text(tactic): tactic for tactic in tactics}
    print(f"library: {len(tactics):,} tactics, {len(by_text):,} distinct texts")
    with tempfile.TemporaryDirectory() as folder:
        store, started = store_of(Path(folder, "library.duckdb"), tactics), time.process_time()
        if options.embeddings:
            known = read_vectors(Store(options.embeddings), MODEL.name, list(by_text))
            write_vectors(store, MODEL.name, list(known), np.stack(list(known.values())))
        vectors = stored_vectors(store, MODEL, list(by_text))
        embedded = time.process_time()
        cluster(db=store, seed=len(SEEDS))
        print(f"embedding, with loading the model: {embedded - started:.0f} CPU s")
        print(f"first clustering, with any compiling: {time.process_time() - embedded:.0f} CPU s")
        if "quality" in wanted:
            for preset in PRESETS:
                measure_quality(store, preset)
        if "scale" in wanted:
            measure_scale(Path(folder), list(by_text.values()), vectors)


if __name__ == "__main__":
    main()
