"""Timing a whole `arcmine` command, workers included."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Measured:
    """What a command took. Memory is the peak of its processes' summed resident sizes."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    largest_megabytes: float
    output: str

    def __str__(self) -> str:
        memory = f"{self.megabytes:,.0f} MB (largest process {self.largest_megabytes:,.0f} MB)"
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.1f} CPU s, {memory}"


def measure(*arguments: object, cwd: Path, env: Mapping[str, str] | None = None) -> Measured:
    """Run `arcmine` to its end, looking at its processes five times a second."""
    command = [str(Path(sys.executable).with_name("arcmine")), *map(str, arguments)]
    cpu: dict[int, float] = {}
    total = largest = 0
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=env, stdout=output)
        while process.poll() is None:
            sizes = [0]
            root = psutil.Process(process.pid)
            for member in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    sizes.append(member.memory_info().rss)
                    # A fork server's children come and go between looks, and are added to its own.
                    cpu[member.pid] = sum(member.cpu_times()[: 2 if member is root else 4])
            total, largest = max(total, sum(sizes)), max(largest, *sizes)
            _wait(process, 0.2)
        seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"arcmine {arguments[0]} ended with code {process.returncode}")
        output.seek(0)
        return Measured(seconds, sum(cpu.values()), total / 2**20, largest / 2**20, output.read())


def _wait(process: subprocess.Popen[bytes], seconds: float) -> None:
    until = time.perf_counter() + seconds
    while process.poll() is None and time.perf_counter() < until:
        time.sleep(0.01)
