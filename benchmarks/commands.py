"""How long the main commands take as whole processes: `python -m benchmarks.commands`.

The first build is cold: an empty store and empty compile caches, with the embedding model already
downloaded. `--no-library` makes it search all 400 tasks.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.processes import measure


def interrupt_seconds(folder: Path, env: dict[str, str]) -> float:
    """Return how long a busy `solve` takes to end after Ctrl-C."""
    command = [sys.executable, "-m", "mining", "solve", "arc2/train-new", "--db", "other.duckdb"]
    with subprocess.Popen(command, cwd=folder, env=env, start_new_session=True) as process:
        time.sleep(8)
        os.killpg(process.pid, signal.SIGINT)
        started = time.perf_counter()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-library", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        env = os.environ | {"NUMBA_CACHE_DIR": str(Path(scratch, "numba"))}
        build = ["build", "--json", *(["--no-library"] if options.no_library else [])]
        cold = measure(*build, cwd=folder, env=env)
        print(f"cold build: {cold}; solved {json.loads(cold.output)['solved']}", flush=True)
        for command in (build, ["--help"], ["status"], ["hints", "arc1/train:00d62c1b"]):
            times = sorted(measure(*command, cwd=folder, env=env).seconds for _ in range(3))
            print(f"{' '.join(command)}: {times[1]:.2f} s (median of three)", flush=True)
        print(f"Ctrl-C: {interrupt_seconds(folder, env):.2f} s")


if __name__ == "__main__":
    main()
