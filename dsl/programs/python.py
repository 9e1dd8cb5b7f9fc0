"""A program in ordinary Python, and the one text that either kind of program is stored as."""

import ast
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from dsl.programs.compiler import count_statements
from dsl.programs.display import render
from dsl.programs.errors import ProgramError
from dsl.programs.program import Program
from dsl.programs.scopes import free_names
from dsl.programs.syntax import parse_python
from dsl.vocabulary import functions

MARK = "\n# arcmine: "
"""Starts each comment that arcmine adds to ordinary Python."""


class Convention(StrEnum):
    """The form in which a function takes its grid."""

    LISTS = "a list of lists"
    TUPLES = "a tuple of tuples"
    ARRAY = "a numpy array"
    TRANSPOSED = "a numpy array indexed [x, y]"
    """The result is indexed that way too."""


@dataclass(frozen=True)
class PythonProgram:
    """Any Python code, and how to call it. It runs only in `reasoner.Sandbox`, confined."""

    code: str
    entry: str
    """An expression for the function: `transform`, or `Solver().solve`."""
    convention: Convention = Convention.LISTS
    modules: tuple[tuple[str, str], ...] = ()
    """The name and the code of each helper module that it imports."""

    def __post_init__(self) -> None:
        if any(MARK in f"\n{text}" for text in (self.code, *dict(self.modules).values())):
            raise ProgramError(f"a line starts with `{MARK.strip()}`, which arcmine reserves")

    def __str__(self) -> str:
        return self.source

    @property
    def source(self) -> str:
        """The code, a comment that says how to call it, then the helper modules."""
        call = f"call {self.entry} with {self.convention}\n"
        modules = (f"module {name}\n{code}" for name, code in self.modules)
        return MARK.join([self.code, call, *modules])

    @property
    def functions(self) -> tuple[str, ...]:
        """The DSL functions that it uses without defining or importing a name like them, sorted."""
        tree = parse_python(self.code)
        if self.modules or any(is_foreign_star(node) for node in tree.body):
            return ()
        return tuple(sorted({name.id for name in free_names(tree)} & functions().keys()))

    @property
    def length(self) -> int:
        """Its statements, counted as a `Program`'s are. Helper modules are left out."""
        return count_statements(parse_python(self.code))

    @property
    def result_line(self) -> None:
        """No one line is to blame for a bad result."""

    def _repr_html_(self) -> str:
        return render("program.html", source=self.source)


AnyProgram: TypeAlias = Program | PythonProgram


def is_stored_python(text: str) -> bool:
    """Return whether the text is the `source` of a `PythonProgram`."""
    return MARK in text


def load_program(source: str) -> AnyProgram:
    """Return the program, of either kind, whose `source` this is."""
    code, *marked = source.split(MARK)
    if not marked:
        return Program(source)
    call = re.fullmatch(r"call (\S+) with (.+)\n*", marked[0])
    modules = [re.fullmatch(r"module ([\w.]+)\n(.*)", text, re.DOTALL) for text in marked[1:]]
    if not call or call[2] not in set(Convention) or not all(modules):
        raise ProgramError(f"a `{MARK.strip()}` comment is not one that arcmine writes")
    helpers = tuple((module[1], module[2]) for module in modules if module)
    return PythonProgram(code, call[1], Convention(call[2]), helpers)


def is_foreign_star(node: ast.stmt | None) -> bool:
    """Return whether a statement imports names that cannot be told from the DSL's."""
    star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    return star and not imports_dsl(node) and getattr(node, "module", "") != "typing"


def imports_dsl(node: ast.stmt | None) -> bool:
    """Return whether a statement imports from the modules of arc-dsl or one like it."""
    modules = ("dsl", "constants", "arc_types")
    return isinstance(node, ast.ImportFrom) and (node.module or "").endswith(modules)
