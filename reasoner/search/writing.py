"""Turning an expression into a legible program: one named call per line."""

import ast
from collections.abc import Iterable

from dsl.programs import Program
from reasoner.search.expressions import PIECE, substitute
from reasoner.search.naming import fresh_name, name_for

SOLVER = "solve_piece"


class Lines(ast.NodeTransformer):
    """Collects one assignment per distinct call or list of the expressions that it visits."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.statements: list[str] = []
        self._names: dict[str, str] = {}
        self._taken = set(taken)

    def add(self, expression: str) -> str:
        """Write the lines that compute an expression, and return the variable that holds it."""
        return ast.unparse(self.visit(ast.parse(expression, mode="eval").body))

    def reserve(self, name: str) -> str:
        """Return a variable like this one that no line will assign."""
        name = fresh_name(name, self._taken)
        self._taken.add(name)
        return name

    def visit_Call(self, node: ast.Call | ast.ListComp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node, ast.Call) and _needs_piece(node):
            return node
        source = ast.unparse(node)
        if source not in self._names:
            self._names[source] = self.reserve(name_for(node))
            self.statements.append(f"{self._names[source]} = {source}")
        return ast.Name(self._names[source])

    visit_ListComp = visit_Call

    def program(self, result: str, helpers: Iterable[str] = ()) -> Program:
        """Return the program whose output is the variable `result`."""
        statements = self.statements
        if statements and statements[-1].startswith(f"{result} = "):
            statements = [*statements[:-1], "O" + statements[-1].removeprefix(result)]
        else:
            statements = [*statements, f"O = {result}"]
        body = "\n".join([*statements, "return O"]).replace("\n", "\n    ")
        return Program("\n\n\n".join([*helpers, f"def solver_virtual(I):\n    {body}\n"]))


def _needs_piece(node: ast.AST) -> bool:
    """Return whether an expression reads the variable of a comprehension or lambda around it."""
    if isinstance(node, ast.Name):
        return node.id == PIECE
    return not isinstance(node, ast.Lambda) and any(map(_needs_piece, ast.iter_child_nodes(node)))


def write_program(expression: str) -> Program:
    """Return the program that computes an expression."""
    lines = Lines()
    return lines.program(lines.add(expression))


def wrap_program(
    program: Program, before: str, after: str = "result", helpers: Iterable[str] = ()
) -> Program:
    """Return a program that runs this one on the expression `before`, and then computes `after`.

    In `after`, `result` is what the program returned and `I` is the original input. Or `after`
    may itself pass the program on, by the name `SOLVER`. `helpers` define what the two call.
    """
    tree = ast.parse(program.source)
    (entry,) = (
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name == program.entry
    )
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    definitions = (node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    lines = Lines([*(node.id for node in names), *definitions])
    stage = lines.add(before)
    *body, last = entry.body
    if SOLVER in after:
        entry.name, result = SOLVER, ""
    elif _can_inline(entry) and isinstance(last, ast.Return) and last.value:
        renamed = {entry.args.args[0].arg: stage, "O": lines.reserve("solved")}
        for node in ast.walk(entry):
            if isinstance(node, ast.Name):
                node.id = renamed.get(node.id, node.id)
        lines.statements += map(ast.unparse, body)
        result = ast.unparse(last.value)
        tree.body.remove(entry)
    else:
        entry.name = lines.reserve("solve_stage")
        result = f"{entry.name}({stage})"
    output = lines.add(substitute(after, result=result))
    return lines.program(output, [*helpers, *map(ast.unparse, tree.body)])


def _can_inline(entry: ast.FunctionDef) -> bool:
    """Return whether the body has one `return`, no inner functions, and leaves its input be."""
    nodes = [node for statement in entry.body for node in ast.walk(statement)]
    assigned = {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    return sum(
        isinstance(node, ast.Return | ast.FunctionDef) for node in nodes
    ) == 1 and assigned.isdisjoint({"I", entry.args.args[0].arg})
