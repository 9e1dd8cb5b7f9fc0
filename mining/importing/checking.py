"""Checking one item against its task. This runs in a worker, and touches no store."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from dsl.dialects.readings import Reading, readings_of
from dsl.dialects.slicing import Module
from dsl.dialects.solvers import SOLVER_NAME, file_line
from dsl.programs import AnyProgram, Program, ProgramError
from dsl.task import Task
from mining.commentary.prose import Prose, prose_in
from mining.common import origins
from mining.common.origins import Credit
from mining.common.textfiles import FileError, valid_unicode
from mining.importing.items import Cause, Code, Item
from mining.ingest.validation import (
    accept_program,
    offer_commentary,
    reject,
    store_prose,
)
from mining.retrieval.features import by_size
from mining.store import Change
from mining.store.rows.imports import ExtraPairsRow
from mining.store.rows.programs import ProgramRow
from reasoner.sandbox import Failure, Limits, Sandbox, confinement
from reasoner.sandbox.inertness import is_inert
from reasoner.sandbox.memorization import memorization

ROW_SECONDS = 1.0
"""The time limit per grid for a row of a table, as among so many some never end."""

SEARCH_SECONDS = 0.25
SEARCH_TIMEOUTS = 50
"""The time limit on each task of the corpus, and how often a program without a task may hit it."""
CONVENTION_TRIALS = 12
"""On how many tasks a program without a task is tried in every convention."""


@dataclass(frozen=True)
class Job:
    """An item, and its task as the store knows it: None if running it must tell."""

    item: Item
    task: Task | None

    @property
    def is_quick(self) -> bool:
        """Whether it is best sent to a worker with many others."""
        return bool(self.task) and (
            self.item.is_row or not (self.item.code or self.item.four_parts)
        )


@dataclass(frozen=True)
class Checked:
    """The rows that an item leads to, or why it is rejected."""

    program: ProgramRow | None = None
    program_change: Change = Change()  # noqa: RUF009
    """What stores the program."""
    change: Change = Change()  # noqa: RUF009
    """What stores its words or pairs, or else its rejection."""
    cause: str = ""
    reason: str = ""
    solves: tuple[str, ...] = ()
    """For an item without a task, the ids of the tasks whose training pairs it reproduces."""


@dataclass(frozen=True)
class Checker:
    """Checks the items of one import."""

    credit: Credit
    origin: str = origins.IMPORT
    seconds: float | None = None
    """The time limit per grid, if not the default."""
    corpus: Sequence[Task] = ()
    """Where a program without a task looks for one."""

    def __call__(self, jobs: list[Job]) -> list[Checked]:
        with _sandbox(self.seconds or ROW_SECONDS).turn():  # For rows to be screened together.
            return list(map(self._guarded, jobs))

    def check(self, item: Item, task: Task | None) -> Checked:
        """Return what the checks make of an item."""
        credit = self.credit
        if item.written_by and credit.written_by == origins.UNKNOWN:
            credit = replace(credit, written_by=item.written_by.value)
        if item.license:
            stated = [credit.license] * (credit.license != origins.UNKNOWN)
            credit = replace(credit, license=origins.joint_license(item.license, *stated))
        if item.code:
            return self._check_code(item, item.code, task, credit)
        assert task is not None
        if item.four_parts:
            made = offer_commentary(task, item.four_parts, self.origin, credit)
            if not made.program:
                return Checked(
                    change=made.change, cause=Cause.FAILS_CHECKS.value, reason=made.reason
                )
            others = tuple(row for row in made.change.rows if row is not made.program)
            return Checked(made.program, Change((made.program,)), replace(made.change, rows=others))
        if item.extra_pairs:
            pairs = tuple(pair for pair in item.extra_pairs if pair not in task.pairs)
            return Checked(
                change=Change((ExtraPairsRow(task.id, credit.import_id, task.fingerprint, pairs),))
            )
        return Checked(change=self._words(task, "", item.prose, credit))

    def _words(self, task: Task, program_id: str, prose: Prose, credit: Credit) -> Change:
        return store_prose(task, program_id, prose.commentary(), self.origin, prose.flags, credit)

    def _guarded(self, job: Job) -> Checked:
        try:
            return self.check(job.item, job.task)
        except (RecursionError, MemoryError):
            return Checked(cause=Cause.UNREADABLE.value, reason="it is nested too deeply")
        except FileError as error:
            return Checked(cause=Cause.UNREADABLE.value, reason=str(error))

    def _check_code(self, item: Item, code: Code, task: Task | None, credit: Credit) -> Checked:
        module = _module(valid_unicode(code.text))
        try:
            find = code.helpers or (lambda _: None)
            readings = readings_of(module, code.entry, find, python=not confinement.missing())
        except ProgramError as error:
            return Checked(cause=Cause.UNREADABLE.value, reason=str(error))
        if task is None:
            return self._find_tasks([reading.program for reading in readings])
        sandbox = _sandbox(self.seconds or (ROW_SECONDS if item.is_row else Limits.cpu_seconds))
        with sandbox.turn():
            programs = [reading.program for reading in readings]
            nodes = (node for block in module.blocks for node in block.nodes)
            is_screened = item.is_row and is_inert(nodes)
            choice = sandbox.screen(programs, task.pairs) if is_screened else None
            # A DSL program shares nothing with the others, so its screening is its verdict.
            if not (choice and (choice.failure or isinstance(choice.program, Program))):
                choice = sandbox.choose(programs, task.pairs)
            program = choice.program
            reading = next(one for one in readings if one.program is program)
            if choice.failure:
                cause, reason = choice.failure.value, _with_file_lines(choice.reason, reading)
            elif sign := memorization(program, task.pairs, sandbox):
                cause, reason = Cause.MEMORIZED.value, sign
            else:
                row, change = accept_program(task, program, self.origin, (), credit, sandbox)
                prose = item.prose | prose_in(_own_text(module, reading, code), reading.entry)
                return Checked(row, change, self._words(task, row.id, prose, credit))
        # A table may hold millions of wrong programs, which are not worth keeping.
        kept = (
            Change()
            if item.is_row
            else reject(task.id, "program", self.origin, reason, program.source).change
        )
        return Checked(change=kept, cause=cause, reason=reason)

    def _find_tasks(self, programs: Sequence[AnyProgram]) -> Checked:
        sandbox, solved, timeouts = _sandbox(self.seconds or SEARCH_SECONDS), [], 0
        with sandbox.turn():
            programs = list(_working(programs, self.corpus[:CONVENTION_TRIALS], sandbox))
            for task in self.corpus:
                choice = sandbox.choose(programs, by_size(task.train))
                solved += [task.id] * choice.verdict.ok
                timeouts += choice.failure is Failure.LIMIT
                if choice.failure is Failure.NO_CONFINEMENT:
                    return Checked(cause=choice.failure.value, reason=choice.reason)
                if timeouts == SEARCH_TIMEOUTS and not solved:
                    reason = f"it names no task, and hit a limit on {timeouts} before it solved any"
                    return Checked(cause=Failure.LIMIT.value, reason=reason)
        reason = f"it names no task, and solves none of the corpus's {len(self.corpus)}"
        return (
            Checked(solves=tuple(solved))
            if solved
            else Checked(cause=Cause.SOLVES_NOTHING.value, reason=reason)
        )


def _working(
    programs: Sequence[AnyProgram], tasks: Sequence[Task], sandbox: Sandbox
) -> Iterator[AnyProgram]:
    """Yield the readings worth trying on a whole corpus: one for each way that they behave."""
    seen = set()
    for program in programs:
        grids = tuple(
            one.grid for one in sandbox.run(program, (task.train[0].input for task in tasks))
        )
        if not any(grids) or grids not in seen:
            yield program
        seen.add(grids)


def _own_text(module: Module, reading: Reading, code: Code) -> str:
    """Return what of a file speaks of this program, with the comments above its definitions."""
    is_shared = (
        code.entry and sum(bool(SOLVER_NAME.fullmatch(one.name)) for one in module.blocks) > 1
    )
    if not is_shared:
        return module.text
    lines = set(reading.file_lines).intersection(
        line for block in module.blocks if block.name for line in block.lines
    )
    for line in sorted(lines):
        while line > 1 and module.lines[line - 2].startswith("#"):
            lines.add(line := line - 1)
    return module.excerpt(sorted(lines))


def _with_file_lines(reason: str, reading: Reading) -> str:
    def in_file(line: re.Match[str]) -> str:
        return f"line {file_line(reading.file_lines, int(line[1])) or line[1]}"

    return re.sub(r"\bline (\d{1,9})", in_file, reason, count=1)


@cache
def _sandbox(seconds: float) -> Sandbox:
    return Sandbox(Limits(cpu_seconds=seconds))


_module = lru_cache(maxsize=1)(Module)
