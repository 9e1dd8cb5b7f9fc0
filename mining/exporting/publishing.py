"""The part of a store that is published by default: what gives hints.

Tables are copied only if they are named here, so a new one stays private until it is added.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from mining.clusters import Exclusions, exclusions
from mining.clusters.describing import LABEL, Evidence, describe
from mining.clusters.texts import tactic_text
from mining.common.defaults import DEFAULT_CORPUS
from mining.common.sequences import batches
from mining.retrieval import ancestry
from mining.retrieval.abstractions import AbstractionIndex
from mining.retrieval.sources import read_sources
from mining.store import TABLES, Change, Row, Store
from mining.store.rows.clusters import (
    ClusteringRow,
    ClusterNameRow,
    ClusterRow,
    EmbeddingRow,
    TacticClusterRow,
    ThemeRow,
)
from mining.store.rows.imports import ImportRow
from mining.store.rows.programs import ChunkRow, CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.retrieval import AncestorRow, HintWeightRow
from mining.store.rows.runs import RunRow
from mining.store.rows.tasks import TaskRow

_ABOUT_THE_TASK_ALONE = ("scenes", "detections", "profiles")


def public_copy(store: Store, path: Path, without: Collection[str] = ()) -> Store:
    """Return a new store of the tasks that give hints and their rows, less all that is excluded.

    The tables named in `without` stay empty.
    """
    public = Store(path, create=True)

    def keep(rows: Iterable[Row]) -> None:
        public.apply(Change(tuple(row for row in rows if row.table not in without)))

    with store.snapshot():
        excluded = exclusions(store)
        for ids in batches(source.task_id for source in read_sources(store, excluded)):
            keep(_task_rows(store, ids, excluded))
        keep(_cluster_rows(store, Evidence.read(public)))
        mined = AbstractionIndex.read(store, dict(public.select(ProgramRow, "id", "fingerprint")))
        keep(store.read(HintWeightRow))
        keep((*mined.rows.values(), *mined.uses))
        # Digests alone, by which a task is still kept from hints that descend from it.
        debts = public.select(ProgramRow, "hints") + public.select(TaskRow, "parents")
        owed = {id for (ids,) in debts for id in ids}
        keep(
            row for row in ancestry(store).rows if isinstance(row, AncestorRow) and row.hint in owed
        )
        credited = (public.select(table, "import_id") for table in (ProgramRow, CommentaryRow))
        keep(store.read(ImportRow, id={id for rows in credited for (id,) in rows}))
        corpora = {corpus for (corpus,) in public.select(TaskRow, "corpus")}
        if not corpora.isdisjoint(DEFAULT_CORPUS.split("+")):  # Its tasks bear their splits' names.
            corpora.add(DEFAULT_CORPUS)
        keep(store.read(RunRow, command=["build", "import"], corpus=corpora))
    return public


def _task_rows(store: Store, ids: list[str], excluded: Exclusions) -> Iterator[Row]:
    yield from store.read(TaskRow, id=ids)
    for name in _ABOUT_THE_TASK_ALONE:
        yield from store.read(TABLES[name], task_id=ids)
    programs = [
        p for p in store.read(ProgramRow, task_id=ids) if excluded.allows(p.origin, p.import_id)
    ]
    explained = {program.id for program in programs}
    commentaries = [
        one
        for one in store.read(CommentaryRow, task_id=ids)
        if excluded.allows(one.origin, one.import_id)
        and (one.is_prose or one.program_id in explained)
    ]
    kept = [one.id for one in commentaries]
    chunks = store.read(ChunkRow, commentary_id=kept)
    yield from chain(programs, commentaries, chunks, store.read(StepRow, commentary_id=kept))
    yield from store.read(TABLES["chunk_groups"], chunk_id=[chunk.id for chunk in chunks])
    yield from store.read(TABLES["derivations"], program_id=[program.id for program in programs])
    tactics = store.read(TacticRow, commentary_id=kept)
    yield from (tactic for tactic in tactics if tactic.id not in excluded.tactic_ids)


def _cluster_rows(store: Store, evidence: Evidence) -> Iterator[Row]:
    """Yield the clustering as it concerns some tactics, with no word from any other."""
    texts = set(map(tactic_text, evidence.tactics.values()))
    places = store.read(TacticClusterRow, tactic_id=list(evidence.tactics))
    yield from (*store.read(ClusteringRow), *places, *store.read(EmbeddingRow, text=texts))
    for name in store.read(ClusterNameRow):
        if own := tuple(text for text in name.texts if text in texts):
            yield replace(name, texts=own)
    clusters, themes = store.read(ClusterRow), store.read(ThemeRow)
    if len(places) < store.counts()[TacticClusterRow.table]:
        given = {row.id: row for row in clusters if row.named_by != LABEL}
        clusters, themes = describe(evidence, places, [theme.cluster_ids for theme in themes])
        named = ((row, given.get(row.id, row)) for row in clusters)
        clusters = [replace(row, name=old.name, named_by=old.named_by) for row, old in named]
    yield from (*clusters, *themes)
