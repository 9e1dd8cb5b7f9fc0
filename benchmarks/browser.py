"""The page's size, opening time and smoothness: `python -m benchmarks.browser STORE`.

It measures the file of a built store, then the file and the server of a stand-in for a large one:
copies of its tasks under new ids, each tactic with a text of its own. Chromium draws without a GPU
here, which is the slow case.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page

import mining
from benchmarks.copies import enlarged
from mining.store import Store
from tests.support.chromium import chromium, tab

FRAMES = 30
STARTING_MS = 2_000
"""For Chromium to finish starting, which is no part of opening the page."""
WORKOUT = Path(__file__).with_name("browser_frames.js")


def cpu_seconds() -> float:
    """Return the CPU time of this process and of those under it: the sandbox, or Chromium."""
    family = (psutil.Process(), *psutil.Process().children(recursive=True))
    total = 0.0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def timed(label: str, times: int = 1) -> Iterator[None]:
    """Print what each of some repeats took. On a busy machine, go by the CPU time."""
    clocks = {"wall": time.perf_counter, "CPU in all": cpu_seconds}
    before = {name: read() for name, read in clocks.items()}
    yield
    taken = (f"{(read() - before[n]) * 1000 / times:,.0f} ms {n}" for n, read in clocks.items())
    print(f"  {label}: {', '.join(taken)}", flush=True)


def await_element(page: Page, selector: str) -> None:
    page.wait_for_function("one => document.querySelector(one)", arg=selector, timeout=0)


def measure(store: Store, out: Path | None) -> None:
    """Time a first visit to a store's file or, with no `out`, to its server."""
    counts = store.counts()
    print(
        f"{counts['tasks']:,} tasks, {counts['tactics']:,} tactics, {'file' if out else 'served'}"
    )
    if out:
        with timed("writing the page"):
            report = mining.browse(out, db=store)
        print(f"  {report.bytes / 1e6:.1f} MB, {report.tasks:,} tasks in full")
    with chromium() as browser, tab(browser, offline=bool(out)) as page, ExitStack() as stack:
        page.wait_for_timeout(STARTING_MS)
        with timed("until the themes and their pictures are drawn"):
            url = report.url if out else stack.enter_context(mining.serve_page(db=store))
            page.goto(url, timeout=0)
            await_element(page, ".entry .grid")
        with timed("then the map and the list"):
            page.keyboard.press("3")
            await_element(page, ".label")
        for action in ("zooming", "scrolling"):
            with timed(f"a frame of {action}", FRAMES):
                page.evaluate(WORKOUT.read_text("utf-8"), [action, FRAMES])
        for label, words in (
            ("the first search", "fill enclosed areas"),
            ("a later one", "mirror"),
        ):
            with timed(label):
                page.fill(".search", words)
                await_element(page, f"main:not([aria-busy]) .summary a[href*={words[-5:]}]")
        with timed("opening the first task"):
            page.evaluate("document.querySelector('.row').click()")
            await_element(page, ".pair")
        with timed("the next"):
            page.keyboard.press("]")
            await_element(page, "[aria-label=Previous][href]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store that `arcmine build` has clustered")
    parser.add_argument("--tasks", type=int, default=100_000, help="in the large store")
    options = parser.parse_args()
    store = Store(options.store)
    with tempfile.TemporaryDirectory() as folder:
        measure(store, Path(folder, "page.html"))
        large = enlarged(store, Path(folder, "large.duckdb"), options.tasks, "scenes", "detections")
        measure(large, Path(folder, "large.html"))
        measure(large, None)


if __name__ == "__main__":
    main()
