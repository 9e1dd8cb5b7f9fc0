"""Setting stored work aside when its task or its program changes, and restoring it later."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from dsl.programs import load_program
from dsl.task import Task
from mining.commentary import Commentary, commentary_markdown, parse_commentary
from mining.common import origins
from mining.common.sequences import grouped
from mining.ingest.validation import (
    commentary_id,
    drop_commentary,
    offer_commentary_on,
    offer_program,
    program_id,
    store_prose,
)
from mining.store import Change, Drop, Store
from mining.store.commentaries import read_commentaries
from mining.store.rows.programs import CommentaryRow, ProgramRow, SupersededRow
from mining.store.rows.tasks import DetectionRow

PROGRAM, COMMENTARY, PROSE, DETECTIONS = "program", "commentary", "prose", "detections"

_PROSE_JSON = TypeAdapter(tuple[str, Commentary, tuple[str, ...]])
"""Its program's id, its words and its flags."""


def supersede_outdated(store: Store, versions: Mapping[str, str | None]) -> dict[str, Change]:
    """Return by task id the change that sets aside all work done on another version of the task.

    `versions` has each task's fingerprint, or `None` for one that is leaving the store.
    """
    stale = {
        id
        for table in (ProgramRow, CommentaryRow)
        for id, version in store.select(table, "task_id", "fingerprint", task_id=versions)
        if version != versions[id]
    }
    programs = {row.id: row for row in store.read(ProgramRow, task_id=stale)}
    heads = [
        row
        for row in store.read(CommentaryRow, task_id=stale)
        if row.fingerprint != versions[row.task_id]
    ]
    written = read_commentaries(store, [row.id for row in heads if row.origin != origins.TRACE])
    changes = dict.fromkeys(versions, Change())
    for head in heads:
        if head.is_prose:
            changes[head.task_id] += _superseded_prose(head, written[head.id])
        elif head.id in written and head.program_id in programs:
            changes[head.task_id] += superseded(programs[head.program_id], head, written[head.id])
        changes[head.task_id] += drop_commentary(head.task_id, head.id)
    for row in programs.values():
        if row.fingerprint != versions[row.task_id]:
            kept = SupersededRow.of(row)
            drop = Drop(ProgramRow, {"task_id": row.task_id, "id": row.id})
            changes[row.task_id] += Change((kept,), (drop,))
    return changes


def superseded(program: ProgramRow, head: CommentaryRow, commentary: Commentary) -> Change:
    """Return the change that keeps a copy of a commentary, with the program that it explains."""
    text = commentary_markdown(commentary)
    return Change((SupersededRow.of(program, head, text),))


def _superseded_prose(head: CommentaryRow, words: Commentary) -> Change:
    content = _PROSE_JSON.dump_json((head.program_id, words, head.flags)).decode()
    key = (head.task_id, head.fingerprint, PROSE, head.origin, head.id)
    return Change((SupersededRow(*key, content=content, **vars(head.credit)),))


def superseded_detections(store: Store, task_id: str, version: str) -> Change:
    """Return the change that keeps a copy of the patterns that models saw in a task."""
    by_origin = grouped("origin", store.read(DetectionRow, task_id=task_id))
    by_origin.pop(origins.SEARCH, None)
    dump = DetectionRow.adapter().dump_json
    return Change(
        tuple(
            SupersededRow(task_id, version, DETECTIONS, rows[0].origin, content=dump(rows).decode())
            for rows in by_origin.values()
        )
    )


def restore(
    task: Task,
    rows: Sequence[SupersededRow],
    programs: Iterable[ProgramRow],
    commentaries: Collection[str],
) -> Change:
    """Return the superseded work that passes its checks on a task.

    It never displaces the task's present `programs`, or the `commentaries` with these ids.
    """
    live, taken, change = {row.id: row for row in programs}, set(commentaries), Change()
    has_library = any(row.origin == origins.LIBRARY for row in live.values())
    # Programs before what is said of them, and this version's work before another's.
    for row in sorted(rows, key=lambda r: (r.kind != PROGRAM, r.fingerprint != task.fingerprint)):
        if row.kind in (PROSE, DETECTIONS):
            change += _restore_unchecked(task, row)
            continue
        program = load_program(row.program)
        id = program_id(task.id, row.program_origin, program)
        if row.kind == PROGRAM and id not in live:
            if has_library and row.origin == origins.LIBRARY:
                continue
            validated = offer_program(task, program, row.origin, row.hints, row.credit)
            live |= {id: validated.program} if validated.program else {}
            change += validated.change
        elif row.kind == COMMENTARY and id in live and commentary_id(id, row.origin) not in taken:
            validated = offer_commentary_on(
                task, live[id], parse_commentary(row.content), row.origin, row.credit
            )
            taken |= {commentary_id(id, row.origin)} if validated.program else set()
            change += validated.change
        if id in live and (row.kind == PROGRAM or commentary_id(id, row.origin) in taken):
            change += _forget(task, row)
    return change


def _restore_unchecked(task: Task, row: SupersededRow) -> Change:
    """Prose and a model's detections cannot be checked, so they return only to the same grids."""
    if row.fingerprint != task.fingerprint:
        return Change()
    if row.kind == PROSE:
        program, words, flags = _PROSE_JSON.validate_json(row.content)
        program = program if row.task_id == task.id else ""
        return store_prose(task, program, words, row.origin, flags, row.credit) + _forget(task, row)
    detections = DetectionRow.adapter().validate_json(row.content)
    return Change(tuple(replace(one, task_id=task.id) for one in detections)) + _forget(task, row)


def _forget(task: Task, row: SupersededRow) -> Change:
    """Drop a copy once the work is back where it was. Any other task only borrows it."""
    if (row.task_id, row.fingerprint) != (task.id, task.fingerprint):
        return Change()
    return Change(drops=(Drop(SupersededRow, {name: getattr(row, name) for name in row.key}),))
