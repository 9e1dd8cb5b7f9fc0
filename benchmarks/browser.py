"""The page's size, opening time and smoothness: `python -m benchmarks.browser STORE`.

It measures the page of a built store, and then that of a stand-in for a large one: copies of its
tasks under new ids, their tactics reworded and spread over a map with four times the clusters.
Chromium draws without a GPU here, which is the slow case.
"""

import argparse
import math
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil
from playwright.sync_api import Page

import mining
from mining.store import Change, Row, Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.tasks import DetectionRow, SceneRow, TaskRow
from tests.support.chromium import chromium, tab

TACTICS = 30_000
FRAMES = 60
STARTING_MS = 5_000
"""For Chromium to finish starting, which is no part of opening the page."""
QUARTERS = 4
COPIED = (TaskRow, ProfileRow, SceneRow, DetectionRow, ProgramRow, CommentaryRow, StepRow)
IDS = ("id", "task_id", "program_id", "commentary_id", "tactic_id")
WORKOUT = Path(__file__).with_name("browser_frames.js")


def copied(row: Row, copy: int, **changes: object) -> Row:
    """Return a row under ids of its own."""
    ids = {name: f"{getattr(row, name)}-{copy}" for name in IDS if hasattr(row, name)}
    return replace(row, **ids, **changes)


def copies(store: Store) -> Iterator[Change]:
    """Yield copies of a store's rows, until they hold `TACTICS` tactics."""
    rng = random.Random(0)
    rows = [row for table in COPIED for row in store.read(table)]
    tactics, places = store.read(TacticRow), store.read(TacticClusterRow)
    clusters = store.read(ClusterRow)
    span = max(max(axis) - min(axis) for axis in zip(*((p.x, p.y) for p in places), strict=True))

    def moved(row: ClusterRow | TacticClusterRow, quarter: int) -> dict[str, float]:
        right, up = (span * (side + rng.gauss(0, 0.01)) for side in divmod(quarter, 2))
        return {"x": row.x + right, "y": row.y + up}

    def reworded(text: str) -> str:  # or it would compress as no real text does
        return " ".join(rng.sample(words := text.split(), len(words)))

    for copy in range(math.ceil(TACTICS / len(tactics))):
        quarter = copy % QUARTERS
        shift = quarter * len(clusters)
        new = [copied(row, copy) for row in rows]
        new += [copied(row, copy, description=reworded(row.description)) for row in tactics]
        new += [replace(row, id=row.id + shift, **moved(row, quarter)) for row in clusters]
        for row in places:
            cluster = row.cluster_id and row.cluster_id + shift
            new.append(copied(row, copy, cluster_id=cluster, **moved(row, quarter)))
        yield Change(tuple(new))


def cpu_seconds() -> float:
    """Return the CPU time of this process and of those under it: the sandbox, or Chromium."""
    family = (psutil.Process(), *psutil.Process().children(recursive=True))
    total = 0.0
    for process in family:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def timed(label: str, page: Page | None = None, times: int = 1) -> Iterator[None]:
    """Print what each of some repeats took, by the clock and in CPU time.

    On a busy machine, go by the CPU time. That of a page's main thread bounds its frame rate.
    """
    clocks = {"wall": time.perf_counter, "CPU in all": cpu_seconds}
    if page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        clocks["CPU on the main thread"] = lambda: next(
            metric["value"]
            for metric in session.send("Performance.getMetrics")["metrics"]
            if metric["name"] == "TaskDuration"
        )
    before = {name: read() for name, read in clocks.items()}
    yield
    taken = (f"{(read() - before[n]) * 1000 / times:,.0f} ms {n}" for n, read in clocks.items())
    print(f"  {label}: {', '.join(taken)}", flush=True)


def await_element(page: Page, selector: str) -> None:
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def measure(store: Store, out: Path) -> None:
    print(f"{store.counts()['tactics']:,} tactics")
    with timed("writing the page"):
        report = mining.browse(out, db=store)
    print(f"  {report.bytes / 1e6:.1f} MB, {report.clusters} clusters, {report.tasks:,} full tasks")
    with chromium() as browser, tab(browser) as page:
        page.wait_for_timeout(STARTING_MS)
        with timed("until the map and the list are drawn", page):
            page.goto(report.url)
            await_element(page, ".label")
        for action in ("zooming", "panning", "scrolling", "typing"):
            with timed(f"a frame of {action}", page, FRAMES):
                page.evaluate(WORKOUT.read_text("utf-8"), [action, FRAMES])
        page.keyboard.press("3")
        await_element(page, ".tile")
        with timed("opening a task", page):
            page.evaluate("document.querySelector('.tile').click()")
            await_element(page, ".pair")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", help="a store that `arcmine build` has clustered")
    store = Store(parser.parse_args().store)
    with tempfile.TemporaryDirectory() as folder:
        measure(store, Path(folder, "page.html"))
        large = Store(Path(folder, "large.duckdb"), create=True)
        for change in copies(store):
            large.apply(change)
        measure(large, Path(folder, "large.html"))


if __name__ == "__main__":
    main()
