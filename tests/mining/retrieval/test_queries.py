from dataclasses import replace

import pytest

from mining.corpora import CorpusError
from mining.retrieval import RetrievalError, hints, similar
from mining.store import StoreError
from tests.support.retrieval import RULES, store_with, stored, task_for, transformed


@pytest.fixture(scope="module")
def unsolved(tmp_path_factory):
    tasks = [task_for(rule, number) for rule in RULES for number in range(2)]
    tasks.append(transformed(task_for("fill"), mirror=True))
    return store_with(tmp_path_factory.mktemp("store"), *(stored(task, False) for task in tasks))


def test_similar_knows_unsolved_tasks_and_never_lists_the_task_in_any_guise(unsolved):
    found = similar([task_for(rule) for rule in RULES], 1, db=unsolved)
    assert found == {f"{rule}0": [f"{rule}1"] for rule in RULES}


def test_similar_takes_tasks_that_are_not_stored(unsolved):
    found = similar([task_for("crop", 9)], 50, db=unsolved)["crop9"]
    assert (set(found[:2]), len(found)) == ({"crop0", "crop1"}, 11)


def test_similar_takes_the_id_of_a_stored_task(unsolved):
    assert similar("crop0", 1, db=unsolved) == {"crop0": ["crop1"]}
    with pytest.raises(CorpusError, match="crop9: no such file"):
        similar("crop9", db=unsolved)


def test_similar_never_lists_a_task_under_its_own_id(unsolved):
    namesake = replace(task_for("crop", 9), id="crop0")
    assert "crop0" not in similar([namesake], 50, db=unsolved)["crop0"]


def test_only_the_default_store_may_be_missing():
    assert hints(task_for("fill")).sources == ()
    with pytest.raises(StoreError, match=r"no store at typo\.duckdb"):
        hints(task_for("fill"), db="typo.duckdb")


def test_similar_needs_a_store(tmp_path):
    with pytest.raises(StoreError, match="arcmine build"):
        similar([task_for("fill")], db=tmp_path / "none.duckdb")


@pytest.mark.parametrize("options", [{"k": 0}, {"tokens": -1}, {"query": "  "}])
def test_senseless_requests_are_refused(unsolved, options):
    with pytest.raises(RetrievalError):
        hints(task_for("fill"), db=unsolved, **options)
