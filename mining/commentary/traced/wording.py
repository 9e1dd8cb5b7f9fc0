"""Putting moves and helpers into words, from the DSL's own descriptions and what was observed."""

import ast
from collections.abc import Mapping, Sequence
from textwrap import indent

from dsl.primitives import combinators
from dsl.programs.scopes import parameters
from dsl.vocabulary import functions
from mining.commentary.knowledge import COMPOSITION
from mining.commentary.traced.moves import Move
from mining.commentary.traced.refactoring import dsl_calls
from mining.common.records import Step
from reasoner.hints import Tactic


def commented_solver(solver: ast.FunctionDef, moves: Sequence[Move]) -> str:
    """Return the solver's source with comments above each move."""
    openings = {move.statements[0]: move for move in moves}
    lines = []
    for statement in solver.body:
        if move := openings.get(statement):
            made = ", ".join(filter(None, (_typed(move.outputs), move.seen.result)))
            comments = _comments(_typed(move.inputs), _purpose(move), made, move.seen.knowledge)
            lines += ["", comments]
        lines.append(ast.unparse(statement))
    return _function_text(solver, "\n".join(lines).strip())


def commented_helper(helper: ast.FunctionDef, moves: Sequence[Move] = ()) -> str:
    """Return a helper's source with one set of comments: from its moves, if it was cut from any."""
    used = dsl_calls(helper)
    goal = f"Compute a value with {_listed(used) if used else 'plain Python'}."
    if moves:
        goal = ", then ".join(map(_heading, moves)).capitalize() + "."
    last = helper.body[-1]
    value = last.value if isinstance(last, ast.Return) else None
    made = value.id if isinstance(value, ast.Name) else "the value it returns"
    comments = _comments(", ".join(parameters(helper)), goal, made, COMPOSITION)
    return _function_text(helper, "\n".join([comments, *map(ast.unparse, helper.body)]))


def tactic_for(move: Move) -> Tactic:
    """Return a move as advice: what to call, and what that gave here."""
    outcome = f" Here that made {move.seen.result}." if move.seen.result else ""
    return Tactic(_heading(move), _purpose(move) + outcome, move.functions)


def step_for(move: Move) -> Step:
    """Return a move as a step of the solution."""
    outcome = f", giving {move.seen.result}" if move.seen.result else ""
    return Step(
        text=f"{_heading(move)}{outcome}.",
        tactic_used=_heading(move),
        core_knowledge=(move.seen.knowledge,),
        variables_input=tuple(move.inputs),
        variables_output=tuple(move.outputs),
    )


def _heading(move: Move) -> str:
    return move.seen.action + (f" with {_telling(move)[-1]}" if move.functions else "")


def _telling(move: Move) -> Sequence[str]:
    """Return a move's functions, less those that only compose or map the others."""
    plumbing = combinators.__all__
    return [name for name in move.functions if name not in plumbing] or move.functions


def _purpose(move: Move) -> str:
    statement = move.statements[-1]
    using = f", using {_listed(_telling(move))}" if move.functions else ""
    match statement:
        case ast.Assign(value=ast.Call(ast.Name(name))) | ast.Return(ast.Call(ast.Name(name))):
            if name not in dsl_calls(statement):
                return f"Apply {name}{using}."
            others = [other for other in _telling(move) if other != name]
            helped = f", helped by {_listed(others)}," if others else ""
            gives = _gives(name)
            return (
                f"Use {name}{helped} to {'tell' if gives.startswith('whether') else 'get'} {gives}."
            )
        case ast.For():
            return f"Go through the items one at a time{using}."
        case ast.While():
            return f"Repeat while a condition holds{using}."
        case ast.If():
            return f"Choose what to do by a test{using}."
    return f"{move.seen.action}{using}."


def _gives(name: str) -> str:
    summary = (functions()[name].__doc__ or "its result").strip().split("\n")[0]
    return (summary[0].lower() + summary[1:]).removeprefix("return ").removesuffix(".")


def _comments(given: str, goal: str, made: str, knowledge: str) -> str:
    return (
        f"# Input: {given or 'no variables'}.\n# Goal: {goal}\n"
        f"# Output: {made or 'no new variables'}.\n# Core Knowledge: {knowledge}"
    )


def _function_text(function: ast.FunctionDef, body: str) -> str:
    return f"def {function.name}({ast.unparse(function.args)}):\n{indent(body, '    ')}"


def _typed(kinds: Mapping[str, str]) -> str:
    return ", ".join(f"{name} ({kind})" for name, kind in kinds.items())


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
