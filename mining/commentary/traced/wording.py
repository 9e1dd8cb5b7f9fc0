"""Putting moves into words: the DSL's own descriptions, their constants, and what was observed.

Of a move that calls no DSL function nothing can be said but its values, so nothing more is.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent

from more_itertools import split_after

from dsl.constants import CONSTANTS
from dsl.primitives import combinators
from dsl.programs.scopes import parameters
from dsl.vocabulary import functions
from mining.commentary.traced.moves import Move
from mining.commentary.traced.refactoring import dsl_calls
from mining.common.records import Step
from reasoner.hints import Tactic

FUNCTIONS_TOLD = 4
"""A tactic tells of the last few functions that lead to its grid."""

_FIRST_CLAUSE = re.compile(r"(?:`[^`]*`|\([^)]*\)|\.(?=\S)|[^;:.])+")
"""Punctuation in code, in brackets or in a number does not end it."""


def commented_solver(solver: ast.FunctionDef, moves: Sequence[Move]) -> str:
    """Return the solver's source with comments above each move."""
    openings = {move.statements[0]: move for move in moves}
    lines = []
    for statement in solver.body:
        if move := openings.get(statement):
            made = ", ".join(filter(None, (_typed(move.outputs), move.seen.result)))
            goal = _uses(_telling([move]), [move])
            lines += ["", _comments(_typed(move.inputs), goal, made, move.seen.knowledge)]
        lines.append(ast.unparse(statement))
    return _function_text(solver, "\n".join(lines).strip())


def commented_helper(helper: ast.FunctionDef, moves: Sequence[Move] = ()) -> str:
    """Return a helper's source with one set of comments: from its moves, if it was cut from any."""
    used = _telling(moves) or [
        name for name in dsl_calls(helper) if name not in combinators.__all__
    ]
    last = helper.body[-1]
    made = ast.unparse(last.value) if isinstance(last, ast.Return) and last.value else ""
    comments = _comments(
        ", ".join(parameters(helper)), _uses(used[-FUNCTIONS_TOLD:], ()), made[:60]
    )
    return _function_text(helper, "\n".join([comments, *map(ast.unparse, helper.body)]))


def tactics_and_steps(moves: Sequence[Move]) -> Iterator[tuple[Tactic, list[Step]]]:
    """Yield a tactic for each run of moves that leads to a grid, with a step for each move.

    Only the steps tell of the task's own constants and values. So programs that work alike have the
    same tactic, which is embedded once.
    """
    for run in split_after(moves, lambda move: "Grid" in move.outputs.values()):
        if used := _telling(run)[-FUNCTIONS_TOLD:]:
            heading = ", ".join(used).replace("_", " ").capitalize()
            named = tuple(dict.fromkeys(name for move in run for name in move.functions))
            tactic = Tactic(heading, _uses(used, ()), named)
            yield tactic, [_step(move, heading) for move in run if _telling([move])]


def _step(move: Move, heading: str) -> Step:
    return Step(
        text=_uses(_telling([move]), [move], move.seen.result),
        tactic_used=heading,
        core_knowledge=tuple(filter(None, [move.seen.knowledge])),
        variables_input=tuple(move.inputs),
        variables_output=tuple(move.outputs),
    )


def _telling(moves: Sequence[Move]) -> list[str]:
    """Return the moves' functions, less those that only compose or map the others."""
    names = (name for move in moves for name in move.functions)
    return list(dict.fromkeys(name for name in names if name not in combinators.__all__))


def _uses(names: Sequence[str], moves: Sequence[Move], result: str = "") -> str:
    """Return a sentence on what some functions give, with the constants that moves pass them."""
    statements = (statement for move in moves for statement in move.statements)
    calls = (node for one in statements for node in ast.walk(one) if isinstance(node, ast.Call))
    constants = {
        ast.unparse(call.func): [
            ast.unparse(one) for one in call.keywords if _is_constant(one.value)
        ]
        for call in calls
    }

    def use(name: str) -> str:
        given = f" ({', '.join(constants[name])})" if constants.get(name) else ""
        gives = _gives(name)
        return f"{name}{given} to {'tell' if gives.startswith('whether') else 'get'} {gives}"

    outcome = f": here, {result}" if result else ""
    return f"Use {', then '.join(map(use, names))}{outcome}." if names else ""


def _is_constant(value: ast.expr) -> bool:
    return isinstance(value, ast.Constant) or (
        isinstance(value, ast.Name) and value.id in CONSTANTS
    )


def _gives(name: str) -> str:
    summary = (functions()[name].__doc__ or "its result").strip().split("\n")[0]
    gist: str = _FIRST_CLAUSE.findall(summary)[0]
    return (gist[0].lower() + gist[1:]).removeprefix("return ")


def _comments(given: str, goal: str, made: str, knowledge: str = "") -> str:
    said = {
        "Input": f"{given or 'no variables'}.",
        "Goal": goal,
        "Output": f"{made or 'no new variables'}.",
        "Core Knowledge": knowledge,
    }
    return "\n".join(f"# {label}: {text}" for label, text in said.items() if text)


def _function_text(function: ast.FunctionDef, body: str) -> str:
    return f"def {function.name}({ast.unparse(function.args)}):\n{indent(body, '    ')}"


def _typed(kinds: Mapping[str, str]) -> str:
    return ", ".join(f"{name} ({kind})" for name, kind in kinds.items())
