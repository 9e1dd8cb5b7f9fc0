"""Finding what a file or folder offers, without running any of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from dsl.dialects import Solver, read_solvers
from dsl.task import Task
from mining.common import origins
from mining.common.textfiles import FileError, files_below, read_text
from mining.ingest.validation import Validated, offer_commentary, offer_program

SOLVER_SUFFIXES = (".py",)
COMMENTARY_SUFFIXES = (".md", ".markdown")


@dataclass(frozen=True)
class Rejected:
    """A solver or commentary that was not stored, where it lies, and why."""

    task_id: str
    place: str
    reason: str


@dataclass(frozen=True)
class Offer:
    """A solver, or the text of a commentary, and the ids that its task may have."""

    ids: tuple[str, ...]
    place: str
    content: Solver | str

    @property
    def text(self) -> str:
        """The solver's source, or the commentary."""
        return self.content if isinstance(self.content, str) else self.content.program.source

    def check(self, task: Task) -> Validated:
        """Return what the checks make of it. A solver's faults name lines of its file."""
        if isinstance(solver := self.content, str):
            return offer_commentary(task, solver, origins.IMPORT)
        validated = offer_program(task, solver.program, origins.IMPORT)
        reason = re.sub(
            r"\bline (\d+)", lambda line: f"line {solver.file_line(int(line[1]))}", validated.reason
        )
        return replace(validated, reason=reason)


def read_offers(path: Path) -> list[Offer | Rejected]:
    """Return the solvers and commentaries in a file, or anywhere below a folder."""
    if path.is_dir():
        files = files_below(path, SOLVER_SUFFIXES + COMMENTARY_SUFFIXES)
        found = [offer for file in files for offer in _in_folder(file)]
    else:
        found = list(_in_file(path))
    if not found:
        wanted = "`def solve_<task id>(I)` and no four-part commentary"
        raise FileError(path, f"holds no {wanted}")
    return found


def _in_folder(path: Path) -> Iterator[Offer | Rejected]:
    try:
        yield from _in_file(path) if path.stem.lower() != "readme" else ()
    except FileError as error:
        yield Rejected(path.stem, str(path), error.cause)


def _in_file(path: Path) -> Iterator[Offer | Rejected]:
    text = read_text(path)
    suffix = path.suffix.lower()
    if suffix in COMMENTARY_SUFFIXES or (suffix not in SOLVER_SUFFIXES and "```" in text):
        # The commentary paper's logs are named `<task id>_<sample>.md`.
        yield Offer((path.stem, re.sub(r"_\d+$", "", path.stem)), str(path), text)
        return
    found = read_solvers(text)
    for solver in found.solvers:
        yield Offer((solver.task_id,), f"{path}:{solver.line}", solver)
    for bad in found.unreadable:
        yield Rejected(bad.task_id, f"{path}:{bad.line}", f"line {bad.line}: {bad.reason}")
