"""Listing a store's abstractions."""

from mining.abstracting.updating import offered_programs, update_abstractions
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.common.sequences import limited
from mining.retrieval.abstractions import AbstractionIndex
from mining.store import StoreLike, open_store
from reasoner.hints import Abstraction


def abstractions(
    *, db: StoreLike = DEFAULT_DB, limit: int | None = None, progress: Progress = SILENT
) -> tuple[Abstraction, ...]:
    """Return the abstractions, those that shorten the programs most first, mining them if stale."""
    store = open_store(db)
    update_abstractions(store, progress)
    with store.snapshot():
        index = AbstractionIndex.read(store, offered_programs(store))
    return tuple(limited(index.ranked(), limit))
