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
from mining.common.records import Commentary
from reasoner.sandbox import shared_sandbox

if TYPE_CHECKING:
    from reasoner.models import Message, Models


@dataclass(frozen=True)
class ModelCommentary:
    """How asking ended: an accepted commentary and its flags, or the reasons for having none."""

    commentary: Commentary | None
    flags: tuple[str, ...]
    reasons: tuple[str, ...]
    reply: str
    """The last reply, less any reasoning."""
    model: str
    calls: int


def commentary_from_model(
    program: AnyProgram, task: Task, models: Models, repairs: int = DEFAULT_REPAIRS
) -> ModelCommentary:
    """Return the commentary model's account of `program`, after up to `repairs` further tries."""
    # Imported late: most commentary needs no model, and these take most of the start-up time.
    from reasoner.models import Message, Request, Role
    from reasoner.prompts import render

    messages = commentary_prompt(program, task)
    calls = 0
    while True:
        purpose = "repair" if calls else "commentary"
        reply = models.ask(
            Request(Role.COMMENTARY, messages, task=task.id, purpose=purpose, sample=calls)
        )
        calls += 1
        reasons: tuple[str, ...] = (reply.problem,)
        if reply.ok:
            try:
                commentary = parse_commentary(reply.text)
            except CommentaryError as error:
                reasons = (str(error),)
            else:
                review = check_commentary(commentary, task.pairs, program)
                if review.ok:
                    return ModelCommentary(
                        commentary, review.flags, (), reply.text, reply.model, calls
                    )
                reasons = review.faults
            # Only the latest draft goes back, so a repair costs the same however late it comes.
            repair = render("commentary_repair", faults=reasons)
            messages = (*messages[:2], Message("assistant", reply.text), Message("user", repair))
        if calls > repairs:
            return ModelCommentary(None, (), reasons, reply.text, reply.model, calls)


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
