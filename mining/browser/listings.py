"""A program's text, with the value that each line gives on one grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dsl.programs import ProgramError, TracedValue, load_program
from dsl.types import Grid
from mining.browser.pictures import Picture, pictures_of
from mining.commentary.code import program_like
from reasoner.sandbox import shared_sandbox

MAX_PICTURES = 16
"""Of one value that holds several grids."""
MAX_TEXT = 2_000


@dataclass(frozen=True)
class ShownValue:
    """A traced value, in words and in any pictures that it allows."""

    line: int
    name: str
    type_name: str
    text: str
    times: int
    pictures: Sequence[Picture]
    more_pictures: int


@dataclass(frozen=True)
class ShownHelper:
    """A helper, how often it was called, and the values of its first calls."""

    name: str
    line: int
    count: int
    calls: Sequence[Sequence[ShownValue]]


@dataclass(frozen=True)
class Listing:
    """Source text and its values, or the reason why it has none."""

    source: str
    values: Sequence[ShownValue] = ()
    helpers: Sequence[ShownHelper] = ()
    error: str | None = None


def listing_of(source: str, grid: Grid, explained: str = "") -> Listing:
    """Return the listing of a program, or of commented code for the program `explained`.

    It runs in the sandbox, since anyone may have made the store.
    """
    try:
        program = (
            program_like(load_program(explained), source) if explained else load_program(source)
        )
        trace = shared_sandbox().trace(program, grid, helpers=True)
    except ProgramError as error:
        return Listing(source, error=str(error))

    def shown(values: Iterable[TracedValue]) -> list[ShownValue]:
        return [_shown(traced, grid) for traced in values]

    helpers = [
        ShownHelper(one.name, one.line, one.count, list(map(shown, one.calls)))
        for one in trace.helpers
    ]
    return Listing(source, shown(trace.values), helpers)


def _shown(traced: TracedValue, grid: Grid) -> ShownValue:
    pictures, text = pictures_of(traced, grid), traced.text(MAX_TEXT)
    if traced.type_name == "Grid":
        text = f"{len(traced.value)}\N{MULTIPLICATION SIGN}{len(traced.value[0])}"
    elif len(pictures) > 1:
        text = f"{len(pictures)} grids"
    kept, more = pictures[:MAX_PICTURES], len(pictures[MAX_PICTURES:])
    return ShownValue(traced.line, traced.name, traced.type_name, text, traced.times, kept, more)
