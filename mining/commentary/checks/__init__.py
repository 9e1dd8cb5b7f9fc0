"""Checking a commentary by running it."""

import ast
from collections.abc import Sequence

from dsl.programs import AnyProgram, ProgramError
from dsl.task import Pair
from mining.commentary.checks import execution, prose, structure
from mining.commentary.code import CHUNKED_SOLVER, program_like
from mining.commentary.flow import data_flow
from mining.commentary.scopes import functions_of
from mining.common.records import Commentary, Review

MIN_TACTICS = 5


def check_commentary(
    commentary: Commentary,
    pairs: Sequence[Pair],
    program: AnyProgram | None = None,
    *,
    min_tactics: int = MIN_TACTICS,
) -> Review:
    """Return every fault and flag of `commentary`, running both of its programs on `pairs`.

    Part 1 must be `program`, if one is given, and must reproduce every pair in any case.
    """
    faults: list[str] = []
    flags: list[str] = []

    def load(part: int, code: str, entry: str | None) -> AnyProgram | None:
        try:
            return program_like(program, code, entry)
        except ProgramError as error:
            faults.append(f"Part {part} is not a valid program: {error}")
            return None

    commented = load(1, commentary.commented_code, None)
    chunked = load(2, commentary.refactored_code, CHUNKED_SOLVER)
    faults += execution.faults(commented, chunked, pairs)
    faults += prose.comment_faults(commentary.blocks)
    faults += prose.tactic_faults(commentary.tactics, min_tactics)
    faults += prose.step_faults(commentary)
    if commented:
        faults += structure.differences(commented, program) if program else ()
        module = ast.parse(commentary.commented_code)
        faults += structure.variable_faults(commentary.steps, module)
        if entry := functions_of(module).get(commented.entry):
            faults += structure.order_faults(commentary.steps, data_flow(entry))
    if chunked:
        module = ast.parse(commentary.refactored_code)
        faults += structure.helper_faults(module)
        flags += structure.helper_flags(commentary.chunks, module)
    if commented and chunked:
        flags += prose.color_flags(commentary, pairs, commented)
    return Review(_lines(faults), _lines(flags))


def _lines(messages: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(message.split()) for message in messages))
