"""The program solver without tools: write programs side by side, see where they fail, revise."""

from functools import cache

from dsl.programs import language_guide
from dsl.reference import reference
from reasoner.llm_solvers.attribution import solver_name
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.drafts import Draft
from reasoner.llm_solvers.prompter import SAMPLING, Prompter, prompt
from reasoner.llm_solvers.replies import read_code
from reasoner.models import Request, Role
from reasoner.prompts import render
from reasoner.sandbox import confinement


def write_programs(
    context: PromptContext, prompter: Prompter, drafts: int, rounds: int
) -> list[Draft]:
    """Return every draft. Each round revises the latest of each, until one has no fault."""
    latest: list[Draft | None] = [None] * drafts
    tried: list[Draft] = []
    for turn in range(rounds):
        requests = [_request(context, one, turn * drafts + n) for n, one in enumerate(latest)]
        for position, answer in enumerate(prompter.ask(requests, read_code)):
            if answer:
                solver = solver_name("program", answer.model)
                latest[position] = draft = Draft.run(answer.value, solver, context, position)
                tried.append(draft)
                if draft.fault:
                    prompter.reject("program", draft.fault, answer.model, draft.source)
        if any(not draft.fault for draft in tried):
            break
    return tried


def _request(context: PromptContext, draft: Draft | None, sample: int) -> Request:
    return prompt(
        Role.SOLVER,
        "program_revision" if draft else "program",
        system=language_prompt(),
        sample=sample,
        temperature=SAMPLING,
        context=context,
        draft=draft,
    )


@cache
def language_prompt() -> str:
    """Return the system message for a model that is to write programs."""
    python = not confinement.missing()
    return render("program_language", guide=language_guide(), reference=reference(), python=python)
