"""Program slicing for Python files: what one function needs of its file and of helper modules.

It goes by names alone, and so errs on the side of keeping.
"""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from dsl.dialects.blocks import Block, split_blocks, split_lines
from dsl.programs.syntax import is_main_guard

_REFLECTION = frozenset({"eval", "exec", "globals"})
"""Code that mentions one of these may use or define any name."""

_INSTALLED = sys.stdlib_module_names | {"numpy", "scipy"}


@dataclass(frozen=True, eq=False)
class Module:
    """The text of a Python file, parsed as far as it goes and never run."""

    text: str

    @cached_property
    def lines(self) -> list[str]:
        """Its lines, without their ends."""
        return split_lines(self.text)

    @cached_property
    def blocks(self) -> list[Block]:
        """Its top-level statements."""
        return split_blocks(self.lines)

    def excerpt(self, numbers: Iterable[int]) -> str:
        """Return the text of these lines, which count from 1."""
        return "".join(self.lines[number - 1] + "\n" for number in numbers)

    def lines_without(self, dropped: Iterable[Block]) -> tuple[int, ...]:
        """Return the lines left by dropping blocks, with the comments above and blanks below."""
        gone, dropped = set[int](), set(dropped)
        for block in dropped:
            start, stop = block.lines.start, block.lines.stop
            while start > 1 and self.lines[start - 2].startswith("#"):
                start -= 1
            while stop <= len(self.lines) and not self.lines[stop - 1].strip():
                stop += 1
            gone.update(range(start if start > 1 else block.lines.start, stop))
        gone.difference_update(*(block.lines for block in self.blocks if block not in dropped))
        kept = [number for number in range(1, len(self.lines) + 1) if number not in gone]
        while kept and not self.lines[kept[-1] - 1].strip():
            kept.pop()
        return tuple(kept)


FindModule = Callable[[str], Module | None]
"""Returns the helper module of a dotted name, if there is one."""


@dataclass(frozen=True)
class Slice:
    """What a function needs."""

    lines: tuple[int, ...]
    """Those of its own file."""
    modules: tuple[tuple[str, str], ...]
    """The name and the needed code of each helper module."""
    blocks: tuple[Block, ...]
    """The statements of its own file."""


def slice_for(name: str, main: Module, find: FindModule) -> Slice:
    """Return what the function or class of this name needs."""
    modules, wanted, kept = {"": main}, {name}, set[Block]()
    while fresh := [
        (path, block)
        for path, module in modules.items()
        for block in module.blocks
        if block not in kept and _is_needed(block, wanted, name, module)
    ]:
        for path, block in fresh:
            kept.add(block)
            wanted |= block.mentions
            for imported in _imported(block, path):
                if imported not in modules and (helper := find(imported)):
                    modules[imported] = helper
    lines = {
        path: module.lines_without(block for block in module.blocks if block not in kept)
        for path, module in sorted(modules.items())
    }
    helpers = tuple((path, modules[path].excerpt(lines[path])) for path in lines if path)
    return Slice(lines[""], helpers, tuple(block for block in main.blocks if block in kept))


def _is_needed(block: Block, wanted: set[str], entry: str, module: Module) -> bool:
    statement = block.statement
    if statement and is_main_guard(statement):
        return False
    if block.defines & wanted or (statement and wanted & _REFLECTION):
        return True
    match statement:
        case ast.FunctionDef() | ast.ClassDef():  # A decorator of the file's own may register it.
            decorators = (node for one in statement.decorator_list for node in ast.walk(one))
            names = {node.id for node in decorators if isinstance(node, ast.Name)}
            return bool(names) and any(other.name in names for other in module.blocks)
        case None | ast.Assert() | ast.Expr(ast.Call(ast.Name("print"))):
            return False
        case ast.Assign([ast.Name()]) | ast.AnnAssign(ast.Name()):
            return False
    return entry not in block.mentions  # One that runs the entry is a demonstration.


def _imported(block: Block, importer: str) -> Iterator[str]:
    """Yield the name of each module that a block's imports may mean, and of those above them."""
    for node in block.nodes:
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            packages = importer.split(".") if node.level else []
            names = [
                ".".join(filter(None, [*packages[:depth], node.module, alias.name.strip("*")]))
                for depth in range(len(packages) + 1)
                for alias in node.names
            ]
        else:
            continue
        for parts in (name.split(".") for name in names if name):
            if parts[0] not in _INSTALLED:
                yield from (".".join(parts[:depth]) for depth in range(1, len(parts) + 1))
