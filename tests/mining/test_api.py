"""What `mining` promises. A released name or argument may never change."""

import inspect
from functools import partial

import pytest

import mining
from dsl import ArcmineError
from tests.support.tasks import mirror_task

CALLS = {
    "ablate": ["corpus"],
    "abstractions": [],
    "add": ["task", "program"],
    "browse": ["out"],
    "build": ["corpus"],
    "check": ["task", "program"],
    "cluster": [],
    "exclude": [],
    "export": ["folder"],
    "generate": ["kind", "count", "out"],
    "hint_prompts": ["corpus", "out"],
    "hints": ["task"],
    "import_path": ["path", "corpus"],
    "imports": ["db"],
    "learn": [],
    "learn_from": ["path"],
    "link_chunks": ["source"],
    "load_corpus": ["spec", "limit"],
    "load_task": ["spec"],
    "merged_chunks": [],
    "open_corpus": ["spec", "limit"],
    "rename": ["cluster", "name"],
    "remove_import": ["name"],
    "score": ["submission", "corpus"],
    "serve_page": [],
    "show": ["task"],
    "show_cluster": ["cluster"],
    "similar": ["corpus", "k"],
    "solve": ["corpus", "out"],
    "status": ["db"],
    "tactics": ["query"],
}
CLASSES = {
    *("AblationReport", "BrowseReport", "BuildReport", "ExportReport", "ImportReport"),
    *("LearnReport", "ScoreReport", "SolveReport", "Dossier", "StoreStatus", "Progress", "Store"),
    *("CheckReport", "GenerateReport"),
}


def test_the_public_names_and_their_positional_arguments_stay_as_they_are():
    assert set(mining.__all__) == CALLS.keys() | CLASSES
    for name, positional in CALLS.items():
        parameters = inspect.signature(getattr(mining, name)).parameters.values()
        assert [one.name for one in parameters if one.kind != one.KEYWORD_ONLY] == positional, name


@pytest.mark.usefixtures("hasty")
def test_every_path_may_start_at_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    home.mkdir()
    mining.solve(mirror_task(), "~/out.json", db="~/a.duckdb", effort="quick")
    assert mining.score("~/out.json", mirror_task()).score == 100
    mining.export("~/dataset", db="~/a.duckdb")
    assert mining.import_path("~/dataset", db="~/b.duckdb").restored
    assert {"out.json", "dataset", "b.duckdb"} <= {path.name for path in home.iterdir()}


@pytest.mark.parametrize("limit", [0, -1])
def test_a_limit_below_one_is_refused(mined, tmp_path, limit):
    (solvers := tmp_path / "solvers.py").write_text("def solve_mirror(I):\n    return I")
    for call in (mining.merged_chunks, partial(mining.import_path, solvers), mining.build):
        with pytest.raises(ArcmineError, match="at least 1"):
            call(db=mined, limit=limit)
