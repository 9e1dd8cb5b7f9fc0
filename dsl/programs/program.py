"""A program: checked source text, and everything that can be asked of it."""

from dataclasses import dataclass
from typing import Any

from dsl.color import COLORS, Color
from dsl.constants import CONSTANTS
from dsl.programs.calls import with_keywords
from dsl.programs.compiler import compiled
from dsl.programs.display import render
from dsl.programs.errors import ProgramError
from dsl.programs.execution import execute, result_grid
from dsl.programs.tracing import Trace, trace
from dsl.types import Grid
from dsl.vocabulary import functions

ENTRY = "solver_virtual"


@dataclass(frozen=True)
class Program:
    """Source text in the program language. Making one checks it, and runs none of it.

    `run`, `call` and `trace` work in this process with no limit on time or memory. For a program
    from a model or a stranger, use `reasoner.sandbox`.
    """

    source: str
    entry: str = ENTRY

    def __post_init__(self) -> None:
        self._require(self.entry)

    def __str__(self) -> str:
        return self.source

    def run(self, grid: Grid) -> Grid:
        """Return the grid that the program makes of this one."""
        return result_grid(self.call(self.entry, grid), self.result_line)

    def call(self, function: str, *arguments: object) -> Any:
        """Return whatever one of the program's top-level functions returns."""
        self._require(function)
        return execute(compiled(self.source).code, function, arguments)

    def trace(self, grid: Grid, helpers: bool = False) -> Trace:
        """Return the output, with every value that the entry function named on the way.

        With `helpers`, the trace also holds the first calls of each other function.
        """
        return trace(self.source, self.entry, grid, helpers)

    def with_keywords(self) -> "Program":
        """Return the program with its DSL arguments named. Comments and lines stay as they are."""
        return Program(with_keywords(self.source), self.entry)

    @property
    def functions(self) -> tuple[str, ...]:
        """The DSL functions that it calls or passes on, sorted."""
        return tuple(sorted(name for name in compiled(self.source).uses if name in functions()))

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colors that it names, in numeric order."""
        named = [CONSTANTS.get(name) for name in compiled(self.source).uses]
        return tuple(color for color in COLORS if any(value is color for value in named))

    @property
    def length(self) -> int:
        """Its statements, helpers included; `def` lines, imports and docstrings are not counted."""
        return compiled(self.source).length

    @property
    def result_line(self) -> int:
        """The line of the entry's `return`, or of its `def` if it has several."""
        return compiled(self.source).result_lines[self.entry]

    def _require(self, function: str) -> None:
        defined = compiled(self.source).result_lines
        if function not in defined:
            others = f", only {', '.join(defined)[:120]}" if defined else ""
            raise ProgramError(f"the program defines no function {function}{others}")

    def _repr_html_(self) -> str:
        return render("program.html", source=self.source)
