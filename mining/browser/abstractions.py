"""Each abstraction's traced example."""

from collections.abc import Iterator, Sequence

from mining.browser.listings import Listing, listing_of
from mining.retrieval.features import by_size
from mining.store import Store
from mining.store.rows.abstractions import AbstractionUseRow
from mining.store.rows.tasks import TaskRow
from mining.store.summaries import UsedAbstraction


def traced_examples(
    store: Store, abstractions: Sequence[UsedAbstraction]
) -> Iterator[tuple[str, Listing]]:
    """Yield each abstraction's name, with its first task's program as rewritten to call it."""
    ids = [one.task_ids[0] for one in abstractions]
    with store.snapshot():
        pairs = {row.id: row.train for row in store.read(TaskRow, id=ids)}
        uses = store.select(AbstractionUseRow, "abstraction", "task_id", "program", task_id=ids)
    programs = {(name, id): program for name, id, program in uses}
    for one, id in zip(abstractions, ids, strict=True):
        if id in pairs and (program := programs.get((one.name, id))):
            source = f"{one.source.rstrip()}\n\n\n{program}"
            yield one.name, listing_of(source, by_size(pairs[id])[0].input)
