"""The hints for every task of a corpus, as text for a solver's prompt."""

import json
import logging
import re
from dataclasses import dataclass
from os import PathLike

from dsl.task import Puzzle
from mining.common.defaults import DEFAULT_DB
from mining.common.outputs import FileKind, OutputFile
from mining.common.progress import SILENT, Progress
from mining.corpora.corpus import CorpusLike
from mining.retrieval.errors import RetrievalError
from mining.retrieval.retriever import DEFAULT_HINTS, DEFAULT_THRESHOLD, Retriever
from mining.store import StoreLike, open_store
from mining.store.lookup import find_corpus
from mining.workers import Failure, Threads, open_pool
from reasoner.hint_text import DEFAULT_TOKENS, HintText, hint_text

PROMPTS = FileKind("a file of hint prompts", re.compile(r'\{"task_id": ".*", "prompt": "'))

UNCUT = 10**6
"""A budget under which retrieval cuts no hint, so that the text can choose what to leave out."""
_WORTH_WORKERS = 20

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HintPrompt:
    """A task's hints as text, which is empty if none is relevant, and the tasks they come from."""

    task_id: str
    prompt: str
    sources: tuple[str, ...]

    @property
    def line(self) -> str:
        """Its line in a JSON Lines file."""
        return json.dumps(vars(self)) + "\n"


def hint_prompts(
    corpus: CorpusLike,
    out: str | PathLike[str] | None = None,
    *,
    db: StoreLike = DEFAULT_DB,
    k: int = DEFAULT_HINTS,
    tokens: int = DEFAULT_TOKENS,
    threshold: float = DEFAULT_THRESHOLD,
    limit: int | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> list[HintPrompt]:
    """Return up to `k` hints for each task as text of at most `tokens`, and write them to `out`."""
    if min(k, tokens) < 1:
        raise RetrievalError("k and tokens must be at least 1")
    store = open_store(db)
    source = find_corpus(corpus, store, limit)
    output = OutputFile(out, PROMPTS, corpus=source.name, store=store.path) if out else None
    tasks = list(source)
    few = len(tasks) < _WORTH_WORKERS
    writer = _Writer(Retriever.over(store) if few else Retriever.load(store), k, tokens, threshold)
    if not len(writer.retriever):
        log.warning("There are no hints in %s. Run `arcmine build` to get them.", store.path)
    prompts: dict[int, HintPrompt] = {}
    failures = 0
    with Threads(writer, 1) if few or workers == 1 else open_pool(writer, workers) as pool:
        done = pool.map(enumerate(task.puzzle for task in tasks))
        for (number, _), made in progress.track(done, "Retrieving", len(tasks)):
            if isinstance(made, Failure):
                log.warning("No hints for %s: %s", tasks[number].id, made.reason)
                made, failures = HintText(), failures + 1
            prompts[number] = HintPrompt(tasks[number].id, made.text, made.sources)
    if failures == len(tasks):
        raise RetrievalError("retrieval failed on every task")
    for bad in source.bad:
        log.warning("Skipped %s", bad)
    ordered = [prompts[number] for number in range(len(tasks))]
    if output:
        output.write("".join(one.line for one in ordered))
    return ordered


@dataclass(frozen=True)
class _Writer:
    retriever: Retriever
    k: int
    tokens: int
    threshold: float

    def __call__(self, job: tuple[int, Puzzle]) -> HintText:
        hints = self.retriever.hints(job[1], k=self.k, tokens=UNCUT, threshold=self.threshold)
        return hint_text(hints, self.tokens)
