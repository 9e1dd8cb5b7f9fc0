"""Commentary without a model: only what the program and its traces show."""

import ast
from collections.abc import Callable, Mapping, Sequence

from dsl.programs import Program, ProgramError, Trace
from dsl.programs.compiler import is_idle
from dsl.programs.syntax import parse
from dsl.task import Pair
from mining.commentary.checks import execution, structure
from mining.commentary.code import CHUNKED_SOLVER, SOLVER, presented
from mining.commentary.errors import CommentaryError
from mining.commentary.parsing.comments import blocks_of, chunks_of
from mining.commentary.scopes import functions_of
from mining.commentary.traced import observations, refactoring, wording
from mining.commentary.traced.moves import Move, moves_of
from mining.common.records import Commentary
from reasoner.sandbox import shared_sandbox

VERSION = 4
"""Raise this when the wording changes, and builds will derive these commentaries anew."""


def commentary_from_trace(program: Program, pairs: Sequence[Pair]) -> Commentary:
    """Return a commentary on `program`, which should reproduce `pairs`.

    It has a tactic for each grid that the DSL makes on the way, however few, and so maybe none.
    """
    if not pairs:
        raise CommentaryError("a commentary needs at least one pair to trace")
    plain = Program(ast.unparse(_without_idle_lines(parse(presented(program).source))))
    module = ast.parse(plain.source)
    solver = functions_of(module)[SOLVER]
    traces = [shared_sandbox().trace(plain, pair.input) for pair in pairs]
    moves = list(moves_of(solver, traces))
    commented = _listing(module, SOLVER, lambda entry: wording.commented_solver(entry, moves), {})
    refactored = _refactored(module, moves, pairs, traces)
    told = list(wording.tactics_and_steps(moves))
    tactics = {tactic.heading: tactic for tactic, _ in told}
    return Commentary(
        commented_code=commented,
        blocks=blocks_of(commented),
        refactored_code=refactored,
        chunks=chunks_of(refactored),
        tactics=tuple(tactics.values()),
        input_description=observations.describe_inputs(pairs),
        steps=tuple(step for _, steps in told for step in steps),
        output_description=observations.describe_outputs(pairs),
    )


def _refactored(
    module: ast.Module, moves: list[Move], pairs: Sequence[Pair], traces: list[Trace]
) -> str:
    """Return the program cut into chunks, if running that bears it out, or else as one chunk.

    Cutting can go wrong where code is moved next to a variable that hides a name it uses.
    """
    kinds = {name: kind.lower() for move in moves for name, kind in move.outputs.items()}
    cut_module, cuts = refactoring.chunked(module, kinds)
    by_line = {move.statements[-1].lineno: move for move in moves}
    moves_in = {
        name: [by_line[s.lineno] for s in cut.statements if s.lineno in by_line]
        for name, cut in cuts.items()
    }
    source = _listing(cut_module, CHUNKED_SOLVER, ast.unparse, moves_in)
    try:
        chunked = Program(source, CHUNKED_SOLVER)
        again = [shared_sandbox().trace(chunked, pair.input) for pair in pairs]
    except ProgramError:
        pass
    else:
        same = [trace.output for trace in again] == [trace.output for trace in traces]
        faults = [*execution.changed_variables(traces, again), *structure.helper_faults(cut_module)]
        if same and not faults:
            return source
    return _listing(refactoring.wrapped(module), CHUNKED_SOLVER, ast.unparse, {})


def _listing(
    module: ast.Module,
    entry: str,
    write_entry: Callable[[ast.FunctionDef], str],
    moves_in: Mapping[str, Sequence[Move]],
) -> str:
    def text(node: ast.stmt) -> str:
        if not isinstance(node, ast.FunctionDef):
            return ast.unparse(node)
        if node.name == entry:
            return write_entry(node)
        return wording.commented_helper(node, moves_in.get(node.name, ()))

    return "\n\n\n".join(map(text, module.body)) + "\n"


def _without_idle_lines(module: ast.Module) -> ast.Module:
    holders: list[ast.Module | ast.FunctionDef] = [module, *functions_of(module).values()]
    for node in holders:
        node.body = [statement for statement in node.body if not is_idle(statement)] or node.body
    return module
