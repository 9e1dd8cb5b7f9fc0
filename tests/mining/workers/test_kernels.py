import os
import subprocess
import sys
from contextlib import nullcontext

import pytest

from mining import Progress
from mining.workers import compile_kernels

COUNT_COMPILES = """
from numba.core import event
with event.install_recorder("numba:compile") as compiles:
    import reasoner.strategies.enumeration.kernels.arena
started = [one.data["dispatcher"].__name__ for _, one in compiles.buffer if one.is_start]
print(*{"draft", "commit"}.intersection(started))
"""


class Recorder(Progress):
    def __init__(self):
        self.ticks = []

    def counting(self, label, total=None):
        return nullcontext(lambda: self.ticks.append((label, total)))


def test_the_modules_left_to_compile_are_counted_as_workers_import_them(monkeypatch):
    monkeypatch.setattr("reasoner.strategies.enumeration.uncompiled", lambda: ["json", "csv"])
    compile_kernels(1, None, progress := Recorder())
    assert progress.ticks == [("Compiling", 2)] * 2


@pytest.mark.parametrize(("left", "scheduler"), [([], None), (["json"], "tcp://127.0.0.1:1")])
def test_nothing_is_compiled_twice_nor_for_a_cluster(monkeypatch, left, scheduler):
    monkeypatch.setattr("reasoner.strategies.enumeration.uncompiled", lambda: left)
    compile_kernels(1, scheduler, progress := Recorder())
    assert progress.ticks == []


@pytest.mark.slow
def test_processes_that_start_together_compile_each_function_once(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", COUNT_COMPILES]
    both = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    compiled = [name for process in both for name in process.communicate()[0].split()]
    assert sorted(compiled) == ["commit", "draft"]
