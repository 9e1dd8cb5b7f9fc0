"""The page's data, as named parts. A file holds many, and the server makes any on request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby, islice, permutations
from typing import TypeAlias

from mining.browser.abstractions import traced_examples
from mining.browser.catalog import Catalog, read_catalog
from mining.browser.results import full_results, result_examples
from mining.browser.runs import latest_runs, summary_of
from mining.browser.scores import Scores, compare, scores_of
from mining.browser.selection import Selection, select_tasks
from mining.browser.tactics import read_prose
from mining.browser.tasks import example_pairs, full_tasks
from mining.common.sequences import batches
from mining.retrieval.queries import SimilarTasks
from mining.store import Store
from mining.store.rows.runs import RunRow, RunTaskRow
from mining.store.rows.tasks import TaskRow

Name: TypeAlias = tuple[str, ...]
"""The kind of a part and the ids that pick it out, as in `("result", RUN, TASK)`."""

SIMILAR_TASKS = 6


class Contents:
    """The parts that can be made of a store. What several of them need is read once."""

    def __init__(self, store: Store, limit: int, wanted: Sequence[str] = ()) -> None:
        self.store, self._limit, self._wanted = store, limit, wanted
        self._scores: dict[str, Scores] = {}

    @cached_property
    def catalog(self) -> Catalog:
        """What the page needs as it opens."""
        return read_catalog(self.store)

    @cached_property
    def selection(self) -> Selection:
        """The tasks that a file has room for."""
        with self.store.snapshot():
            examples = [one["task_id"] for row in self.catalog.clusters for one in row.exemplars]
            return select_tasks(self.store, self._limit, self._wanted, examples)

    @cached_property
    def runs(self) -> Mapping[str, RunRow]:
        """The runs that the page shows, by id."""
        return {run.id: run for run in latest_runs(self.store)}

    def names_for_a_file(self) -> list[Name]:
        """Return the names of all the parts that go into a file."""
        recorded = partial(self.store.select, RunTaskRow, "run_id", "task_id")
        results = list(
            islice((one for id in self.runs for one in recorded(run_id=id)), self._limit)
        )
        return [
            *(("catalog", ""), ("prose", ""), ("runs", "")),
            *((kind, id) for kind in ("example", "task") for id in self.selection.in_full),
            *(("abstraction", one.name) for one in self.catalog.abstractions),
            *(("run", id) for id in self.runs),
            *(("comparison", *two) for two in permutations(self.runs, 2)),
            *((kind, *one) for kind in ("result example", "result") for one in results),
        ]

    def parts(self, names: Iterable[Name]) -> Iterator[tuple[Name, object]]:
        """Yield those of the named parts that exist. Neighbors of one kind are read together."""
        for kind, alike in groupby(names, key=lambda name: name[:-1]):
            for ids in batches(name[-1] for name in alike):
                yield from (
                    ((*kind, id), part) for id, part in self._read(kind, ids) if part is not None
                )

    def _read(self, kind: Name, ids: Sequence[str]) -> Iterable[tuple[str, object]]:
        store = self.store
        match kind:
            case ("catalog",):
                return [("", self.catalog)]
            case ("prose",):
                return [("", read_prose(store, self.selection.listed))]
            case ("example",):
                return example_pairs(store, ids)
            case ("task",):
                return full_tasks(store, ids, partial(self._similar.to, k=SIMILAR_TASKS))
            case ("abstraction",):
                known = self.catalog.abstractions
                return traced_examples(store, [one for one in known if one.name in ids])
            case ("runs",):
                runs = self.runs.values()
                return [("", [summary_of(store, run, self._scored(run.id)) for run in runs])]
            case ("run",):
                return ((id, self._scored(id).tasks) for id in ids if id in self.runs)
            case ("comparison", run) if run in self.runs:
                others = (id for id in ids if id in self.runs)
                return ((id, compare(self._scored(run), self._scored(id))) for id in others)
            case ("result example", run):
                return result_examples(store, run, ids)
            case ("result", run):
                return full_results(store, run, ids, self.catalog.abstractions)
        return ()

    def _scored(self, run_id: str) -> Scores:
        if run_id not in self._scores:
            self._scores[run_id] = scores_of(self.store, self.runs[run_id])
        return self._scores[run_id]

    @cached_property
    def _similar(self) -> SimilarTasks:
        shown = self.store.select(TaskRow, "id", "fingerprint", id=self.selection.in_full)
        return SimilarTasks(self.store, dict(shown))
