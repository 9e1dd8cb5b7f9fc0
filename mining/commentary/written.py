"""Asking a model for a commentary, and sending its faults back for repair."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dsl.programs import AnyProgram, Program, PythonProgram, language_guide
from dsl.reference import reference
from dsl.task import Task
from mining.commentary.checks import MIN_TACTICS, check_commentary
from mining.commentary.code import presented
from mining.commentary.errors import CommentaryError
from mining.commentary.parsing import parse_commentary
from mining.common.defaults import DEFAULT_REPAIRS
from mining.common.records import Commentary, Review
from reasoner.sandbox import shared_sandbox

if TYPE_CHECKING:
    from mining.commentary.repairs import Parts
    from reasoner.models import Message, Models

LIKELY_CALLS = 1.3
"""What a dry run assumes a commentary takes, repairs included."""


@dataclass(frozen=True)
class ModelCommentary:
    """How asking ended: an accepted commentary and its flags, or the reasons for having none."""

    commentary: Commentary | None
    flags: tuple[str, ...]
    reasons: tuple[str, ...]
    reply: str
    """The last draft, with its repairs in place."""
    model: str
    calls: int


def commentary_from_model(
    program: AnyProgram, task: Task, models: Models, repairs: int = DEFAULT_REPAIRS
) -> ModelCommentary:
    """Return the commentary model's account of `program`, after up to `repairs` further tries."""
    # Imported late: most commentary needs no model, and these take most of the start-up time.
    from mining.commentary.repairs import mended, parts_of, parts_to_mend, repair_prompt
    from reasoner.models import Forecast, Message, Request, Role

    messages = whole = commentary_prompt(program, task)
    parts: Parts = {}
    wanted: list[int] = []
    calls, draft = 0, ""
    while True:
        purpose = "repair" if calls else "commentary"
        left = 1 + repairs - calls
        forecast = Forecast(purpose, likely=min(LIKELY_CALLS, left), most=left)
        request = Request(Role.COMMENTARY, messages, task.id, purpose, calls, forecast=forecast)
        reply = models.ask(request)
        calls += 1
        reasons: tuple[str, ...] = (reply.problem,)
        if reply.ok:
            draft = mended(parts, wanted, reply.text) if wanted else reply.text
            commentary, review = _reviewed(draft, program, task)
            if review.ok:
                return ModelCommentary(commentary, review.flags, (), draft, reply.model, calls)
            reasons, parts = review.faults, parts_of(draft)
            # A reply with nothing to keep is asked for afresh, by the prompt that has the grids.
            wanted = parts_to_mend(parts, reasons) if parts else []
            messages = (
                (Message("user", repair_prompt(program, parts, reasons)),) if wanted else whole
            )
        if calls > repairs:
            return ModelCommentary(None, (), reasons, draft or reply.text, reply.model, calls)


def _reviewed(text: str, program: AnyProgram, task: Task) -> tuple[Commentary | None, Review]:
    try:
        commentary = parse_commentary(text)
    except CommentaryError as error:
        return None, Review((str(error),), ())
    return commentary, check_commentary(commentary, task.pairs, program)


def commentary_prompt(program: AnyProgram, task: Task) -> tuple[Message, ...]:
    """Return the part that every task shares, which providers can cache, then this task's part."""
    from reasoner.models import Message
    from reasoner.prompts import render

    shown = presented(program) if isinstance(program, Program) else program
    trace = shared_sandbox().trace(shown, task.train[0].input)
    fixed = render(
        "commentary_instructions",
        reference=reference(),
        language=language_guide(),
        min_tactics=MIN_TACTICS,
    )
    particular = render(
        "commentary_task",
        source=(shown.source if isinstance(shown, Program) else shown.code).strip(),
        python=shown if isinstance(shown, PythonProgram) else None,
        pairs=task.train,
        values=trace.values,
    )
    return Message("system", fixed), Message("user", particular)
