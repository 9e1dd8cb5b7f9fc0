"""The DSL reference, for prompts and for `docs/`. `python -m dsl.reference` prints it."""

import inspect
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from dsl import vocabulary
from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.spelling import Speller

_TITLES = {
    "dsl.primitives": "Primitives",
    "dsl.extensions": "Extensions",
    "dsl.patterns": "Patterns",
}


@cache
def reference() -> str:
    """Return every type, constant and function that a program may use, as Markdown."""
    speller = Speller()
    functions = [line for package in vocabulary.PACKAGES for line in _package(package, speller)]
    lines = ["# DSL reference", "", "## Types", "", *_types(speller), *_constants(), *functions]
    return "\n".join(lines) + "\n"


def _types(speller: Speller) -> Iterator[str]:
    yield "- `Color`: one of the named colors below. It also computes as its number."
    for alias in speller.aliases.values():
        yield f"- `{alias.name} = {alias.meaning}`" + (f": {alias.note}" if alias.note else "")


def _constants() -> list[str]:
    colors = [f"`{color.name}` {color.value}" for color in Color]
    others = [f"`{name}` {value}" for name, value in CONSTANTS.items() if type(value) is not Color]
    return ["", "## Constants", "", f"- {', '.join(colors)}", f"- {', '.join(others)}"]


def _package(package: str, speller: Speller) -> Iterator[str]:
    modules = [module for module in vocabulary.modules() if module.__package__ == package]
    yield from ("", f"## {_TITLES[package]}")
    # A heading over a single function would say the same thing twice.
    if loners := [module for module in modules if len(module.__all__) == 1]:
        yield from ("", *(line for module in loners for line in _functions(module, speller)))
    for module in modules:
        if module not in loners:
            yield from ("", f"### {_summary(module).removesuffix('.')}", "")
            yield from _functions(module, speller)


def _functions(module: ModuleType, speller: Speller) -> Iterator[str]:
    """Yield a line per function, in the order of the source, where related ones stand together."""
    listed = [name for name in module.__all__ if name in vocabulary.functions()]
    found = [vocabulary.functions()[name] for name in listed]
    for function in sorted(found, key=lambda f: inspect.unwrap(f).__code__.co_firstlineno):
        yield f"- `{speller.signature(function)}`: {_summary(function).removeprefix('Return ')}"


def _summary(documented: object) -> str:
    return (inspect.getdoc(documented) or "").partition("\n")[0]


if __name__ == "__main__":
    print(reference(), end="")
