from dataclasses import replace

import pytest

from dsl.task import Pair, Task
from mining.clusters import ClusterError, Exclusions, exclude, exclusions, update_clusters
from mining.store import Change, Drop
from mining.store.rows.programs import TacticRow
from mining.store.rows.tasks import TaskRow
from tests.support.clusters import themed


def test_an_excluded_tactic_stays_so_under_a_new_id(store):
    assert exclude(tactics=["fill1"], db=store).tactic_ids == ("fill1",)
    store.apply(Change(tuple(replace(row, id=f"new-{row.id}") for row in themed(fill=8))))
    update_clusters(store)
    assert exclusions(store).tactic_ids == ("new-fill1",)


def test_a_heading_stands_for_all_its_tactics_and_each_can_be_let_in_again(store):
    assert len(exclude(tactics="Count the objects", db=store).tactic_ids) == 5
    left = exclude(tactics=["count0", "count1", "count2"], undo=True, db=store)
    assert left.tactic_ids == ("count3", "count4")
    assert exclude(tactics="Count the objects", undo=True, db=store) == Exclusions()


def test_a_tactic_that_is_gone_can_be_let_in_by_its_text(store):
    (text,) = exclude(tactics="fill1", db=store).tactics
    store.apply(Change(drops=(Drop(TacticRow),)))
    assert exclude(tactics=text, undo=True, db=store) == Exclusions()


def test_tasks_and_origins_are_excluded_by_name(store):
    task = Task("abc", (Pair(((1,),), ((2,),)),), (((1,),),), (None,))
    store.apply(Change((TaskRow.of(task, "mine"),)))
    found = exclude(tasks="mine:abc", origins=["trace", "search"], db=store)
    assert found == Exclusions(task_ids=("abc",), origins=("search", "trace"))
    assert exclude(tasks="abc", undo=True, db=store).task_ids == ()


def test_one_unknown_name_changes_nothing(store):
    with pytest.raises(ClusterError, match="the origin 'libary' is not in the store"):
        exclude(tactics="fill1", origins="libary", db=store)
    with pytest.raises(ClusterError, match="the tactic 'fill1' is not excluded"):
        exclude(tactics="fill1", undo=True, db=store)
    assert exclusions(store) == Exclusions()
