"""Writing terms and rules out as programs."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from dsl.programs import Program
from dsl.programs.environment import predefined
from dsl.programs.program import ENTRY
from reasoner.induction.terms import GRID, Term

INDENT = "    "
LOCAL = "@"
"""Marks the terms whose variables last only until the end of a loop over objects."""


@dataclass(frozen=True)
class Step:
    """`O = paint`: once, or else for each of `objects` that meets `condition`.

    A `turning` step is taken four times, with the grids turned a quarter before each.
    """

    paint: Term
    objects: Term | None = None
    condition: Term | None = None
    turning: bool = False


def program_of(
    start: Term,
    steps: Sequence[Step] = (),
    extras: Sequence[tuple[Term, Term]] = (),
    helpers: Sequence[str] = (),
) -> Program:
    """Return the program that computes `start`, then paints on it, taking it for the input.

    `extras` are variables that the steps may use, each with its term for the original input.
    `helpers` are the sources of functions that the terms call.
    """
    script = _Script()
    parts = [part for step in steps for part in (step.paint, step.condition) if part]
    for name, term in extras:
        if any(part.mentions(name) for part in parts):
            script.keep(name, term)
    if not steps or start is not GRID:
        script.assign("I" if steps else "O", start)
    for number, step in enumerate(steps):
        script.take(step, first=number == 0)
    return Program("\n\n".join([*helpers, script.finished()]))


class _Script:
    """The lines of a solver so far, and the terms that have a variable at this point."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._variables: dict[str, str] = {}
        self._kept: dict[str, str] = {}
        self._pending: list[str] = []

    def assign(self, name: str, term: Term) -> None:
        """Add the lines that give `I` or `O` a term's value."""
        self._write(name, term)
        # What was worked out from the old input does not hold of a new one.
        self._variables = dict(self._kept)

    def keep(self, variable: Term, term: Term) -> None:
        """Add the lines that work a term out now, for a variable that outlasts the input."""
        name = self._fresh(variable.text.rstrip("_0123456789"))
        self._write(name, term)
        self._variables[variable.text] = self._kept[variable.text] = name

    def take(self, step: Step, first: bool) -> None:
        """Add the lines of a step. The first one also has to start `O` from `I`."""
        outside = self._variables
        self._pending, self._variables = [], {} if step.turning else dict(outside)
        # Variables outside a turning loop stay alive, so its own must not take their names.
        self._variables |= {f"({name})": name for name in outside.values() if step.turning}
        lines = self._painting(step)
        start = ["O = I"] if first else []
        if step.turning:
            body = ["I, O = rot90(I), rot90(O)", *self._pending, *lines]
            self._lines += [*start, "for _ in range(4):", *_indented(body)]
            self._variables = outside
        elif first and step.objects is None:
            self._lines += [*self._pending, lines[0].replace("(O, ", "(I, ", 1)]
        else:
            self._lines += [*self._pending, *start, *lines]

    def finished(self) -> str:
        """Return the solver's source, without the parentheses that it can spare."""
        source = "\n".join([f"def {ENTRY}(I):", *_indented([*self._lines, "return O"])])
        return ast.unparse(ast.parse(source)) + "\n"

    def _write(self, name: str, term: Term) -> None:
        source = self._source(term, [])
        self._lines += [*self._pending, f"{name} = {source}"]
        self._pending = []

    def _painting(self, step: Step) -> list[str]:
        """Return a step's own lines. What they need beforehand is left pending."""
        if step.objects is None:
            return [f"O = {self._source(step.paint, [])}"]
        head = f"for obj in {self._source(step.objects, [])}:"
        testing: list[str] = []
        drawing: list[str] = []
        test = step.condition and self._source(step.condition, testing)
        paint = self._source(step.paint, drawing)
        drawing.append(f"O = {paint}")
        self._variables = {text: v for text, v in self._variables.items() if text[0] != LOCAL}
        body = [*testing, f"if {test}:", *_indented(drawing)] if test else drawing
        return [head, *_indented(body)]

    def _source(self, term: Term, local: list[str] | None) -> str:
        """Return a term's source, after assigning its named parts to variables.

        Those that depend on `obj` go to the `local` lines, or stay inline if there are none.
        """
        key = LOCAL * term.per_object + term.text
        inline = not term.name or (term.per_object and local is None)
        if key in self._variables and not (inline and term.per_object):
            return self._variables[key]
        parts = [self._source(part, None if term.loops else local) for part in term.arguments]
        source = term.form.format(*parts)
        if inline:
            return source
        name = self._variables[key] = self._fresh(term.name)
        lines = local if term.per_object and local is not None else self._pending
        lines.append(f"{name} = {source}")
        return name

    def _fresh(self, name: str) -> str:
        taken = {*self._variables.values(), *predefined()}
        numbered = (name if number == 1 else f"{name}_{number}" for number in count(1))
        return next(candidate for candidate in numbered if candidate not in taken)


def _indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line for line in lines]
