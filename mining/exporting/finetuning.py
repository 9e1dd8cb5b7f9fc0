"""Chats for fine-tuning a local model, split by task."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TextIO

import pyarrow as pa
import pyarrow.parquet
from threadpoolctl import threadpool_limits

from dsl.programs import AnyProgram
from dsl.programs.canonical import canonical_source
from dsl.task import Task
from mining.commentary import commentary_markdown
from mining.common.fingerprints import fingerprint, puzzle_fingerprint
from mining.common.progress import Progress
from mining.common.records import Commentary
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


class _Stored(NamedTuple):
    """A source, its best program, and commentaries by id, among which are its own."""

    source: Source
    task: Task
    program: ProgramRow | None
    texts: Mapping[str, Commentary]


def write_chats(store: Store, folder: Path, progress: Progress) -> dict[str, dict[str, Path]]:
    """Write `KIND/SPLIT.jsonl` for every task that gives hints, and return its Parquet copies."""
    retriever = Retriever.load(store)
    split_of = split_tasks(store, retriever)
    placed = [source for source in retriever.sources if source.task_id in split_of]
    paths: dict[str, dict[str, Path]] = {}
    files: dict[Path, TextIO] = {}
    # Ranking multiplies small matrices, for which more threads only spin.
    with ExitStack() as stack, threadpool_limits(1):
        for stored in progress.track(_stored(store, placed), "Writing chats", len(placed)):
            task = stored.task
            hints = _training_hints(retriever, stored, split_of)
            for kind, (question, answer) in _exchanges(stored, hints).items():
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
    """Return each source's split. Copies of a task, however transformed, go to the same side.

    A generated task follows its parents, and has no split if they are on different sides.
    """
    from scipy.cluster.hierarchy import DisjointSet

    parents = retriever.lineage.parents
    originals = [one for one in retriever.sources if one.task_id not in parents]
    families = DisjointSet(source.task_id for source in originals)
    draws: dict[str, str] = {}
    for _, task in _tasks(store, originals):
        draws[task.id] = puzzle_fingerprint(task.puzzle)
        for position in retriever.withheld(task.puzzle):
            if (relative := retriever.sources[position].task_id) in families:
                families.merge(task.id, relative)
    split_of = {id: _side(draws[min(family)]) for family in families.subsets() for id in family}
    for id in (source.task_id for source in retriever.sources if source.task_id in parents):
        # A parent that is no source still keeps its children together.
        sides = {split_of.get(parent) or _side(fingerprint(parent)) for parent in parents[id]}
        if len(sides) == 1:
            split_of[id] = sides.pop()
    return split_of


def _side(digest: str) -> str:
    return "validation" if int(digest[:8], 16) / 16**8 < VALIDATION_SHARE else "train"


def _tasks(store: Store, wanted: Sequence[Source]) -> Iterator[tuple[Source, Task]]:
    for sources in batches(wanted):
        rows = store.read(TaskRow, id=[source.task_id for source in sources])
        tasks = {row.id: row.task for row in rows}
        yield from ((source, tasks[source.task_id]) for source in sources)


def _stored(store: Store, wanted: Sequence[Source]) -> Iterator[_Stored]:
    for sources in batches(wanted):
        best = [id for source in sources for id in source.program_ids[:1]]
        with store.snapshot():
            tasks = list(_tasks(store, sources))
            programs = {row.task_id: row for row in store.read(ProgramRow, id=best)}
            texts = read_commentaries(store, [id for one in sources for id in one.commentary_ids])
        yield from (_Stored(one, task, programs.get(task.id), texts) for one, task in tasks)


def _training_hints(retriever: Retriever, stored: _Stored, split_of: Mapping[str, str]) -> Hints:
    """Return hints that leak neither a validation task nor the answer, which tasks can share."""
    if stored.program is None:
        return Hints()
    answer, (position,) = stored.program.program, retriever.positions_of([stored.task.id])
    usable = (
        hint
        for hint in retriever.leads_of_source(position, retriever.withheld(stored.task.puzzle))
        if split_of.get(hint.source) == "train"
        and not (hint.program and _is_same(hint.program, answer))
        and answer.source.strip() not in str(hint.program)
    )
    return Hints(items=packed(usable, HINTS, HINT_TOKENS))


def _is_same(one: AnyProgram, other: AnyProgram) -> bool:
    return one.length == other.length and canonical_source(one) == canonical_source(other)


def _exchanges(stored: _Stored, hints: Hints) -> dict[str, tuple[str, str]]:
    """Return a question and its answer for each kind of chat that the task can supply."""
    source, task, program, texts = stored

    def question(kind: str, **values: object) -> str:
        return render(f"tuning_{kind}", pairs=task.train, **values)

    exchanges = {}
    four_parts = texts.get(source.solutions[0].commentary_id or "") if program else None
    if program:
        answer = f"```python\n{program.source.strip()}\n```"
        exchanges["task-to-program"] = (question("program", hints=hints_text(hints)), answer)
    said = list(filter(None, (four_parts, *(texts[id] for id in source.prose_ids))))
    if tactics := next((one.tactics for one in said if one.tactics), ()):
        lines = (f"- {one.advice}" for one in tactics)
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
