"""The checks that read the syntax tree: sameness, helpers and the order of steps."""

import ast
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from dsl.programs import AnyProgram, Program, canonical_source
from dsl.programs.canonical import without_idle_statements
from dsl.programs.syntax import parse_python
from mining.commentary.code import CHUNKED_SOLVER, presented
from mining.commentary.flow import DataFlow
from mining.commentary.scopes import functions_of, local_names, needed_by
from mining.common.records import Step
from reasoner.hints import Chunk


def differences(commented: AnyProgram, original: AnyProgram) -> Iterator[str]:
    """Yield the first line at which Part 1 stops being the original program, if there is one."""
    listings = (_plain(each).split("\n") for each in (commented, original))
    for got, wanted in zip_longest(*listings, fillvalue="the end"):
        if got != wanted:
            yield f"Part 1 changes the program: found `{got.strip()}` for `{wanted.strip()}`"
            return


def _plain(program: AnyProgram) -> str:
    if isinstance(program, Program):
        return canonical_source(presented(program))
    return without_idle_statements(parse_python(program.code))


def helper_faults(module: ast.Module) -> Iterator[str]:
    """Yield each helper that reaches another function of Part 2, by calling or by passing it."""
    for name, helper in functions_of(module).items():
        others = [s.name for s in needed_by(helper, module) if isinstance(s, ast.FunctionDef)]
        if others and name != CHUNKED_SOLVER:
            yield f"Part 2: helper {name} uses {', '.join(others)}; helpers may not call each other"


def helper_flags(chunks: Sequence[Chunk], module: ast.Module) -> Iterator[str]:
    """Yield each helper that states no goal, or that the solver never uses and so never tests."""
    entry = functions_of(module).get(CHUNKED_SOLVER)
    needed = needed_by(entry, module) if entry else ()
    used = {node.name for node in needed if isinstance(node, ast.FunctionDef)}
    for chunk in chunks:
        if not chunk.goal:
            yield f"Part 2: helper {chunk.name} has no Goal comment"
        if chunk.name not in used:
            yield f"Part 2: helper {chunk.name} is never used, so it was not run"


def variable_faults(steps: Sequence[Step], module: ast.Module) -> Iterator[str]:
    """Yield each variable that a step names and no function of Part 1 has."""
    nodes = list(ast.walk(module))
    real = {"O", *(node.arg for node in nodes if isinstance(node, ast.arg))}
    real.update(*(local_names(node) for node in nodes if isinstance(node, ast.FunctionDef)))
    for number, step in enumerate(steps, 1):
        for name in step.variables_input + step.variables_output:
            if name not in real:
                yield f"Part 4: step {number} names {name}, which is not a variable of Part 1"


def order_faults(steps: Sequence[Step], flow: DataFlow) -> Iterator[str]:
    """Yield each step that needs a variable before the step that makes it."""
    made_at = _first_makers(steps, flow)
    for number, step in enumerate(steps, 1):
        for name in step.variables_input + step.variables_output:
            is_input = name not in step.variables_output
            for needed in (name, *sorted(flow.needs.get(name, ()))):
                maker = made_at.get(needed, 0)
                if maker > number or (maker == number and is_input):
                    what = name if needed == name else f"{name}, which is computed from {needed},"
                    yield f"Part 4: step {number} needs {what} before step {maker} makes {needed}"
                    break


def _first_makers(steps: Sequence[Step], flow: DataFlow) -> dict[str, int]:
    """Return the step that gives each variable its first value, where that is certain.

    If a variable changes more often than steps list it, its first listing may be a later change.
    """
    makers = {
        name: [number for number, step in enumerate(steps, 1) if name in step.variables_output]
        for name in flow.changes
        if name not in flow.parameters
    }
    return {name: found[0] for name, found in makers.items() if len(found) >= flow.changes[name]}
