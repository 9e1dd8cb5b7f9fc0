from dataclasses import replace

import pytest

from mining.clusters import exclude
from mining.retrieval import Retriever, index_cache
from mining.store import Change, Store
from mining.store.rows.programs import TacticRow
from mining.store.rows.retrieval import HintWeightRow
from reasoner.files import cache_dir
from tests.support.retrieval import one_of_each, solved, store_with, task_for

PUZZLE = task_for("fill", 9).puzzle


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(index_cache, "FEWEST_TASKS", 1)
    return store_with(tmp_path, *one_of_each())


def is_read_again(store):
    read = []
    index_cache.cached_index(store, read.append)
    return bool(read)


def test_a_cached_index_gives_the_same_hints_and_state(store):
    fresh, cached = Retriever.load(store), Retriever.load(store)
    assert not is_read_again(store)
    assert cached.hints(PUZZLE) == fresh.hints(PUZZLE)
    assert cached.state == fresh.state


def test_hints_follow_new_tasks_and_exclusions(store):
    assert Retriever.over(store).hints(PUZZLE).sources[0] == "fill0"
    store.apply(solved(task_for("fill", 1), "fill"))
    exclude(tasks="fill0", db=store)
    assert Retriever.over(store).hints(PUZZLE).sources[0] == "fill1"


def test_an_edited_text_is_read_again_but_new_weights_need_no_reading(store):
    Retriever.over(store)
    store.apply(Change((HintWeightRow(0, "source", "bias", 1.0, ""),)))
    assert not is_read_again(store)
    assert Retriever.over(store).calibration.without == {0: {"source": {"bias": 1.0}}}
    store.apply(Change((replace(store.read(TacticRow)[0], use_when="it is edited"),)))
    assert is_read_again(store)


def test_every_table_behind_the_index_is_in_its_key(store, monkeypatch):
    tables = set()

    def spying(method):
        return lambda self, table, *more, **where: (
            tables.add(table) or method(self, table, *more, **where)
        )

    for name in ("read", "select"):
        monkeypatch.setattr(Store, name, spying(getattr(Store, name)))
    Retriever.over(store)
    assert tables - {HintWeightRow} == index_cache.INPUTS.keys()


def test_a_damaged_or_unwritable_cache_only_costs_time(store, monkeypatch):
    hints = Retriever.over(store).hints(PUZZLE)
    (file,) = cache_dir().glob("indexes/*")
    file.write_bytes(file.read_bytes()[:200])
    assert Retriever.over(store).hints(PUZZLE) == hints
    monkeypatch.setenv("ARCMINE_CACHE", str(file))
    assert Retriever.over(store).hints(PUZZLE) == hints


def test_only_the_latest_stores_keep_their_indexes(store, tmp_path, monkeypatch):
    monkeypatch.setattr(index_cache, "STORES_KEPT", 1)
    Retriever.over(store)
    Retriever.over(other := store_with(tmp_path, *one_of_each(), name="other"))
    assert len(list(cache_dir().glob("indexes/*"))) == 1
    assert not is_read_again(other)
