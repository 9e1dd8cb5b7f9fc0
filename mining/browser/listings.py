"""A program's text, with the value that each line gives on one grid."""

from dataclasses import dataclass

from dsl.programs import ProgramError, TracedValue, abbreviate, load_program, picture
from dsl.types import Grid
from mining.commentary.code import program_like
from reasoner.sandbox import shared_sandbox

MAX_PICTURES = 6
"""Of one value that holds several grids."""
MAX_CELLS = 10_000
"""In one picture. A program may pass through grids far larger than any task's."""


@dataclass(frozen=True)
class ShownValue:
    """A traced value, in words and in any pictures that it allows."""

    line: int
    name: str
    type_name: str
    text: str
    pictures: tuple[Grid, ...]


@dataclass(frozen=True)
class Listing:
    """Source text and its values, or the reason why it has none."""

    source: str
    values: tuple[ShownValue, ...] = ()
    error: str | None = None


def listing_of(source: str, grid: Grid, explained: str = "") -> Listing:
    """Return the listing of a program, or of commented code for the program `explained`.

    It runs in the sandbox, since anyone may have made the store.
    """
    try:
        program = (
            program_like(load_program(explained), source) if explained else load_program(source)
        )
        trace = shared_sandbox().trace(program, grid)
    except ProgramError as error:
        return Listing(source, error=str(error))
    return Listing(source, tuple(_shown(traced, grid) for traced in trace.values))


def _shown(traced: TracedValue, grid: Grid) -> ShownValue:
    value = traced.value
    if traced.type_name == "Grids":
        members = sorted(value) if isinstance(value, set | frozenset) else value
    else:
        members = [value]
    drawn = (picture(member, grid) for member in members[:MAX_PICTURES])
    pictures = tuple(one for one in drawn if one and len(one) * len(one[0]) <= MAX_CELLS)
    text = abbreviate(value)
    if traced.type_name == "Grid":
        text = text.partition(":")[0]  # What follows is its digits, which the picture shows.
    return ShownValue(traced.line, traced.name, traced.type_name, text, pictures)
