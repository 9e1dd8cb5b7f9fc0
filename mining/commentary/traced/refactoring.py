"""Part 2 without a model: cuts become functions, and helpers become independent."""

import ast
import copy
from collections.abc import Collection, Iterator, Mapping
from itertools import count

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.programs.scopes import parameters
from dsl.vocabulary import functions
from mining.commentary.code import CHUNKED_SOLVER, SOLVER
from mining.commentary.scopes import functions_of, local_names, needed_by, read
from mining.commentary.traced.cutting import Cut, cut, in_flow_order


def chunked(module: ast.Module, kinds: Mapping[str, str]) -> tuple[ast.Module, dict[str, Cut]]:
    """Return the program cut into helpers that take colors as parameters, and the cuts by name.

    `kinds` gives, for each variable that holds data, a word for it to use in names.
    """
    solver = functions_of(module)[SOLVER]
    helpers = {name for name in functions_of(module) if name != SOLVER}
    given = parameters(solver)
    body = in_flow_order(_with_named_result(solver), given)
    taken = _names(module) | set(functions())
    made, main, cuts = [], [], {}
    for piece in cut(body, given, kinds, helpers):
        if isinstance(piece, Cut):
            function, call = _function_for(piece, kinds[piece.output], taken)
            taken.add(function.name)
            made.append(function)
            cuts[function.name] = piece
            piece = call
        main.append(piece)
    shared = [node for node in module.body if not isinstance(node, ast.FunctionDef)]
    kept = [_independent(name, module) for name in read(solver) if name in helpers]
    entry = _define(CHUNKED_SOLVER, ast.unparse(solver.args), main)
    return _module([*shared, *kept, *made, entry]), cuts


def wrapped(module: ast.Module) -> ast.Module:
    """Return the whole program as a single helper, which is right whatever the program does."""
    imports = [node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
    rest = [node for node in module.body if node not in imports]
    name = _fresh("solve_grid", _names(module))
    whole = _define(name, "task_input", [*rest, *ast.parse(f"return {SOLVER}(task_input)").body])
    main = _define(CHUNKED_SOLVER, "task_input", ast.parse(f"return {name}(task_input)").body)
    return _module([*imports, whole, main])


def dsl_calls(*nodes: ast.AST) -> tuple[str, ...]:
    """Return the DSL functions that the nodes use, inner calls before the calls around them."""
    free = {name for node in nodes for name in read(node)}
    names = (name for node in nodes for name in _in_call_order(node))
    return tuple(dict.fromkeys(name for name in names if name in free and name in functions()))


def _in_call_order(node: ast.AST) -> Iterator[str]:
    children = list(ast.iter_child_nodes(node))
    for child in children[1:] + children[:1] if isinstance(node, ast.Call) else children:
        yield from _in_call_order(child)
    if isinstance(node, ast.Name):
        yield node.id


def _with_named_result(solver: ast.FunctionDef) -> list[ast.stmt]:
    match solver.body:
        case [*before, ast.Return(ast.Call() as value)] if "O" not in local_names(solver):
            named = ast.parse(f"O = {ast.unparse(value)}\nreturn O")
            return [*before, *ast.increment_lineno(named, solver.body[-1].lineno - 1).body]
    return solver.body


def _function_for(piece: Cut, kind: str, taken: set[str]) -> tuple[ast.FunctionDef, ast.stmt]:
    """Return a cut as a function, and the statement that calls it."""
    colors = _color_parameters(piece.statements)
    used = {name for statement in piece.statements for name in _names(statement)}
    renames = colors | {
        old: _fresh(new, used) for old, new in (("I", "grid"), ("O", "result")) if old in used
    }
    calls = dsl_calls(*piece.statements)
    name = _fresh(f"{kind}_by_{calls[-1]}" if calls else f"compute_{kind}", taken)
    arguments = [*piece.inputs, *colors]
    body = [*piece.statements, *ast.parse(f"return {piece.output}").body]
    function = _define(name, ", ".join(arguments), body)
    call = ast.parse(f"{piece.output} = {name}({', '.join(arguments)})").body[0]
    return _renamed(function, renames), call


def _independent(name: str, module: ast.Module) -> ast.FunctionDef:
    """Return a helper with the helpers it needs defined inside it, and its colors as defaults."""
    helper = copy.deepcopy(original := functions_of(module)[name])
    inner = [node for node in needed_by(original, module) if isinstance(node, ast.FunctionDef)]
    helper.body = [*inner, *helper.body]
    # Functions that bind arguments count parameters, so only a plainly called helper gains any.
    nodes = list(ast.walk(module))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    if all(node in called for node in nodes if isinstance(node, ast.Name) and node.id == name):
        colors = _color_parameters(helper.body, _names(helper))
        helper.body = _renamed(helper, colors).body
        helper.args.args += [ast.arg(parameter) for parameter in colors.values()]
        helper.args.defaults += [ast.Name(color, ast.Load()) for color in colors]
    return helper


def _color_parameters(body: Collection[ast.stmt], taken: Collection[str] = ()) -> dict[str, str]:
    """Return a parameter name for each color in `body`: the keyword it is passed by, if any."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    keywords = {
        node.value.id: node.arg
        for node in reversed(nodes)
        if isinstance(node, ast.keyword) and isinstance(node.value, ast.Name)
    }
    unavailable = {*taken, *functions(), *(name for node in body for name in _names(node))}
    chosen: dict[str, str] = {}
    for name in (name for statement in body for name in read(statement)):
        if isinstance(CONSTANTS.get(name), Color) and name not in chosen:
            keyword = keywords.get(name) or ""
            stem = keyword if keyword.endswith(("color", "background")) else "color"
            chosen[name] = _fresh(stem, {*unavailable, *chosen.values()})
    return chosen


def _renamed(function: ast.FunctionDef, renames: Mapping[str, str]) -> ast.FunctionDef:
    function = copy.deepcopy(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = renames.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = renames.get(node.arg, node.arg)
    return function


def _define(name: str, signature: str, body: list[ast.stmt]) -> ast.FunctionDef:
    function = functions_of(ast.parse(f"def {name}({signature}): pass"))[name]
    function.body = body
    return function


def _module(body: list[ast.stmt]) -> ast.Module:
    return ast.parse(ast.unparse(ast.Module(body, [])))


def _names(tree: ast.AST) -> set[str]:
    fields = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "name"))
    arguments = (node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
    return {name for name in (*fields, *arguments) if name}


def _fresh(stem: str, taken: Collection[str]) -> str:
    numbered = (f"{stem}{number}" for number in count(2))
    return stem if stem not in taken else next(name for name in numbered if name not in taken)
