"""Each page's `sh` and `python` blocks run as pasted, in order, in a folder of their own.

What needs a key, a network or the reader's own files is fenced as `bash`, and is not run. To be
quick, the bundled splits are cut short, the search has little effort and the embedder is a double.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import mining
from mining import library
from mining.corpora import bundled
from reasoner.effort import Effort
from tests.support.clusters import use_word_model
from tests.support.commands import run

DOCS = Path(__file__).parents[1] / "docs"
GUIDES = [
    "mining",
    "generating",
    "tactics",
    "own-solver",
    "solving",
    "models",
    "publishing",
]
TASKS_PER_SPLIT = 8
COMMAND = re.compile(r"(?m)^.*<<'EOF'\n(?s:.*?)^EOF$|^\S(?:.*\\\n)*.*")


def blocks(page):
    return re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", page.read_text("utf-8"))


# The patterns' examples and the benchmarks have tests of their own.
PAGES = sorted(
    page
    for page in DOCS.rglob("*.md")
    if blocks(page) and page.stem not in ("patterns", "benchmarks")
)


@pytest.fixture
def small_world(monkeypatch, in_process):
    """Keep the first few tasks of each training split, and those that the examples name."""
    examples = "".join(code for page in PAGES for _, code in blocks(page))
    whole = {name: bundled.split_ids(name) for name in bundled.SPLITS}
    short = {
        name: [id for n, id in enumerate(whole[name]) if n < TASKS_PER_SPLIT or id in examples]
        for name in ("arc1/train", "arc2/train-new")
    }
    monkeypatch.setattr(bundled, "split_ids", (whole | short).get)
    for name, value in list(vars(library).items()):  # Other tests must not see the short splits.
        if hasattr(value, "cache_clear"):
            monkeypatch.setattr(library, name, cache(value.__wrapped__))
    use_word_model(monkeypatch)
    monkeypatch.setattr("mining.clusters.reducing.FEWEST_FOR_NEIGHBORS", 10_000)
    monkeypatch.setattr(Effort, "work", Effort.QUICK.work // 2)
    monkeypatch.setattr("webbrowser.open", lambda url: True)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def readme_store(small_world, tmp_path_factory):
    """What the README's `build` makes, built once for all pages."""
    path = tmp_path_factory.getbasetemp() / "readme.duckdb"
    if not path.exists():
        mining.build(db=path)
    return path


def run_as_pasted(command, capsys):
    """Run `arcmine` in this process, where the world is small, and anything else in a shell."""
    if not command.startswith("arcmine "):
        subprocess.run(["bash", "-c", command], check=True)
        return
    stated = re.search(r"# exits with (\d+)", command)
    ran = run(capsys, *shlex.split(command.replace("\\\n", ""), comments=True)[1:])
    assert ran.code == (int(stated[1]) if stated else 0), f"{command}: {ran.err}"
    assert ran.out or ran.err, f"{command} printed nothing"


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_opens_with_commands(guide):
    opening = (DOCS / f"{guide}.md").read_text("utf-8").splitlines()[:10]
    assert "```sh" in opening


@pytest.mark.slow
@pytest.mark.xdist_group("guides")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_runs_as_pasted(page, readme_store, capsys):
    if page.stem != "mining":  # That guide imports before it builds.
        shutil.copy(readme_store, "arcmine.duckdb")
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        else:
            for command in COMMAND.findall(code):
                run_as_pasted(command, capsys)
