"""Search by meaning over what a store has mined. A kind of entry is one function in `KINDS`."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from dsl.task import Puzzle
from mining.abstracting import abstractions
from mining.chunks import merged_chunks
from mining.clusters.embedding import Embedder, for_queries, stored_vectors, unit_vectors
from mining.clusters.texts import tactic_text
from mining.common.progress import SILENT
from mining.retrieval import Retriever
from mining.store import Store
from mining.store.rows.programs import TacticRow


@dataclass(frozen=True)
class Entry:
    """Something mined. `text` is what a query is matched with."""

    text: str
    task_ids: tuple[str, ...]
    """Every task that it was mined from."""
    use_when: str = ""
    code: str = ""


def _tactics(store: Store, retriever: Retriever) -> Iterator[Entry]:
    for row in store.read(TacticRow):
        if row.id not in retriever.excluded_tactics:
            yield Entry(tactic_text(row), (row.task_id,), row.use_when)


def _chunks(store: Store, _: Retriever) -> Iterator[Entry]:
    for group in merged_chunks(db=store):
        text = f"{group.defined_as.replace('_', ' ')}: {group.goal}"
        yield Entry(text, group.task_ids, code=group.source)


def _abstractions(store: Store, _: Retriever) -> Iterator[Entry]:
    for one in abstractions(db=store):
        summary = one.docstring.partition("\n")[0]
        yield Entry(f"{one.name.replace('_', ' ')}: {summary}", one.task_ids, code=one.source)


KINDS: Mapping[str, Callable[[Store, Retriever], Iterator[Entry]]] = {
    "tactics": _tactics,
    "chunks": _chunks,
    "abstractions": _abstractions,
}


def search_entries(
    store: Store,
    query: str,
    kinds: Collection[str],
    limit: int,
    embedder: Embedder,
    puzzle: Puzzle | None,
) -> dict[str, list[Entry]]:
    """Return the entries of each kind nearest a query, less any that would give `puzzle` away."""
    retriever = Retriever.over(store)
    withheld = set(retriever.withheld(puzzle).tolist()) if puzzle else set()
    allowed = {one.task_id for at, one in enumerate(retriever.sources) if at not in withheld}
    found = {}
    for kind in kinds:
        usable = (one for one in KINDS[kind](store, retriever) if allowed.issuperset(one.task_ids))
        if entries := {one.text: one for one in usable}:
            texts = list(entries)
            vectors = stored_vectors(store, embedder, texts, SILENT, must_keep=False)
            [wanted] = unit_vectors(for_queries(embedder), [query], vectors.shape[1])
            nearest = np.argsort(-(vectors @ wanted), kind="stable")[:limit]
            found[kind] = [entries[texts[at]] for at in nearest]
    return found
