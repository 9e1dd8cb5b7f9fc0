"""Grids made from the input that may have the output's size."""

from collections.abc import Iterator
from itertools import product

from dsl.extensions.framing import (
    crop_to_content,
    drop_blank_lines,
    pad,
    resize,
    squeeze_repeats,
    to_grid,
)
from dsl.extensions.objects import find_objects
from dsl.extensions.panels import split_blocks, split_in_two, split_panels, summarize_panels
from dsl.extensions.placement import paste
from dsl.extensions.selection import largest, smallest
from dsl.extensions.tiling import mirror_tile, tile_to_shape
from dsl.primitives.colors import count_colors, of_color
from dsl.primitives.cutting import smallest_subgrid_containing, trim_border
from dsl.primitives.painting import create_grid
from dsl.primitives.patches import get_shape
from dsl.primitives.selection import argmax
from reasoner.analysis import analysis_of
from reasoner.strategies.rules.examples import Examples
from reasoner.strategies.rules.terms import GRID, Term, call, color_term, item, lifted

MOST_PARTS = 4


def plain_canvases(examples: Examples) -> Iterator[Term]:
    """Yield terms for grids that need no object to be chosen. Few will have the right size."""
    background = examples.background
    content = call(crop_to_content, GRID, background)
    yield content
    yield from (call(change, GRID, cost=1.5) for change in (trim_border, squeeze_repeats, pad))
    yield call(pad, GRID, background, cost=1.5)
    yield call(drop_blank_lines, GRID, background, cost=1.5)
    yield call(summarize_panels, GRID, cost=1.5)
    yield call(squeeze_repeats, content)
    for split, count in ((split_in_two, 2), (split_panels, MOST_PARTS)):
        yield from (item(call(split, GRID), place) for place in range(count))
    for source in (GRID, content):
        for size in _sizes(examples, source):
            yield call(resize, source, size)
            yield call(tile_to_shape, source, size)
            yield call(paste, call(create_grid, background, size), source, (0, 0))
    yield from _by_ratio(examples)


def stretched_objects(examples: Examples, canvas: Term) -> Iterator[Term]:
    """Yield terms for notable objects of the input, scaled or tiled to the canvas's size."""
    size = next(iter(_sizes(examples, GRID)), call(get_shape, canvas)).costing(0)
    objects = call(find_objects, GRID, examples.background, diagonal=True, multicolor=True)
    chosen = (call(largest, objects), call(smallest, objects), call(argmax, objects, count_colors))
    pictures = [GRID, *(call(to_grid, obj, examples.background, cost=0) for obj in chosen)]
    for color in (*map(color_term, examples.shared_colors[:3]), *examples.color_roles[:2]):
        pictures.append(
            call(smallest_subgrid_containing, call(of_color, GRID, color), GRID, cost=0)
        )
    for picture, stretch in product(pictures, (resize, tile_to_shape)):
        yield call(stretch, picture, size)


def _sizes(examples: Examples, source: Term) -> list[Term]:
    """Return the terms for a size, fixed or from a source's, that every output has."""
    return [lifted(size, 0.5) for size in analysis_of(examples.puzzle).output_sizes(source.node)]


def _by_ratio(examples: Examples) -> Iterator[Term]:
    """Yield mirrored tilings of the input, or its blocks, as the first pair's sizes suggest."""
    first = examples.puzzle.train[0]
    (height, width), size = get_shape(first.input), get_shape(first.output)
    if size[0] >= height and size[1] >= width:
        yield call(mirror_tile, GRID, size[0] // height, size[1] // width, cost=1.5)
    rows, columns = height // size[0], width // size[1]
    blocks = call(split_blocks, GRID, size, cost=1.2)
    for row, column in product(range(rows), range(columns)) if rows * columns <= MOST_PARTS else ():
        yield item(item(blocks, row), column)
