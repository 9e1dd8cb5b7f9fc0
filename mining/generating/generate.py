"""`generate`: from the user's request to a file of new tasks, and the report on it."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from more_itertools import always_iterable

from dsl.errors import ArcmineError
from dsl.types import MAX_SIDE
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.outputs import OutputFile
from mining.common.progress import SILENT, Progress
from mining.generating.attempts import Attempter, Maker
from mining.generating.drafts import ARC_SIDE, Kind, Limits
from mining.generating.filling import fill_by_model, fill_by_workers
from mining.generating.history import History
from mining.generating.inputs import new_inputs
from mining.generating.novelty import held_out_tasks
from mining.generating.output import GENERATED_TASKS, open_task_file
from mining.generating.parents import Parent, Selection, abstraction_users, read_parents
from mining.generating.rules import RuleMaker
from mining.generating.sheets import CONTACT_SHEET, contact_sheet
from mining.generating.variants import variant
from mining.generating.written import Recombiner, RuleWriter, read_descriptions
from mining.runs import model_settings
from mining.store import Store, StoreLike, open_store
from reasoner.models import Models
from reasoner.sandbox import confinement

VERSION = 2
"""Raised whenever the same settings may give other tasks, so that no old file is continued."""


@dataclass(frozen=True)
class GenerateReport:
    """What a file of generated tasks holds, and what this call rejected on the way."""

    path: Path
    kind: str
    tasks: int
    resumed: int
    """How many of the tasks were in the file already."""
    parents: int
    """How many stored tasks there were to start from."""
    attempts: int
    rejected: dict[str, int]
    """The number of attempts by cause of rejection, the commonest first."""
    stopped: str | None = None
    """Why there are fewer tasks than were asked for, if there are."""


def generate(
    kind: Kind | str,
    count: int,
    out: str | PathLike[str],
    *,
    db: StoreLike = DEFAULT_DB,
    seed: int = 0,
    tasks: Sequence[str] = (),
    themes: Sequence[str | int] = (),
    clusters: Sequence[str | int] = (),
    abstractions: Sequence[str] = (),
    difficulty: tuple[int, int | None] = (0, None),
    max_side: int = ARC_SIDE,
    models: Models | None = None,
    sheet: str | PathLike[str] | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> GenerateReport:
    """Write `count` new tasks of a kind as JSON Lines, each with its program and its parents.

    `tasks`, `themes`, `clusters` and `abstractions` choose the parents, and `difficulty` bounds the
    calls in a program. The same call again resumes, and one with a higher `count` adds to the file.
    `sheet` names an HTML page that shows 50 of the tasks.
    """
    if kind not in list(Kind):
        raise ArcmineError(f"the kind should be one of {', '.join(Kind)}, not {kind!r}")
    if count < 1:
        raise ArcmineError(f"the count should be at least 1, not {count}")
    if not 1 <= max_side <= MAX_SIDE:
        raise ArcmineError(f"the longest side should be from 1 to {MAX_SIDE}, not {max_side}")
    if models:
        _require_usable(Kind(kind))
    kind, limits, store = Kind(kind), Limits(max_side, *difficulty), open_store(db)
    output = OutputFile(out, GENERATED_TASKS, store=store.path)
    page = OutputFile(sheet, CONTACT_SHEET, store=store.path, output=out) if sheet else None
    names = (tasks, themes, clusters, abstractions)
    selection = Selection(*(list(always_iterable(one)) for one in names))
    held_out = held_out_tasks(store)
    parents = read_parents(store, selection.task_ids(store), held_out)
    selection.require_among(parents)

    makers, material = _makers(kind, store, parents, models)
    known = [(one.task.id, one.task.fingerprint, one.source, one.license) for one in parents]
    settings = fingerprint(VERSION, kind.value, seed, limits, known, material)[:12]
    attempter = Attempter(kind, makers, parents, limits, held_out, seed, settings)
    with ExitStack() as stack:
        if models and models.dry_run:  # Saved replies are read again, and nothing is written.
            scratch = Path(stack.enter_context(TemporaryDirectory()), "tasks.jsonl")
            output, page = OutputFile(scratch, GENERATED_TASKS), None
        history = History(kind, len(parents))
        file = stack.enter_context(open_task_file(output, settings, history, overwrite, progress))
        resumed, first, stopped = file.tasks, file.next_attempt, None
        if resumed < count:
            tick = stack.enter_context(progress.counting(f"Generating {kind}", count - resumed))
            if models:
                stopped = fill_by_model(file, count, tick, attempter, models, store)
            else:
                stopped = fill_by_workers(file, count, tick, attempter, workers, scheduler)
    if page:
        page.write(contact_sheet(output.path, seed))
    return GenerateReport(
        path=Path(out).expanduser(),
        kind=kind.value,
        tasks=file.tasks,
        resumed=resumed,
        parents=len(parents),
        attempts=file.next_attempt - first,
        rejected={cause.value: number for cause, number in file.rejected.most_common()},
        stopped=stopped,
    )


def _makers(
    kind: Kind, store: Store, parents: Sequence[Parent], models: Models | None
) -> tuple[Sequence[Maker], object]:
    """Return the kind's makers, and what they draw on besides the parents."""
    if kind is Kind.VARIANTS:
        return [variant], ()
    if kind is Kind.INPUTS:
        return [new_inputs], ()
    users = abstraction_users(store, parents)
    maker = RuleMaker(parents, users)
    if not models:
        return [maker], list(users)
    descriptions = read_descriptions(store, parents)
    material = (list(users), model_settings(models), descriptions)
    return [RuleWriter(models, parents, descriptions), Recombiner(maker)], material


def _require_usable(kind: Kind) -> None:
    if kind is not Kind.RULES:
        raise ArcmineError(f"a model can only make rules; {kind} need none")
    if lack := confinement.missing():
        raise ArcmineError(f"a model's input generator runs only under confinement, and {lack}")
