"""The program solver: write a program, see where it fails on the pairs, and revise it."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from dsl.programs import AnyProgram, Program, ProgramError, language_guide
from dsl.programs.syntax import parse_python
from dsl.reference import reference
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.llm_solvers.attribution import solver_name
from reasoner.llm_solvers.chunks import with_chunks
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.feedback import PairResult, rank_key
from reasoner.llm_solvers.prompter import SAMPLING, Answer, Prompter, prompt
from reasoner.llm_solvers.replies import read_code
from reasoner.models import Request, Role
from reasoner.prompts import render
from reasoner.sandbox import Failure, confinement, shared_sandbox
from reasoner.solution import Candidate

_SMALLEST_MEMORIZED = 6
"""A literal with fewer cells than this may equal a training input by chance."""


@dataclass(frozen=True)
class Draft:
    """A model's source text, and what came of running it."""

    source: str
    model: str
    program: AnyProgram | None = None
    trials: tuple[PairResult, ...] = ()
    outputs: tuple[Grid | None, ...] = ()
    error: str = ""
    """A fault beyond any one pair: the source was refused, or it fails on a test input."""

    @property
    def verified(self) -> bool:
        """Whether it reproduces every training pair."""
        return bool(self.trials) and all(trial.exact for trial in self.trials)

    @property
    def fault(self) -> str:
        """The first thing wrong with it. Empty if nothing is."""
        numbered = enumerate(self.trials, 1)
        return next((f"pair {n}: {one.fault}" for n, one in numbered if not one.exact), self.error)


def write_programs(
    context: PromptContext, prompter: Prompter, drafts: int, rounds: int
) -> list[Candidate]:
    """Return the programs that verify, or else the one that came closest.

    Each round revises the latest version of every draft, until one has no fault.
    """
    latest: list[Draft | None] = [None] * drafts
    tried: list[Draft] = []
    for turn in range(rounds):
        requests = [_request(context, one, turn * drafts + n) for n, one in enumerate(latest)]
        for position, answer in enumerate(prompter.ask(requests, read_code)):
            if answer:
                latest[position] = draft = _run(answer, context)
                tried.append(draft)
                if draft.fault:
                    prompter.reject("program", draft.fault, draft.model, draft.source)
        if any(not draft.fault for draft in tried):
            break
    return [_candidate(draft, context) for draft in _best(tried)]


def _request(context: PromptContext, draft: Draft | None, sample: int) -> Request:
    return prompt(
        Role.SOLVER,
        "program_revision" if draft else "program",
        system=_language(),
        sample=sample,
        temperature=SAMPLING,
        context=context,
        draft=draft,
    )


@cache
def _language() -> str:
    python = not confinement.missing()
    return render("program_language", guide=language_guide(), reference=reference(), python=python)


def _run(answer: Answer[str], context: PromptContext) -> Draft:
    puzzle, source = context.puzzle, answer.value
    try:
        source = with_chunks(source, context.hints)
        _refuse_memorized(source, puzzle)
        program = _program_in(source, puzzle)
    except ProgramError as error:
        return Draft(source, answer.model, error=str(error))
    outcomes = shared_sandbox().run(program, puzzle.inputs)
    on_pairs, on_tests = outcomes[: len(puzzle.train)], outcomes[len(puzzle.train) :]
    trials = tuple(
        PairResult(pair, outcome.grid, outcome.error)
        for pair, outcome in zip(puzzle.train, on_pairs, strict=True)
    )
    errors = (f"test input {n}: {one.error}" for n, one in enumerate(on_tests, 1) if one.error)
    outputs = tuple(outcome.grid for outcome in on_tests)
    return Draft(source, answer.model, program, trials, outputs, next(errors, ""))


def _program_in(source: str, puzzle: Puzzle) -> AnyProgram:
    """Return the code as a DSL program if that works, or else as ordinary Python if that does."""
    choice = shared_sandbox().adopt(source, puzzle.train)
    # Without confinement, the model can mend whatever the DSL's language objects to.
    return Program(source) if choice.failure is Failure.NO_CONFINEMENT else choice.program


def _refuse_memorized(source: str, puzzle: Puzzle) -> None:
    """Raise if the source spells out a training input: a lookup table would verify too."""
    inputs = [pair.input for pair in puzzle.train]
    telling = [grid for grid in inputs if sum(map(len, grid)) >= _SMALLEST_MEMORIZED]
    for node in ast.walk(parse_python(source)):
        if isinstance(node, ast.List | ast.Tuple):
            with suppress(ValueError, TypeError):
                if tuple(map(tuple, ast.literal_eval(node))) in telling:
                    raise ProgramError("a training input is written into the program", node.lineno)


def _best(drafts: Sequence[Draft]) -> list[Draft]:
    verified = [draft for draft in drafts if draft.verified]
    if verified:
        return sorted(verified, key=lambda draft: (bool(draft.error), len(draft.source)))
    answering = [draft for draft in drafts if any(draft.outputs)]
    return sorted(answering, key=lambda draft: rank_key(draft.trials), reverse=True)[:1]


def _candidate(draft: Draft, context: PromptContext) -> Candidate:
    solver = solver_name("program", draft.model)
    return Candidate(solver, draft.outputs, draft.program, draft.verified, context.hints.sources)
