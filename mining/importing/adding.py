"""`add`: storing one result from the user's own loop."""

import ast
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from dsl.dialects.slicing import Module
from dsl.errors import ArcmineError
from dsl.programs import AnyProgram, Program, PythonProgram
from dsl.task import Task
from mining.commentary.prose import Prose, advice
from mining.common import origins
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.origins import Author
from mining.corpora import CorpusError, load_task, open_corpus
from mining.corpora.corpus import TaskLike
from mining.importing.catalog import author_named, register
from mining.importing.checking import Checker
from mining.importing.helpers import HelperModules, read_python
from mining.importing.items import Code, Item
from mining.importing.merging import Merger
from mining.importing.tasks import official_corpus
from mining.ingest.admission import admit, report_edits
from mining.store import Change, Store, StoreLike, open_store
from mining.store.lookup import find_task
from mining.store.rows.imports import ImportRow
from mining.store.rows.tasks import TaskRow
from reasoner.hints import Tactic

DEFAULT_ORIGIN = "user"


@dataclass(frozen=True)
class Added:
    """What became of a result. It is true if the store now has it."""

    task_id: str
    accepted: bool
    duplicate: bool = False
    """Whether the store had it already."""
    reason: str = ""
    """Why it was rejected."""

    def __bool__(self) -> bool:
        return self.accepted


def add(
    task: TaskLike,
    program: AnyProgram | str | Callable[..., object] | None = None,
    *,
    description: str = "",
    tactics: Iterable[Tactic | str] | str = (),
    steps: Iterable[str] = (),
    origin: str = DEFAULT_ORIGIN,
    license: str | None = None,
    written_by: Author | str | None = None,
    db: StoreLike = DEFAULT_DB,
) -> Added:
    """Verify a program on a task and store it, with any words about it. It gives hints at once.

    The program is source text, a program or a function; with none, the words are stored alone.
    All results of one `origin` count as one import. A wrong program is reported, not raised.
    """
    if origin in (origins.LIBRARY, origins.SEARCH, origins.TRACE) or not origin.strip():
        raise ArcmineError(f"{origin!r} cannot be an origin: name your own solver or model")
    given = [tactics] if isinstance(tactics, str | Tactic) else tactics
    prose = Prose(
        description,
        steps=tuple([steps] if isinstance(steps, str) else steps),
        tactics=tuple(advice(one) if isinstance(one, str) else one for one in given),
    )
    item = Item("mining.add", (), None if program is None else _code(program), prose)
    if not (item.code or prose):
        raise ArcmineError("give a program, a description, tactics or steps to add")
    author = author_named(written_by) or (Author.MODEL if ":" in origin else None)

    store = open_store(db, create=True)
    stored, admission = _admitted(task, store)
    found = ImportRow(fingerprint("add", origin)[:12], "", source_name=origin)
    checked = Checker(register(store, found, None, license, author), origin).check(item, stored)
    if admission.drops:  # The task was edited, and what is stored for it no longer counts.
        store.apply(admission)
    merger = Merger.read(store, found.id, task_id=stored.id)
    known = set(merger.owners)
    row, change = merger.merge(fingerprint(item.digest, stored.id), stored.id, checked)
    store.apply(admission + change)
    is_known = (row.program_id or row.commentary_id) in known
    return Added(stored.id, not checked.cause, is_known, checked.reason)


def _admitted(given: TaskLike, store: Store) -> tuple[Task, Change]:
    """Return a task as the store will know it, and the change that puts it there."""
    try:
        task = load_task(given)
    except CorpusError:
        return find_task(given, store), Change()
    if not isinstance(given, Task):
        corpus = open_corpus(given)
        corpus.require_tasks()
    elif store.select(TaskRow, "id", id=task.id, fingerprint=task.fingerprint):
        return task, Change()
    else:
        corpus = official_corpus(task) or open_corpus(task)
    (admission,) = admit(store, [task], corpus)
    report_edits([admission.task.id] * admission.edited)
    return admission.task, admission.change


def _code(program: AnyProgram | str | Callable[..., object]) -> Code:
    if isinstance(program, Program):
        return Code(program.source, program.entry)
    if isinstance(program, PythonProgram | str):
        return Code(dedent(program) if isinstance(program, str) else program.source)
    try:
        path = Path(inspect.getfile(program))
        if path.is_file() and program.__qualname__.isidentifier():
            folder = path.resolve().parent
            definitions = _definitions(Module(read_python(path)))
            return Code(definitions, program.__name__, HelperModules(folder, folder))
        return Code(dedent(inspect.getsource(program)))
    except (OSError, TypeError) as error:
        raise ArcmineError(
            f"the program's source cannot be read ({error}): pass it as text"
        ) from None


def _definitions(script: Module) -> str:
    """Return a script less what it does, which includes the loop that is calling `add`."""
    kinds = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    doings = (block for block in script.blocks if not isinstance(block.statement, kinds))
    return script.excerpt(script.lines_without(doings))
