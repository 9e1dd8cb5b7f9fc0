"""The abstractions, each with a traced program that calls it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mining.browser.listings import Listing, listing_of
from mining.common.sequences import grouped
from mining.retrieval.features import by_size
from mining.store import Store
from mining.store.rows.abstractions import AbstractionRow, AbstractionUseRow
from mining.store.rows.tasks import TaskRow


@dataclass(frozen=True)
class ListedAbstraction:
    """An abstraction, and the tasks whose programs it shortens, the best example first."""

    name: str
    docstring: str
    source: str
    task_ids: Sequence[str]
    saved: int


def listed_abstractions(store: Store) -> list[ListedAbstraction]:
    """Return the abstractions, by what they save beyond their own length."""
    with store.snapshot():
        rows, uses = store.read(AbstractionRow), grouped("abstraction", _current_uses(store))
    saved = {row.name: sum(use.saved for use in uses[row.name]) for row in rows}
    return [
        ListedAbstraction(row.name, row.docstring, row.source, task_ids, saved[row.name])
        for row in sorted(rows, key=lambda row: row.length - saved[row.name])
        if (task_ids := [use.task_id for use in uses[row.name]])
    ]


def traced_examples(store: Store, names: Sequence[str]) -> Iterator[tuple[str, Listing]]:
    """Yield each abstraction's name, with its first task's program as rewritten to call it."""
    with store.snapshot():
        sources = dict(store.select(AbstractionRow, "name", "source", name=names))
        first = {use.abstraction: use for use in _current_uses(store, abstraction=names)[::-1]}
        ids = [use.task_id for use in first.values()]
        pairs = {row.id: row.train for row in store.read(TaskRow, id=ids)}
    for name, source in sources.items():
        if use := first.get(name):
            program = f"{source.rstrip()}\n\n\n{use.program}"
            yield name, listing_of(program, by_size(pairs[use.task_id])[0].input)


def _current_uses(store: Store, **where: object) -> list[AbstractionUseRow]:
    """Return the uses in tasks that are still what they were when mined."""
    uses = store.read(AbstractionUseRow, **where)
    tasks = dict(store.select(TaskRow, "id", "fingerprint", id={use.task_id for use in uses}))
    return [use for use in uses if tasks.get(use.task_id) == use.task_fingerprint]
