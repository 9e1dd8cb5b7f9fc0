"""Validation: the checks that admit a program or a commentary to the store, whoever wrote it."""

from collections.abc import Iterable
from dataclasses import dataclass

from dsl.errors import ArcmineError
from dsl.programs import AnyProgram, Program, canonical_source, load_program
from dsl.task import Task
from mining.commentary import (
    Commentary,
    check_commentary,
    commentary_from_trace,
    commentary_markdown,
    parse_commentary,
    program_of,
)
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.common.origins import Credit, credit_of
from mining.common.textfiles import valid_unicode
from mining.ingest.fits import FoundProgram
from mining.store import Change, Drop, Row
from mining.store.rows.programs import (
    ChunkRow,
    CommentaryRow,
    ProgramRow,
    RejectionRow,
    StepRow,
    TacticRow,
)
from reasoner.sandbox import Sandbox, shared_sandbox

COMMENTARY_TABLES = (CommentaryRow, ChunkRow, TacticRow, StepRow)


@dataclass(frozen=True)
class Validated:
    """The rows that an offer leads to: those of the dataset, or else its rejection."""

    change: Change
    program: ProgramRow | None = None
    reason: str = ""
    """Why there is no `program`."""


def offer_program(
    task: Task,
    program: AnyProgram,
    origin: str,
    hints: tuple[str, ...] = (),
    credit: Credit | None = None,
) -> Validated:
    """Accept a program if it reproduces every known pair."""
    verdict = shared_sandbox().verify(program, task.pairs)
    if not verdict.ok:
        return reject(task.id, "program", origin, verdict.reason, program.source)
    row, change = accept_program(task, program, origin, hints, credit)
    return Validated(change, row)


def accept_program(
    task: Task,
    program: AnyProgram,
    origin: str,
    hints: tuple[str, ...] = (),
    credit: Credit | None = None,
    sandbox: Sandbox | None = None,
) -> tuple[ProgramRow, Change]:
    """Return a verified program's row, and the change that stores it."""
    row = ProgramRow(
        id=program_id(task.id, origin, program),
        task_id=task.id,
        origin=origin,
        source=program.source,
        length=program.length,
        dsl_functions=program.functions,
        survives_palette=(sandbox or shared_sandbox()).survives_palette(program, task.pairs),
        hints=hints,
        fingerprint=task.fingerprint,
        **vars(credit or credit_of(origin)),
    )
    # Its text may have been rejected before, when the task was different.
    return row, _forget_rejection(task.id, origin, program.source) + Change((row,))


def offer_fits(task: Task, fits: Iterable[FoundProgram]) -> Validated:
    """Accept the first that gets the known test pairs right or, lacking those, is convincing."""
    rejected = Change()
    for fit in fits:
        if fit.convincing or any(task.test_outputs):
            validated = offer_program(task, load_program(fit.source), fit.origin, fit.hints)
        else:
            reason = "it may fit by chance, and no test output can confirm it"
            validated = reject(task.id, "program", fit.origin, reason, fit.source)
        if validated.program:
            return Validated(rejected + validated.change, validated.program)
        rejected += validated.change
    return Validated(rejected)


def offer_commentary(task: Task, text: str, origin: str, credit: Credit | None = None) -> Validated:
    """Accept a four-part text, and its Part 1 as a program, if it passes every check."""
    try:
        commentary = parse_commentary(text)
        review = check_commentary(commentary, task.pairs)
    except ArcmineError as error:
        return reject(task.id, "commentary", origin, str(error), text)
    if not review.ok:
        return reject(task.id, "commentary", origin, "; ".join(review.faults), text)
    row, change = accept_program(task, program_of(commentary), origin, (), credit)
    change += store_commentary(row, commentary, origin, review.flags, credit)
    return Validated(_forget_rejection(task.id, origin, text) + change, row)


def offer_commentary_on(
    task: Task, row: ProgramRow, commentary: Commentary, origin: str, credit: Credit
) -> Validated:
    """Accept a commentary on a stored program, if it passes every check."""
    review, text = (
        check_commentary(commentary, task.pairs, row.program),
        commentary_markdown(commentary),
    )
    if not review.ok:
        return reject(task.id, "commentary", origin, "; ".join(review.faults), text)
    stored = store_commentary(row, commentary, origin, review.flags, credit)
    return Validated(_forget_rejection(task.id, origin, text) + stored, row)


def comment_from_trace(task: Task, row: ProgramRow) -> Change:
    """Return the commentary that a stored program's trace supports, if it has anything to say."""
    if not (row.dsl_functions and isinstance(program := row.program, Program)):
        return drop_commentary(task.id, commentary_id(row.id, origins.TRACE))
    try:
        commentary = commentary_from_trace(program, task.pairs)
    except ArcmineError as error:
        return reject(task.id, "commentary", origins.TRACE, str(error), row.source).change
    return store_commentary(row, commentary, origins.TRACE)


def reject(task_id: str, stage: str, origin: str, reason: str, content: str) -> Validated:
    """Keep something outside the dataset, with the reason."""
    return Validated(
        Change((RejectionRow.of(task_id, stage, origin, reason, content),)), None, reason
    )


def program_id(task_id: str, origin: str, program: AnyProgram) -> str:
    """Return the id of a program, which its comments and layout do not affect."""
    return fingerprint(task_id, origin, canonical_source(program))[:16]


def commentary_id(program_id: str, origin: str) -> str:
    """Return the id of the one commentary that an origin may have on a program."""
    return fingerprint(program_id, origin)[:16]


def store_commentary(
    program: ProgramRow,
    commentary: Commentary,
    origin: str,
    flags: tuple[str, ...] = (),
    credit: Credit | None = None,
) -> Change:
    """Return a checked commentary's rows. It replaces its origin's last one, and the trace's."""
    id, task_id = commentary_id(program.id, origin), program.task_id
    subject = (task_id, program.fingerprint, program.id)
    replaced = drop_commentary(task_id, id)
    replaced += drop_commentary(task_id, commentary_id(program.id, origins.TRACE))
    return replaced + _rows_of(id, *subject, commentary, origin, flags, credit or credit_of(origin))


def store_prose(
    task: Task,
    program_id: str,
    commentary: Commentary,
    origin: str,
    flags: tuple[str, ...],
    credit: Credit,
) -> Change:
    """Return the rows of an author's words, if there are any. The same words get the same id."""
    if not commentary.tactics:
        return Change()
    id = fingerprint(task.id, program_id, commentary)[:16]
    return _rows_of(id, task.id, task.fingerprint, program_id, commentary, origin, flags, credit)


def _rows_of(
    id: str,
    task_id: str,
    version: str,
    program_id: str,
    commentary: Commentary,
    origin: str,
    flags: tuple[str, ...],
    credit: Credit,
) -> Change:
    stamp = fingerprint(version, commentary)
    head = CommentaryRow(
        id=id,
        task_id=task_id,
        program_id=program_id,
        origin=origin,
        commented_code=commentary.commented_code,
        blocks=commentary.blocks,
        refactored_code=commentary.refactored_code,
        input_description=commentary.input_description,
        output_description=commentary.output_description,
        flags=flags,
        fingerprint=version,
        description=commentary.description,
        **vars(credit),
    )
    chunks = (
        ChunkRow(f"{id}-c{n}", task_id, id, n, origin, **vars(chunk), fingerprint=stamp)
        for n, chunk in enumerate(commentary.chunks)
    )
    tactics = (
        TacticRow(f"{id}-t{n}", task_id, id, n, origin, **vars(tactic), fingerprint=stamp)
        for n, tactic in enumerate(commentary.tactics)
    )
    steps = (
        StepRow(task_id, id, n, origin, **vars(step), fingerprint=stamp)
        for n, step in enumerate(commentary.steps)
    )
    return Change((head, *chunks, *tactics, *steps))


def drop_commentary(task_id: str, id: str) -> Change:
    """Return the change that removes a commentary and its parts."""

    def drop(table: type[Row]) -> Drop:
        column = "id" if table is CommentaryRow else "commentary_id"
        return Drop(table, {"task_id": task_id, column: id})

    return Change(drops=tuple(map(drop, COMMENTARY_TABLES)))


def _forget_rejection(task_id: str, origin: str, text: str) -> Change:
    same = {"task_id": task_id, "origin": origin, "content": valid_unicode(text)}
    return Change(drops=(Drop(RejectionRow, same),))
