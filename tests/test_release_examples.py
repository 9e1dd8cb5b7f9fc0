"""What the manual of release 0.1 told people to run still runs, on a store that it wrote."""

import json
import re
import shlex
from functools import partial
from pathlib import Path

import pytest

import mining
from mining.library import library_files
from reasoner.effort import Effort
from tests.support.clusters import use_word_model
from tests.support.commands import run
from tests.support.stores import format_1_store
from tests.support.tasks import document, flip_task, write_tasks

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).with_name("fixtures") / "release-0.1-examples.md"
SECTIONS = dict(re.findall(r"(?ms)^## (\w+)$(.*?)(?=^## |\Z)", EXAMPLES.read_text("utf-8")))


@pytest.fixture
def users_folder(monkeypatch, in_process):
    """The files that the examples name. Their slowest parts are cut short or left out."""
    format_1_store(Path("arcmine.duckdb"))
    Path("task.json").write_text(json.dumps(document(flip_task())))
    write_tasks(Path("my-tasks"), flip_task())
    Path("solvers.py").write_text("def solve_67a3c6ac(I):\n    O = vmirror(I)\n    return O\n")
    Path("my-commentary").mkdir()
    Path("my-commentary/00d62c1b.md").write_bytes(library_files()["00d62c1b"].read_bytes())
    use_word_model(monkeypatch).width = 384
    monkeypatch.setattr("mining.clusters.reducing.FEWEST_FOR_NEIGHBORS", 10_000)
    monkeypatch.setattr(mining, "similar", partial(mining.similar, limit=3))
    monkeypatch.setattr(Effort, "work", Effort.QUICK.work)


@pytest.mark.parametrize("section", SECTIONS)
def test_the_examples_run(section, users_folder, capsys):
    blocks, names = re.findall(r"(?s)```(\w+)\n(.*?)```", SECTIONS[section]), {}
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, names)
            continue
        for line in code.splitlines():
            ran = run(capsys, *shlex.split(line)[1:])
            assert (ran.code, bool(ran.out)) == (0, True), f"{line}: {ran.err}"
