"""How long the main commands take as whole processes: `python -m benchmarks.commands FOLDER`.

The stores and caches stay in the folder, so that some rows can be run again. A cold row starts with
no store and no compiled code, and with the embedding model already downloaded. `--code` names
another checkout to measure, such as an earlier release.
"""

import argparse
import compileall
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.copies import enlarged
from benchmarks.processes import Measured, measure
from mining.store import Store

TASK = "arc1/train:00d62c1b"
SOURCES = 100_000


@dataclass(frozen=True)
class Bench:
    """A folder to work in, and the code to run there."""

    folder: Path
    code: Path

    @property
    def env(self) -> dict[str, str]:
        """The environment of a user whose caches are in the folder."""
        caches = {name: str(self.folder / "cache") for name in ("ARCMINE_CACHE", "NUMBA_CACHE_DIR")}
        return os.environ | caches | {"PYTHONPATH": str(self.code)}

    def once(self, *command: object) -> Measured:
        """Return what a command takes."""
        return measure(*command, cwd=self.folder, env=self.env)

    def median(self, *command: object) -> str:
        """Return the median time of three runs."""
        seconds = [self.once(*command).seconds for _ in range(3)]
        runs = ", ".join(f"{one:.2f}" for one in seconds)
        return f"{statistics.median(seconds):.2f} s (of {runs})"


def cold_build(bench: Bench) -> Measured:
    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    (bench.folder / "arcmine.duckdb").unlink(missing_ok=True)
    return bench.once("build")


def first_solve(bench: Bench) -> Measured:
    with tempfile.TemporaryDirectory() as empty:
        return Bench(Path(empty), bench.code).once("solve", "arc2/train-new", "--limit", 20)


def hints_from_many(bench: Bench) -> str:
    """Time the first call, which indexes the store unless that was done before, and later ones."""
    if not (path := bench.folder / "large.duckdb").exists():
        enlarged(Store(bench.folder / "arcmine.duckdb"), path, SOURCES)
    command = ("hints", TASK, "--db", path)
    return f"first {bench.once(*command)}; then {bench.median(*command)}"


def interrupt(bench: Bench) -> str:
    """Time the end of a busy `solve` after Ctrl-C."""
    command = [sys.executable, "-m", "mining", "solve", "arc2/train-new", "--db", "other.duckdb"]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    with subprocess.Popen(
        command, cwd=bench.folder, env=bench.env, start_new_session=True
    ) as solve:
        time.sleep(8)
        os.killpg(solve.pid, signal.SIGINT)
        started = time.perf_counter()
    return f"{time.perf_counter() - started:.2f} s"


ROWS: dict[str, Callable[[Bench], object]] = {
    "cold-build": cold_build,
    "first-solve": first_solve,
    "unchanged-build": lambda bench: bench.median("build"),
    "hints": lambda bench: bench.median("hints", TASK),
    "hints-from-many": hints_from_many,
    "tactics": lambda bench: bench.median("tactics", "fill enclosed areas"),
    "export": lambda bench: bench.once("export", "dataset", "--fine-tuning"),
    "status": lambda bench: bench.median("status"),
    "help": lambda bench: bench.median("--help"),
    "interrupt": interrupt,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--code", type=Path, default=Path(__file__).parents[1])
    options = parser.parse_args()
    # A cold row deletes the folder's store, so it must be one that was made here.
    mark = options.folder / ".benchmark"
    if options.folder.exists() and not mark.exists():
        parser.error(f"{options.folder} should be a new folder, or one from an earlier run")
    options.folder.mkdir(parents=True, exist_ok=True)
    mark.touch()
    bench = Bench(options.folder.resolve(), options.code.resolve())
    for package in ("dsl", "reasoner", "mining"):  # As pip does on installing.
        compileall.compile_dir(bench.code / package, quiet=1)
    for row in options.rows:
        print(f"{row}: {ROWS[row](bench)}", flush=True)


if __name__ == "__main__":
    main()
