"""Checking a commentary by running it."""

import ast
from collections.abc import Sequence

from dsl.programs import Program, ProgramError
from dsl.task import Pair
from mining.commentary.checks import execution, prose, structure
from mining.commentary.code import CHUNKED_SOLVER, SOLVER
from mining.commentary.flow import data_flow
from mining.commentary.scopes import functions_of
from mining.common.records import Commentary, Review

MIN_TACTICS = 5


def check_commentary(
    commentary: Commentary,
    pairs: Sequence[Pair],
    program: Program | None = None,
    *,
    min_tactics: int = MIN_TACTICS,
) -> Review:
    """Return every fault and flag of `commentary`, running both of its programs on `pairs`.

    Part 1 must be `program`, if one is given, and must reproduce every pair in any case.
    """
    faults: list[str] = []
    flags: list[str] = []

    def load(part: int, code: str, entry: str) -> Program | None:
        try:
            return Program(code, entry)
        except ProgramError as error:
            faults.append(f"Part {part} is not a valid program: {error}")
            return None

    commented = load(1, commentary.commented_code, SOLVER)
    chunked = load(2, commentary.refactored_code, CHUNKED_SOLVER)
    faults += execution.faults(commented, chunked, pairs)
    faults += prose.comment_faults(commentary.blocks)
    faults += prose.tactic_faults(commentary.tactics, min_tactics)
    faults += prose.step_faults(commentary)
    if commented:
        faults += structure.differences(commented, program) if program else ()
        functions = functions_of(ast.parse(commented.source))
        faults += structure.variable_faults(commentary.steps, functions.values())
        faults += structure.order_faults(commentary.steps, data_flow(functions[SOLVER]))
    if chunked:
        faults += structure.helper_faults(chunked)
        flags += structure.helper_flags(commentary.chunks, chunked)
    if commented and chunked:
        flags += prose.color_flags(commentary, pairs, commented)
    return Review(_lines(faults), _lines(flags))


def _lines(messages: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(message.split()) for message in messages))
