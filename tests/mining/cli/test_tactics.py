import json

import pytest
from typer.testing import CliRunner

from mining.cli.tactics import app
from mining.clusters import ClusterError
from tests.support.clusters import store_of, themed, use_word_model


@pytest.fixture
def arcmine(tmp_path, monkeypatch):
    """Run a command on a store of three themes, and return its result."""
    use_word_model(monkeypatch)
    monkeypatch.chdir(tmp_path)
    store = store_of(tmp_path, *themed(fill=8, mirror=6, count=5))
    return lambda *words: CliRunner().invoke(
        app, [*words, "--db", str(store.path)], catch_exceptions=False
    )


def test_before_clustering_the_list_says_what_to_run(arcmine):
    assert "19 of the tactics. Run `arcmine cluster`" in arcmine("tactics").stderr


def test_cluster_prints_what_tactics_then_lists(arcmine):
    printed = arcmine("cluster").stdout
    assert "1 Fill: enclosed holes 8 8 fill" in " ".join(printed.split())
    assert arcmine("tactics").stdout == printed


def test_options_reach_the_settings(arcmine):
    options = ["--preset", "paper", "--seed", "3", "--min-cluster-size", "4", "--json"]
    found = json.loads(arcmine("cluster", "--embedding-model", "mine", *options).stdout)
    recipe = found["settings"].pop("recipe")
    assert found["settings"] == {"embedding_model": "mine", "seed": 3}
    assert (recipe["neighbors"], recipe["dimensions"], recipe["min_cluster_size"]) == (5, 2, 4)
    assert [row["size"] for row in found["clusters"]] == [8, 6, 5]


def test_a_renamed_cluster_is_shown_by_its_name_which_stays_text(arcmine):
    arcmine("cluster")
    assert arcmine("rename", "2", "[bold]Flips").stdout == "Cluster 2 is now: [bold]Flips\n"
    shown = arcmine("tactics", "--cluster", "[bold]flips").stdout
    assert shown.startswith("Cluster 2: [bold]Flips\n")
    assert "tactic mirror5, task task-mirror5, from library" in shown
    assert (
        json.loads(arcmine("rename", "2", "--undo", "--json").stdout)["name"]
        == "Mirror: grid, reflect"
    )


def test_a_query_prints_its_matches(arcmine):
    assert "from task-count2" in arcmine("tactics", "count2").stdout.splitlines()[1]
    found = json.loads(arcmine("tactics", "count2", "--limit", "1", "--json").stdout)
    assert [match["task_ids"] for match in found["matches"]] == [["task-count2"]]
    assert "no such texts" in arcmine("tactics", "count2", "--in", "chunks").stdout


def test_exclusions_are_made_listed_and_undone(arcmine):
    arcmine("exclude", "--tactic", "fill0", "--origin", "trace")
    assert "origin trace" in " ".join(arcmine("exclude").stdout.split())
    left = json.loads(arcmine("exclude", "--origin", "trace", "--undo", "--json").stdout)
    assert (left["tactic_ids"], left["origins"]) == (["fill0"], [])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tactics --in chunks", "needs a QUERY"),
        ("tactics holes --cluster 1", "not both"),
        ("rename 1", "either a NAME or --undo"),
        ("exclude --undo", "--undo needs"),
    ],
)
def test_options_that_do_not_go_together_are_refused(arcmine, words, message):
    with pytest.raises(ClusterError, match=message):
        arcmine(*words.split())
