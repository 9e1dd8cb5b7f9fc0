import os
import subprocess
import sys
from contextlib import nullcontext

import pytest

from mining import Progress
from mining.workers import compile_kernels
from reasoner.strategies.enumeration.kernels import cache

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


@pytest.mark.parametrize(("last", "finished"), [("csv", True), ("no_such_module", False)])
def test_modules_are_counted_and_the_cache_is_ready_only_if_all_compile(
    monkeypatch, tmp_path, last, finished
):
    monkeypatch.setattr("reasoner.strategies.enumeration.uncompiled", lambda: ["json", last])
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    compile_kernels(1, None, progress := Recorder())
    assert progress.ticks == [("Compiling", 2)] * 2
    assert cache.is_compiled() is finished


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
