"""What can be said of traced values. Every statement here holds on every pair, or is not made."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.color import as_color
from dsl.programs import type_name
from dsl.task import Pair
from dsl.types import Grid
from mining.commentary.knowledge import COHESION, COMPOSITION, COUNTING, GEOMETRY, PERSISTENCE


@dataclass(frozen=True)
class Observation:
    """What a piece of code was seen to make."""

    result: str
    """A noun phrase for the values it made."""
    knowledge: str


UNSEEN = Observation("", "")

_CONTAINERS = {
    "Objects": ("object", COHESION),
    "Patches": ("region", COHESION),
    "Grids": ("grid", COHESION),
    "Object": ("colored cell", COHESION),
    "Indices": ("location", GEOMETRY),
    "Colors": ("color", COHESION),
}
_OTHER_CONTAINER = ("value", COMPOSITION)
_SINGLES = {
    "Color": ("color", COHESION),
    "Integer": ("number", COUNTING),
    "Boolean": ("truth value", COMPOSITION),
    "Location": ("pair of numbers", GEOMETRY),
    "Cell": ("colored cell", COHESION),
}
_SIZED = (frozenset, set, tuple, list, dict)


def kind_of(values: Sequence[object]) -> str:
    """Return the type that all the values have, empty containers aside, or else "Value"."""
    telling = [value for value in values if not isinstance(value, _SIZED) or value]
    kinds = set(map(type_name, telling or values))
    return kinds.pop() if len(kinds) == 1 else "Value"


def observe(results: Sequence[Any], sources: Iterable[Sequence[Any]]) -> Observation:
    """Return how `results` relate to the values they came from. Each sequence runs over pairs."""
    kind, sources = kind_of(results), list(sources)
    if kind == "Grid" and all(results):
        grids = (source for source in sources if all(type_name(each) == kind for each in source))
        return _of_grids(results, next(grids, None))
    if kind in _SINGLES:
        noun, knowledge = _SINGLES[kind]
        varies = any(result != results[0] for result in results)
        how = " that varies between pairs" if varies else " that is the same for every pair"
        return Observation(f"a {noun}{how * (len(results) > 1)}", knowledge)
    if all(isinstance(result, _SIZED) for result in results):
        return _of_containers(kind, results, sources)
    return UNSEEN


def describe_inputs(pairs: Sequence[Pair]) -> str:
    """Return the sizes and colors of the inputs, in a sentence."""
    grids = [pair.input for pair in pairs]
    palettes = [set(_cells(grid)) for grid in grids]
    commonest = {Counter(_cells(grid)).most_common(1)[0][0] for grid in grids}
    usual = f", {_word(min(commonest))} the commonest" if len(commonest) == 1 else ""
    return f"A grid of {_size(grids)} with {_span(map(len, palettes), 'color')}{usual}."


def describe_outputs(pairs: Sequence[Pair]) -> str:
    """Return how the outputs differ from the inputs, in a sentence."""
    seen = _of_grids([pair.output for pair in pairs], [pair.input for pair in pairs])
    new = set.intersection(*(set(_cells(p.output)) - set(_cells(p.input)) for p in pairs))
    added = f" It adds {' and '.join(map(_word, sorted(new)))}." if new else ""
    return f"{seen.result[0].upper()}{seen.result[1:]}.{added}"


def _of_grids(results: Sequence[Grid], sources: Sequence[Grid] | None) -> Observation:
    size = _size(results)
    if sources is None:
        return Observation(f"a grid of {size}", GEOMETRY)
    both = list(zip(map(_cells, sources), map(_cells, results), strict=True))
    moved = any(old != new for old, new in both)
    if moved and all(sorted(old) == sorted(new) for old, new in both):
        text = f"a grid of {size} with the same number of cells of each color as before"
        return Observation(text, PERSISTENCE)
    if list(map(_shape, results)) == list(map(_shape, sources)):
        counts = (sum(a != b for a, b in zip(old, new, strict=True)) for old, new in both)
        text = f"a grid of the same size with {_span(counts, 'cell')} changed"
        return Observation(text, PERSISTENCE)
    if all(len(new) < len(old) for old, new in both):
        return Observation(f"a smaller grid of {size}", GEOMETRY)
    if all(len(new) > len(old) for old, new in both):
        return Observation(f"a larger grid of {size}", GEOMETRY)
    return Observation(f"a grid of {size}", GEOMETRY)


def _of_containers(kind: str, results: Sequence[Any], sources: list[Sequence[Any]]) -> Observation:
    noun, knowledge = _CONTAINERS.get(kind, _OTHER_CONTAINER)
    amount = _span(map(len, results), noun)
    for source in sources:
        if not all(isinstance(value, _SIZED) for value in source):
            continue
        both = [(list(old), new) for old, new in zip(source, results, strict=True)]
        among = _span(map(len, source), "candidate")
        if all(new in old for old, new in both):
            return Observation(f"one of {among}, with {amount}", knowledge)
        if any(len(new) > 1 for new in results) and all(_is_listing(*pair) for pair in both):
            return Observation(f"the same {amount} in a sequence", COUNTING)
        fewer = any(len(new) < len(old) for old, new in both)
        if fewer and any(results) and all(item in old for old, new in both for item in new):
            return Observation(f"{amount} out of {among}", knowledge)
    return Observation(amount, knowledge)


def _is_listing(old: list[Any], new: Any) -> bool:
    """Return whether `new` is a sequence of exactly the old items."""
    is_sequence = isinstance(new, tuple | list) and len(new) == len(old)
    return is_sequence and all(new.count(item) == old.count(item) for item in old)


def _span(counts: Iterable[int], noun: str) -> str:
    least, *_, most = sorted(list(counts) * 2)
    return f"{f'{least} to ' * (least < most)}{most} {noun}{'s' * (most != 1)}"


def _size(grids: Sequence[Grid]) -> str:
    heights, widths = zip(*map(_shape, grids), strict=True)
    return f"{_span(heights, 'row')} and {_span(widths, 'column')}"


def _shape(grid: Grid) -> tuple[int, int]:
    return len(grid), len(grid[0])


def _cells(grid: Grid) -> list[int]:
    return [color for row in grid for color in row]


def _word(color: int) -> str:
    return str(as_color(color)).lower()
