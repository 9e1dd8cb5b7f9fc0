"""Running ordinary Python in this process, which only a confined worker may do."""

import __future__

import ast
import builtins
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from dsl.programs import Convention, ProgramError, PythonProgram, Trace
from dsl.programs.environment import predefined
from dsl.programs.execution import program_error, result_grid
from dsl.programs.syntax import FILENAME, parse_python
from dsl.programs.tracing import RECORDER, Recorder, instrument, snapshot
from dsl.types import Grid

_LIBRARIES = "numpy, scipy and the standard library"


def _import(
    name: str, scope: Any = None, _: Any = None, names: Sequence[str] = (), level: int = 0
) -> object:
    """Import as Python does, but outside a package take `.helpers` for `helpers`."""
    if level and scope.get("__package__"):
        return __import__(name, scope, None, names, level)
    if level and not name:
        return SimpleNamespace(**{each: __import__(each) for each in names})
    try:
        return __import__(name, fromlist=names)
    except PermissionError:
        raise ImportError(f"{name} is not available: only {_LIBRARIES} are") from None


_BUILTINS = {**predefined(), "np": np, "numpy": np, **vars(builtins), "__import__": _import}
"""Python's own, over the names that harnesses commonly define and those of the DSL."""

_MAIN = "program"


class PythonRunner:
    """A program whose every run starts from fresh modules."""

    def __init__(self, program: PythonProgram) -> None:
        self._program = program
        self._transposed = program.convention is Convention.TRANSPOSED

    def run(self, grid: Grid, recorder: Recorder | None = None, helpers: bool = False) -> Grid:
        """Return the grid that the program makes of this one."""
        with self._function(self._program.entry, recorder, helpers) as function:
            result = function(self._argument(grid))
            rows = _as_lists(result["O"] if isinstance(result, dict) and "O" in result else result)
        output = result_grid(rows, None)
        return tuple(zip(*output, strict=True)) if self._transposed else output

    def trace(self, grid: Grid, helpers: bool = False) -> Trace:
        """Return the output, with every value that the entry function named on the way."""
        recorder = Recorder(self._plain)
        return recorder.trace(grid, self.run(grid, recorder, helpers))

    def call(self, function: str, *arguments: object) -> Any:
        """Return whatever one of the program's functions returns."""
        with self._function(function) as found:
            return self._plain(found(*arguments))

    @contextmanager
    def _function(
        self, name: str, recorder: Recorder | None = None, helpers: bool = False
    ) -> Iterator[Callable[..., Any]]:
        """Yield a function of the program, and turn whatever it raises into a `ProgramError`."""
        if "random" in self._program.source:
            random.seed(0)
            np.random.seed(0)
        modules = _Modules({**dict(self._program.modules), _MAIN: self._program.code})
        try:
            with modules.importable():
                sys.modules[_MAIN] = main = ModuleType(_MAIN)
                setattr(main, RECORDER, recorder)
                modules.exec_module(main, name.rpartition(".")[2] if recorder else None, helpers)
                yield eval(name, vars(main))
        except ProgramError:
            raise
        except BaseException as error:
            undefined = isinstance(error, NameError) and modules.failures
            cause = modules.failures[0] if undefined else error
            raise program_error(cause) from cause

    def _argument(self, grid: Grid) -> object:
        if self._program.convention is Convention.TUPLES:
            return grid
        if self._program.convention is Convention.LISTS:
            return list(map(list, grid))
        return np.array(grid).T.copy() if self._transposed else np.array(grid)

    def _plain(self, value: Any, depth: int = 0) -> object:
        """Return a copy of a value, with numpy's arrays as upright lists and its numbers plain."""
        if isinstance(value, np.ndarray | np.generic):
            return (value.T if self._transposed and value.ndim == 2 else value).tolist()
        if depth < 4 and type(value) in (list, tuple, set, frozenset):
            return type(value)(self._plain(member, depth + 1) for member in value)
        if depth < 4 and isinstance(value, dict):
            return dict(self._plain(list(value.items()), depth))  # type: ignore[call-overload]
        return snapshot(value)


class _Modules(MetaPathFinder, Loader):
    """An importer of modules from their code.

    A statement at module level that fails is passed over. It is mostly a demonstration, or the
    import of a plotting library; if the program needed it, the name that it lacks will tell.
    """

    def __init__(self, code: dict[str, str]) -> None:
        self._code = code
        self.failures: list[BaseException] = []

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Let the modules be imported, in place of any others of their names."""
        hidden = {name: sys.modules.pop(name) for name in self._code if name in sys.modules}
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            for name in self._code:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self._code)
        return ModuleSpec(name, self, is_package=is_package) if name in self._code else None

    def exec_module(
        self, module: ModuleType, traced: str | None = None, helpers: bool = False
    ) -> None:
        name = module.__name__
        vars(module).update(__builtins__=_BUILTINS, __file__=f"{name}.py")
        for statement in _compiled(self._code[name], name, traced, helpers):
            try:
                exec(statement, vars(module))
            except (Exception, SystemExit) as error:
                self.failures.append(error)


@lru_cache(maxsize=64)
def _compiled(code: str, module: str, traced: str | None, helpers: bool) -> list[CodeType]:
    """Return a module's statements, with the function of this name instrumented."""
    tree = parse_python(code)
    if traced:
        functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        instrument(tree, [node for node in functions if node.name == traced], helpers)
    filename = FILENAME if module == _MAIN else f"<{module}>"
    lazily_annotated = partial(compile, flags=__future__.annotations.compiler_flag)
    try:
        return [lazily_annotated(ast.Module([one], []), filename, "exec") for one in tree.body]
    except SyntaxError as error:
        raise ProgramError(error.msg, error.lineno) from None


def _as_lists(value: Any, depth: int = 2) -> Any:
    """Return a result with its arrays and iterators as lists, and its whole numbers as integers."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if depth and isinstance(value, list | tuple | Iterator):
        return [one if type(one) is int else _as_lists(one, depth - 1) for one in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
