"""The tools that an agent calls. Their docstrings are what it reads of them.

Only `add_program` handles a task's test outputs, and what it says never depends on them.
"""

import json
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

import mining
from dsl.errors import ArcmineError
from dsl.scenes import View, scene_of
from dsl.task import Puzzle, Task
from mining.checking import CheckReport, check
from mining.clusters.embedding import Embedder, SentenceEmbedder
from mining.clusters.settings import last_settings
from mining.corpora import CorpusError, load_task
from mining.corpora.parsing import parse_task
from mining.mcp.library import KINDS, search_entries
from mining.retrieval import Retriever
from mining.retrieval.prompts import UNCUT
from mining.store import Store, StoreLike, find_store
from mining.store.lookup import find_task
from reasoner.dsl_lookup import look_up
from reasoner.hint_text import DEFAULT_TOKENS, hint_text
from reasoner.hints import Hints
from reasoner.prompts import render

ORIGIN = "agent"

_TASK_HELP = (
    "CORPUS:ID (as in arc1/train:007bbfb7), the path of a task file, a stored task's id, "
    "or the task itself as JSON with `train` and `test`."
)
TaskSpec = Annotated[str | dict[str, Any], Field(description=_TASK_HELP)]
Code = Annotated[str, Field(description="Python that defines `solver_virtual(I)` or `transform`.")]


class Tools:
    """The tools for one store. Each returns text for a model to read."""

    def __init__(self, db: StoreLike, embedder: Embedder | None) -> None:
        self._db, self._embedder = db, embedder
        self._latest: Puzzle | None = None

    def describe_task(self, task: TaskSpec, view: View = View.DEFAULT, grids: bool = True) -> str:
        """Show a task's training pairs and test inputs, with the objects in each grid.

        `view` says what counts as one object. With `grids` off, only the objects are listed.
        """
        puzzle = self._task(task).puzzle
        titled = [
            (f"{side} {number}", grid)
            for number, pair in enumerate(puzzle.train, 1)
            for side, grid in (("Input", pair.input), ("Output", pair.output))
        ]
        titled += ((f"Test input {n}", grid) for n, grid in enumerate(puzzle.test_inputs, 1))
        scenes = [(title, grid, scene_of(grid, view).describe()) for title, grid in titled]
        return render("agent_task", scenes=scenes, grids=grids)

    def get_hints(
        self,
        task: TaskSpec,
        query: str = "",
        k: Annotated[int, Field(ge=1, le=20)] = 3,
        tokens: Annotated[int, Field(ge=100)] = DEFAULT_TOKENS,
    ) -> str:
        """Get the steps, tactics and programs of up to `k` solved tasks like this one.

        `query` may say in words what you think the task does. The text fits in `tokens`.
        """
        found, store = self._task(task), self._built_store()
        hints = mining.hints(found, db=store, query=query.strip() or None, k=k, tokens=UNCUT)
        text = hint_text(hints, tokens, standalone=False).text
        return text or "No stored task is like enough to help. Try `search_library`."

    def search_library(
        self,
        query: Annotated[str, Field(pattern=r"\S")],
        kind: Annotated[str, Field(description=f"all, or one of: {', '.join(KINDS)}")] = "all",
        limit: Annotated[int, Field(ge=1, le=50)] = 5,
    ) -> str:
        """Search the mined tactics and reusable functions by meaning, as in "fill each hole".

        To use a function, copy it into your program. Whatever was mined from the task that you
        last named is left out.
        """
        if kind not in ("all", *KINDS):
            raise ArcmineError(f"kind should be all, or one of: {', '.join(KINDS)}")
        store, kinds = self._built_store(), KINDS if kind == "all" else [kind]
        self._embedder = self._embedder or SentenceEmbedder(last_settings(store).embedding_model)
        found = search_entries(store, query, kinds, limit, self._embedder, self._latest)
        return render("agent_library", found=found) or "The store holds nothing of that kind."

    def look_up_dsl(self, query: str) -> str:
        """Read about the DSL functions that every program may call without importing them.

        Give names for their full entries, words for the functions that match, or `index`.
        """
        return look_up(query)

    def search_programs(
        self, task: TaskSpec, effort: Literal["quick", "normal", "deep"] = "quick"
    ) -> str:
        """Search for a program that fits the training pairs, without any model.

        It takes seconds at `quick`, and solves many simple tasks. Failing, it shows its closest.
        """
        from reasoner.search import search

        puzzle, store = self._task(task).puzzle, find_store(self._db)
        hints = Retriever.over(store).hints(puzzle) if store else Hints()
        return render("agent_search", candidates=search(puzzle, effort, hints).candidates[:2])

    def check_program(self, task: TaskSpec, code: Code) -> str:
        """Run a program on the training pairs, see which cells are wrong, and get its test outputs.

        It runs confined, with numpy, scipy, the standard library and the DSL. Nothing is stored.
        """
        return render("agent_check", report=self._check(self._task(task), code))

    def add_program(
        self, task: TaskSpec, code: Code, description: str = "", tactics: list[str] | None = None
    ) -> str:
        """Store a program that reproduces the training pairs, as a hint for other tasks.

        `description` states the rule, and each of the `tactics` is advice for a similar task.
        """
        found = self._task(task)
        if not (report := self._check(found, code)) or report.looks_up:
            raise ArcmineError(f"Not stored.\n{render('agent_check', report=report)}")
        # By its name if it has one, which tells the store whether its corpus is held out.
        named = found if isinstance(task, dict) or _is_json(task) else task
        mining.add(
            named,
            f"{code}\n",
            description=description,
            tactics=tactics or (),
            origin=ORIGIN,
            written_by="model",
            db=self._db,
        )
        return (
            "It reproduces the training pairs, and was given to the store. The store keeps it "
            "unless it contradicts a test output that the task came with; you are not told which."
        )

    def _task(self, spec: str | dict[str, Any]) -> Task:
        if isinstance(spec, dict) or _is_json(spec):
            task = parse_task(_parsed(spec), "task")
            task = load_task(replace(task, id=f"task-{task.fingerprint[:8]}"))
        else:
            try:
                task = load_task(spec)
            except CorpusError:
                task = find_task(spec, find_store(self._db))
        self._latest = task.puzzle
        return task

    def _check(self, task: Task, code: str) -> CheckReport:
        return check(task, f"{code}\n")  # With a line break, it is never taken for a file's name.

    def _built_store(self) -> Store:
        if store := find_store(self._db):
            return store
        raise ArcmineError(f"there is no store at {self._db}: run `arcmine build` first")


def _is_json(spec: str) -> bool:
    return spec.lstrip().startswith("{")


def _parsed(spec: str | dict[str, Any]) -> object:
    try:
        return json.loads(spec) if isinstance(spec, str) else spec
    except (ValueError, RecursionError) as error:
        raise CorpusError(f"the task is not valid JSON: {error}") from None
