"""Writing terms and rules out as programs."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from dsl.programs import Program
from dsl.programs.environment import predefined
from dsl.programs.program import ENTRY
from reasoner.induction.terms import CANVAS, GRID, Term

INDENT = "    "


@dataclass(frozen=True)
class Step:
    """`O = paint`: once, or else for each of `objects` that meets `condition`."""

    paint: Term
    objects: Term | None = None
    condition: Term | None = None


def program_of(result: Term, steps: Iterable[Step] = ()) -> Program:
    """Return the program that starts its output as `result`, then takes the steps in order."""
    script = _Script()
    script.add(0, f"O = {script.source(result)}")
    for step in steps:
        script.take(step)
    script.add(0, "return O")
    return Program(script.finished())


class _Script:
    """The lines of a solver so far, and the terms that already have a variable."""

    def __init__(self) -> None:
        self._definitions: list[str] = []
        self._lines: list[str] = []
        self._variables: dict[str, str] = {}
        self._local: dict[str, str] = {}

    def add(self, depth: int, line: str) -> None:
        self._lines.append(INDENT * depth + line)

    def take(self, step: Step) -> None:
        depth = 0
        self._local = {}
        if step.objects is not None:
            self.add(depth, f"for obj in {self.source(step.objects)}:")
            depth += 1
        if step.condition is not None:
            self.add(depth, f"if {self.source(step.condition, depth)}:")
            depth += 1
        self.add(depth, f"O = {self.source(step.paint, depth)}")

    def source(self, term: Term, depth: int = 0, in_loop: bool = False) -> str:
        """Return the term's source, after assigning its named parts to variables."""
        variables = self._local if term.per_object else self._variables
        inline = not term.name or (in_loop and term.per_object)
        if not inline and term.text in variables:
            return variables[term.text]
        parts = [self.source(part, depth, in_loop or term.loops) for part in term.arguments]
        source = term.form.format(*parts)
        if inline:
            return source
        name = variables[term.text] = self._fresh(term.name)
        if term.per_object:
            self.add(depth, f"{name} = {source}")
        else:
            self._definitions.append(f"{name} = {source}")
        return name

    def finished(self) -> str:
        """Return the solver's source, without the parentheses and the line that it can spare."""
        first, second, *rest = self._lines
        if first == f"{CANVAS} = {GRID}" and second.startswith("O = "):
            self._lines = [second.replace(f"({CANVAS}, ", f"({GRID}, ", 1), *rest]
        body = "".join(f"{INDENT}{line}\n" for line in (*self._definitions, *self._lines))
        return ast.unparse(ast.parse(f"def {ENTRY}(I):\n{body}")) + "\n"

    def _fresh(self, name: str) -> str:
        taken = {*self._variables.values(), *self._local.values(), *predefined()}
        numbered = (name if number == 1 else f"{name}_{number}" for number in count(1))
        return next(candidate for candidate in numbered if candidate not in taken)
