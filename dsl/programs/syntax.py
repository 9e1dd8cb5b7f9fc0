"""The language's allow-list, and the parser that holds source text to it."""

import ast
import warnings
from difflib import get_close_matches

from dsl.color import COLORS, Color
from dsl.programs.environment import predefined
from dsl.programs.errors import ProgramError
from dsl.programs.stdlib import ATTRIBUTES, IMPORTABLE, MODULES

MAX_CHARACTERS = 100_000
MAX_DEPTH = 100
"""How deep the syntax tree may go. Each `elif`, and each term of a sum, is one level."""

FILENAME = "<program>"
"""What marks a program's frames in a traceback."""

_ALLOWED = frozenset(
    {
        *(ast.Module, ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return),
        *(ast.Assign, ast.AugAssign, ast.NamedExpr, ast.Delete, ast.Global, ast.Nonlocal),
        *(ast.For, ast.While, ast.If, ast.IfExp, ast.Break, ast.Continue, ast.Pass, ast.Expr),
        *(ast.Try, ast.ExceptHandler, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom),
        *(ast.Import, ast.ImportFrom, ast.alias, ast.Name, ast.Attribute, ast.Call, ast.keyword),
        *(ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.JoinedStr, ast.FormattedValue),
        *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension),
        *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Slice, ast.Starred),
    }
).union(
    *(
        kind.__subclasses__()
        for kind in (ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context)
    )
)
_SPELLINGS = {"ClassDef": "class", "AsyncFunctionDef": "async def", "TryStar": "except*"}
_ALREADY_IMPORTED = frozenset({"dsl", "constants", "arc_types", "arc_dsl", "__future__"})
_NO_NUMPY = "numpy is unavailable: a grid is a tuple of tuples, and lists work too"
_OTHER_COLORS = frozenset(
    {
        "AQUA",
        "AZURE",
        "CYAN",
        "FUCHSIA",
        "GRAY",
        "LIGHT_BLUE",
        "MAGENTA",
        "MAROON",
        "PURPLE",
        "TEAL",
    }
)

# Python's remarks on a program's style (`x is 1`) are not for whoever happens to run it.
warnings.filterwarnings("ignore", module=FILENAME)


def parse(source: str) -> ast.Module:
    """Return a new syntax tree of the source, checked, and without the parts that never run."""
    tree = parse_python(source)
    _check(tree, depth=0, line=1)
    return tree


def parse_python(source: str) -> ast.Module:
    """Return a new syntax tree of any Python, without its `if __name__ == "__main__":` block."""
    if len(source) > MAX_CHARACTERS:
        raise too_long()
    try:
        tree = ast.parse(source, FILENAME)
    except SyntaxError as error:
        raise ProgramError(error.msg, error.lineno) from None
    except ValueError as error:
        raise ProgramError(f"the program is not text: {error}") from None
    except (RecursionError, MemoryError):
        raise _too_deep(None) from None
    tree.body = [statement for statement in tree.body if not is_main_guard(statement)]
    return tree


def unknown_name(name: ast.Name) -> ProgramError:
    """Return the error for a name that nothing defines."""
    if name.id in ("np", "numpy"):
        return ProgramError(_NO_NUMPY, name.lineno)
    near = get_close_matches(name.id, predefined(), n=1, cutoff=0.8)
    advice = f"; did you mean {near[0]}?" if near else ""
    if name.id in _OTHER_COLORS or name.id.startswith("COLOR_"):
        advice = f"; the colors 0 to 9 are {', '.join(map(str, COLORS))}"
    return ProgramError(f"{name.id[:80]} is not defined in the language{advice}", name.lineno)


def too_long() -> ProgramError:
    """Return the error for a program of more than `MAX_CHARACTERS`."""
    return ProgramError(f"the program is longer than the limit of {MAX_CHARACTERS:,} characters")


def _too_deep(line: int | None) -> ProgramError:
    return ProgramError(f"the program nests deeper than the limit of {MAX_DEPTH} levels", line)


def _check(node: ast.AST, depth: int, line: int) -> None:
    """Refuse whatever is outside the language, dropping annotations and idle imports on the way."""
    line = getattr(node, "lineno", line)
    if depth > MAX_DEPTH:
        raise _too_deep(line)
    if cause := _objection(node):
        raise ProgramError(cause, line)
    for field in node._fields:
        value = getattr(node, field, None)
        if field in ("annotation", "returns"):
            setattr(node, field, None)
        elif isinstance(value, ast.AST):
            _check(value, depth + 1, line)
        elif isinstance(value, list):
            for position, child in enumerate(value):
                if isinstance(child, ast.AnnAssign | ast.ImportFrom):
                    child = value[position] = ast.copy_location(_simplified(child), child)
                if isinstance(child, ast.AST):
                    _check(child, depth + 1, line)


def _simplified(statement: ast.AnnAssign | ast.ImportFrom) -> ast.stmt:
    match statement:
        case ast.AnnAssign(target, _, value):
            return ast.Assign([target], value) if value else ast.Pass()
        case ast.ImportFrom(str(module), names) if module.split(".")[0] in _ALREADY_IMPORTED:
            if any(name.asname for name in names):
                raise ProgramError("the DSL's names cannot be renamed", statement.lineno)
            return ast.Pass()
    return statement


def is_main_guard(statement: ast.stmt) -> bool:
    """Return whether the statement runs only when its file is run as a script."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return not statement.orelse
    return False


def _objection(node: ast.AST) -> str | None:
    """Return why the node is outside the language, or None if it is inside."""
    if type(node) not in _ALLOWED:
        kind = type(node).__name__
        return f"`{_SPELLINGS.get(kind, kind.lower())}` is not part of the language"
    match node:
        case ast.Name(name) | ast.arg(name) | ast.alias(_, name) | ast.ExceptHandler(_, name):
            return _name_objection(name)
        case ast.Attribute():
            return _attribute_objection(node)
        case ast.FunctionDef(name, _, _, decorators):
            return (
                "decorators are not part of the language" if decorators else _name_objection(name)
            )
        case ast.Constant(bytes()):  # `str(b"", name)` would import the codec of that name.
            return "bytes are not part of the language"
        case ast.comprehension() if node.is_async:
            return "`async for` is not part of the language"
        case ast.Import(names):
            return next(filter(None, (_import_objection(name.name) for name in names)), None)
        case ast.ImportFrom(module, names, level):
            return _import_objection("." * level + (module or ""), *(name.name for name in names))
    return None


def _name_objection(name: str | None) -> str | None:
    if name and name.startswith("__") and name.strip("_"):
        return f"{name[:80]}: names may not start with two underscores"
    return None


def _attribute_objection(node: ast.Attribute) -> str | None:
    if isinstance(node.value, ast.Name) and node.value.id in ("np", "numpy"):
        return _NO_NUMPY
    if node.attr in ("format", "format_map"):
        return f".{node.attr} is not allowed: use an f-string"
    if node.attr in Color.__members__:
        return f".{node.attr} is not allowed: write {node.attr} by itself"
    if (
        isinstance(node.value, ast.Name)
        and node.value.id in MODULES
        and node.attr not in ATTRIBUTES
    ):
        return f"{node.value.id}.{node.attr[:80]} is not available"
    if node.attr not in ATTRIBUTES:
        plain = "grids and objects are plain tuples and frozensets"
        return f".{node.attr[:80]} is not allowed: only ordinary container methods are, and {plain}"
    return None if isinstance(node.ctx, ast.Load) else "attributes cannot be changed"


def _import_objection(module: str, *names: str) -> str | None:
    if module.split(".")[0] == "numpy":
        return _NO_NUMPY
    if module == "dsl":
        return "the DSL needs no import: call its functions by their bare names"
    if module not in IMPORTABLE:
        return f"{module[:80]} cannot be imported: only {', '.join(MODULES)} and typing can"
    missing = [name for name in names if name != "*" and name not in IMPORTABLE[module]]
    return f"{module}.{missing[0][:80]} is not available" if missing else None
