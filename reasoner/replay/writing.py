"""Writing finds out as programs that stand alone."""

from collections.abc import Iterable, Mapping
from textwrap import indent

from dsl.programs import ENTRY, Program
from reasoner.replay.finds import Find
from reasoner.replay.lines import Line, names_in
from reasoner.search.naming import fresh_name
from reasoner.search.writing import Lines


def function_source(name: str, lines: Iterable[Line], result: str) -> str:
    """Return the function of `I` that runs some lines and returns an expression."""
    body = "\n".join([*(line.text for line in lines), f"return {result}"])
    return f"def {name}(I):\n{indent(body, '    ')}"


def program_of(find: Find) -> Program:
    """Return the program whose output is a find."""
    return Program(helper_source(ENTRY, find) + "\n")


def named(finds: Iterable[Find]) -> dict[str, Find]:
    """Return the finds, each under a distinct name for the function that makes it."""
    names: dict[str, Find] = {}
    for find in finds:
        noun = "draft" if find.variable == "O" else find.variable.rstrip("_0123456789")
        names[fresh_name(f"make_{noun}", names)] = find
    return names


def used_in(expression: str, finds: Mapping[str, Find]) -> dict[str, Find]:
    """Return the named finds that an expression calls."""
    return {name: finds[name] for name in names_in(expression) if name in finds}


def assembled_program(expression: str, finds: Mapping[str, Find]) -> Program:
    """Return the program of an expression, with a helper for each of these named finds."""
    lines = Lines(finds)
    return lines.program(lines.add(expression), map(helper_source, finds, finds.values()))


def helper_source(name: str, find: Find) -> str:
    """Return the function of `I` that makes a find."""
    # An empty collection of patches reads as one patch, so the longest form is the true one.
    form = max((picture.form for picture in find.pictures), key=len)
    return function_source(name, find.lines, form.format(find.variable))
