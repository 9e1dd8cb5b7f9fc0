"""`check`: running a program on a task's training pairs, with nothing stored."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from dsl.programs import AnyProgram, Program, ProgramError, PythonProgram
from dsl.task import Puzzle
from dsl.types import Grid
from mining.common.defaults import DEFAULT_DB
from mining.corpora import CorpusError, load_task
from mining.corpora.corpus import TaskLike
from mining.importing.helpers import HelperModules, read_python
from mining.store import StoreLike, optional_store
from mining.store.lookup import find_task
from reasoner.checking import Check, PairResult, check_code, check_program
from reasoner.llm_solvers.drafts import Draft


@dataclass(frozen=True)
class CheckReport:
    """What a program made of a task. It is true if the program reproduces every training pair."""

    ok: bool
    pairs: tuple[PairResult, ...] = ()
    outputs: tuple[Grid | None, ...] = ()
    """Its output for each test input, or `None` where it fails. They are compared with nothing."""
    test_errors: tuple[str | None, ...] = ()
    warnings: tuple[str, ...] = ()
    """Reasons to distrust a program that is `ok`."""
    looks_up: bool = False
    """Whether the warning is that it has memorized the pairs."""
    error: str | None = None
    """Why it could not be run at all."""

    def __bool__(self) -> bool:
        return self.ok


def check(
    task: TaskLike,
    program: AnyProgram | str | PathLike[str],
    *,
    entry: str | None = None,
    db: StoreLike = DEFAULT_DB,
) -> CheckReport:
    """Run a program, its text or its `.py` file in the sandbox, on all of a task's inputs.

    `entry` names the function if the code has several. `db` is read only for a stored task's id.
    """
    try:
        puzzle = load_task(task).puzzle
    except CorpusError:
        puzzle = find_task(task, optional_store(db)).puzzle
    try:
        made = _run(program, puzzle, entry)
    except ProgramError as error:
        return CheckReport(False, outputs=(None,) * len(puzzle.test_inputs), error=str(error))
    judged = Draft(made.program.source, "").judged(made, puzzle)
    warnings = tuple(filter(None, (judged.refusal, *judged.evasions, *judged.doubts)))
    errors = tuple(one.error for one in made.tests)
    return CheckReport(made.ok, made.pairs, made.outputs, errors, warnings, bool(judged.refusal))


def _run(program: AnyProgram | str | PathLike[str], puzzle: Puzzle, entry: str | None) -> Check:
    if isinstance(program, Program | PythonProgram):
        return check_program(program, puzzle)
    if isinstance(program, str) and ("\n" in program or not program.endswith(".py")):
        return check_code(program, puzzle, entry)
    path = Path(program).expanduser()
    folder = path.resolve().parent
    return check_code(read_python(path), puzzle, entry, HelperModules(folder, folder))
