"""`browse`: write a store's page, and open it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mining.browser.contents import Contents
from mining.browser.launching import default_path, launch
from mining.browser.page import page
from mining.common.defaults import DEFAULT_DB, DEFAULT_PAGE_TASKS
from mining.common.outputs import FileKind, OutputFile
from mining.common.progress import SILENT, Progress
from mining.store import StoreLike, open_store

PAGE = FileKind(
    "a page that arcmine wrote",
    re.compile(r"<!doctype html>.*?\"default-src 'none'; script-src 'sha256-", re.DOTALL),
)


@dataclass(frozen=True)
class BrowseReport:
    """Where the page is, and what it holds."""

    path: Path
    url: str
    opened: bool
    """Whether a web browser was started on it."""
    bytes: int
    tasks: int
    """Those shown in full."""
    tactics: int
    clusters: int
    runs: int
    tasks_left_out: int
    tactics_left_out: int


def browse(
    out: str | PathLike[str] | None = None,
    *,
    db: StoreLike = DEFAULT_DB,
    limit: int = DEFAULT_PAGE_TASKS,
    tasks: Iterable[str] | str = (),
    progress: Progress = SILENT,
) -> BrowseReport:
    """Write the store as one HTML file that needs no network. Without `out`, open it too.

    The page shows up to `limit` tasks in full, those with the ids in `tasks` always among them,
    and up to `limit` results of `solve` runs.
    """
    store = open_store(db)
    output = OutputFile(default_path(store.path) if out is None else out, PAGE, store=store.path)
    contents = Contents(store, limit, [tasks] if isinstance(tasks, str) else list(tasks))
    names = contents.names_for_a_file()
    html = page(store.path.name, progress.track(contents.parts(names), "Drawing", len(names)))
    output.write(html)

    url, selection = output.path.resolve().as_uri(), contents.selection
    return BrowseReport(
        path=output.path,
        url=url,
        opened=out is None and launch(url),
        bytes=len(html),
        tasks=len(selection.in_full),
        tactics=selection.tactics,
        clusters=len(contents.catalog.clusters),
        runs=len(contents.runs),
        tasks_left_out=selection.tasks_left_out,
        tactics_left_out=selection.tactics_left_out,
    )
