"""Chats for fine-tuning a local model, split by task."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TextIO

import pyarrow as pa
import pyarrow.parquet

from dsl.programs import AnyProgram
from dsl.programs.canonical import canonical_source
from dsl.task import Task
from mining.commentary import commentary_markdown
from mining.common.fingerprints import puzzle_fingerprint
from mining.common.progress import Progress
from mining.common.sequences import batches
from mining.retrieval import Retriever
from mining.retrieval.packing import packed
from mining.retrieval.sources import Source
from mining.store import Store
from mining.store.commentaries import read_commentaries
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import TaskRow
from reasoner.hints import Hints
from reasoner.llm_solvers.context import hints_text
from reasoner.prompts import render

VALIDATION_SHARE = 0.1
HINTS, HINT_TOKENS = 2, 2_000
"""Fewer than a hosted model gets, as a local one has less context."""

_TURN = pa.struct([("role", pa.string()), ("content", pa.string())])
_CHAT = pa.schema([("task_id", pa.string()), ("messages", pa.list_(_TURN))])


def write_chats(store: Store, folder: Path, progress: Progress) -> dict[str, dict[str, Path]]:
    """Write `KIND/SPLIT.jsonl` for every task that gives hints, and return its Parquet copies."""
    retriever = Retriever.load(store)
    split_of = split_tasks(store, retriever)
    paths: dict[str, dict[str, Path]] = {}
    files: dict[Path, TextIO] = {}
    with ExitStack() as stack:
        for source, task in progress.track(
            _tasks(store, retriever), "Writing chats", len(retriever)
        ):
            program = next(
                iter(store.read(ProgramRow, id=[one.program_id for one in source.solutions[:1]])),
                None,
            )
            hints = (
                _training_hints(retriever, task, program.program, split_of) if program else Hints()
            )
            for kind, (question, answer) in _exchanges(store, source, task, program, hints).items():
                split = split_of[task.id]
                path = paths.setdefault(kind, {}).setdefault(
                    split, folder / kind / f"{split}.jsonl"
                )
                if path not in files:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    files[path] = stack.enter_context(path.open("w", encoding="ascii"))
                print(json.dumps(_chat(task.id, question, answer)), file=files[path])
    return {
        kind: {split: _parquet_copy(path) for split, path in sorted(splits.items())}
        for kind, splits in paths.items()
    }


def split_tasks(store: Store, retriever: Retriever) -> dict[str, str]:
    """Return each source's split. Copies of a task, however transformed, go to the same side."""
    from scipy.cluster.hierarchy import DisjointSet

    families = DisjointSet(source.task_id for source in retriever.sources)
    draws: dict[str, float] = {}
    for _, task in _tasks(store, retriever):
        draws[task.id] = int(puzzle_fingerprint(task.puzzle)[:8], 16) / 16**8
        for position in retriever.withheld(task.puzzle):
            families.merge(task.id, retriever.sources[position].task_id)
    return {
        id: "validation" if draws[min(family)] < VALIDATION_SHARE else "train"
        for family in families.subsets()
        for id in family
    }


def _tasks(store: Store, retriever: Retriever) -> Iterator[tuple[Source, Task]]:
    for sources in batches(retriever.sources):
        rows = store.read(TaskRow, id=[source.task_id for source in sources])
        tasks = {row.id: row.task for row in rows}
        yield from ((source, tasks[source.task_id]) for source in sources)


def _training_hints(
    retriever: Retriever, task: Task, answer: AnyProgram, split_of: Mapping[str, str]
) -> Hints:
    """Return hints that leak neither a validation task nor the answer, which tasks can share."""
    hints, meaning = retriever.hints(task.puzzle), canonical_source(answer)
    usable = (
        hint
        for hint in hints.leads
        if split_of[hint.source] == "train"
        and not (hint.program and canonical_source(hint.program) == meaning)
        and answer.source.strip() not in str(hint.program)
    )
    return replace(hints, items=packed(usable, HINTS, HINT_TOKENS), tactics=())


def _exchanges(
    store: Store, source: Source, task: Task, program: ProgramRow | None, hints: Hints
) -> dict[str, tuple[str, str]]:
    """Return a question and its answer for each kind of chat that the task can supply."""

    def question(kind: str, **values: object) -> str:
        return render(f"tuning_{kind}", pairs=task.train, **values)

    exchanges = {}
    texts = read_commentaries(store, source.commentary_ids)
    four_parts = texts.get(source.solutions[0].commentary_id or "") if program else None
    if program:
        answer = f"```python\n{program.source.strip()}\n```"
        exchanges["task-to-program"] = (question("program", hints=hints_text(hints)), answer)
    said = list(filter(None, (four_parts, *(texts[id] for id in source.prose_ids))))
    if tactics := next((one.tactics for one in said if one.tactics), ()):
        lines = (f"- {one.heading}: {one.description}" for one in tactics)
        exchanges["task-to-tactics"] = (question("tactics"), "\n".join(lines))
    if steps := next((one.steps for one in said if one.steps), ()):
        lines = (f"{number}. {one.text}" for number, one in enumerate(steps, 1))
        exchanges["task-to-steps"] = (question("steps"), "\n".join(lines))
    if program and four_parts and four_parts.tactics:
        explain = question("commentary", source=program.source.strip())
        exchanges["program-to-commentary"] = (explain, commentary_markdown(four_parts))
    return exchanges


def _parquet_copy(chats: Path) -> Path:
    """Copy chats into the tables' format, as `datasets` reads a whole dataset in one format."""
    copy = chats.with_suffix(".parquet")
    with (
        chats.open(encoding="ascii") as lines,
        pyarrow.parquet.ParquetWriter(copy, _CHAT, compression="zstd") as writer,
    ):
        for batch in batches(map(json.loads, lines)):
            writer.write_table(pa.Table.from_pylist(batch, _CHAT))
    return copy


def _chat(task_id: str, question: str, answer: str) -> dict[str, object]:
    turns = (("system", render("arc")), ("user", question), ("assistant", answer))
    return {"task_id": task_id, "messages": [{"role": r, "content": text} for r, text in turns]}
