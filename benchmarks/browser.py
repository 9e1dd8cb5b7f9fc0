"""The page's size, opening time and smoothness: `python -m benchmarks.browser STORE`.

It measures the page of a built store, and then that of a stand-in for a large one: copies of its
tasks under new ids, their tactics reworded and spread over a map with four times the clusters.
Chromium draws without a GPU here, which is the slow case.
"""

import argparse
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page

import mining
from mining.store import Change, Row, Store
from mining.store.rows.clusters import ClusterRow, TacticClusterRow
from mining.store.rows.programs import CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.tasks import DetectionRow, SceneRow, TaskRow
from tests.support.chromium import chromium, tab

TACTICS = 30_000
OPENINGS = 5
QUARTERS = 4
COPIED = (TaskRow, ProfileRow, SceneRow, DetectionRow, ProgramRow, CommentaryRow, StepRow)
IDS = ("id", "task_id", "program_id", "commentary_id", "tactic_id")
FRAMES = Path(__file__).with_name("browser_frames.js")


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


def until_drawn(page: Page, action: Callable[[], object], selector: str) -> float:
    """Return the seconds from an action until some element is on screen."""
    started = time.perf_counter()
    action()
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
    return time.perf_counter() - started


def measure(store: Store, out: Path) -> None:
    started = time.perf_counter()
    report = mining.browse(store, out)
    print(f"{report.tactics:,} tactics, {report.clusters} clusters, {report.tasks:,} tasks in full")
    print(f"  file: {report.bytes / 1e6:.1f} MB, written in {time.perf_counter() - started:.1f} s")
    with chromium() as browser:
        openings = []
        for _ in range(OPENINGS):
            with tab(browser) as page:
                openings.append(until_drawn(page, lambda: page.goto(report.url), ".label"))
        print(f"  usable after {statistics.median(openings):.2f} s (slowest {max(openings):.2f} s)")
        with tab(browser) as page:
            until_drawn(page, lambda: page.goto(report.url), ".label")
            for name, frames in page.evaluate(FRAMES.read_text("utf-8")).items():
                slow = statistics.quantiles(frames, n=20)[-1]
                print(f"  {name}: {statistics.median(frames):.0f} ms a frame, {slow:.0f} at 95%")
            page.keyboard.press("3")
            page.wait_for_selector(".tile")
            click = "document.querySelector('.tile').click()"
            seconds = until_drawn(page, lambda: page.evaluate(click), ".pair")
            print(f"  a task opens in {seconds:.2f} s")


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
