"""Where a cell rule takes its color from: one color, or the same cell of a derived grid."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from dsl.color import COLORS
from dsl.extensions.cell_sets import matching_cells
from dsl.extensions.color_maps import (
    edge_colors,
    line_colors,
    merge_panels,
    nearest_colors,
    neighbor_colors,
    roll,
    seen_colors,
)
from dsl.extensions.objects import foreground
from dsl.geometry.directions import ALL_DIRECTIONS, ORTHOGONALS
from dsl.geometry.grid_stack import packed
from dsl.primitives.colors import least_common_color, most_common_color, of_color, replace
from dsl.primitives.objects import to_object
from dsl.primitives.painting import fill, paint_onto_grid
from dsl.primitives.patches import to_indices
from dsl.primitives.transformations import (
    counterdiagonal_mirror,
    diagonal_mirror,
    horizontal_mirror,
    rot90,
    rot180,
    rot270,
    vertical_mirror,
)
from dsl.types import Vector
from reasoner.strategies.rules.covering import Feature, Literal
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.terms import CANVAS, GRID, Term, call, color_term, without_indices


@dataclass(frozen=True)
class ColorSource:
    """A way to color cells: `paint` writes it, and it gives the cells of `right` their goal color.

    If it has a `reach`, it paints only there. One with `objects` paints for each of them.
    """

    paint: Callable[[Term], Term]
    right: int
    cost: float
    reach: Literal | None = None
    objects: Term | None = None


def color_sources(
    examples: AlignedExamples, thorough: bool
) -> tuple[list[ColorSource], list[Feature]]:
    """Return the sources of color, and the features that comparing with them gives."""
    sources = [_plain(examples, color) for color in examples.paints]
    features: list[Feature] = []
    for picture in _pictures(examples, thorough):
        if not examples.budget.spend(60 + examples.area // 2):
            break
        grids = examples.values(picture)
        if grids and tuple((len(g), len(g[0])) for g in grids) == examples.board.shapes:
            colors = examples.board.colors(grids)
            planes = [packed(colors == color) for color in range(len(examples.goal_planes))]
            drawn = call(to_indices, call(foreground, picture, examples.background))
            shown = Feature(
                drawn.costing(picture.cost + (1.0 if picture.arguments else 0.2)),
                examples.board.everything & ~examples.having(examples.background, planes),
            )
            agreeing = packed(colors == examples.given) & examples.board.everything
            same = call(matching_cells, GRID, picture)
            features += [shown, Feature(same, agreeing)]
            if not picture.arguments:
                features += _color_sets(examples, picture, planes)
            sources += _copies(examples, picture, packed(colors == examples.goal), shown)
    return sources, features


def _color_sets(
    examples: AlignedExamples, picture: Term, planes: Sequence[int]
) -> Iterator[Feature]:
    """Yield the cells of each color in a picture that came with the input."""
    roles = (call(role, picture, cost=1.5) for role in (most_common_color, least_common_color))
    for color in (*map(color_term, COLORS), *roles):
        cells = call(of_color, picture, color, cost=0.3)
        yield Feature(cells.costing(cells.cost - picture.cost / 2), examples.having(color, planes))


def _plain(examples: AlignedExamples, color: Term) -> ColorSource:
    right = examples.having(color, examples.goal_planes)
    return ColorSource(lambda cells: call(fill, CANVAS, color, cells), right, color.cost)


def _copies(
    examples: AlignedExamples, picture: Term, right: int, shown: Feature
) -> Iterator[ColorSource]:
    """Yield the picture as a source, without its background and with it."""

    def paint(cells: Term) -> Term:
        if cells is shown.term:
            return call(paint_onto_grid, CANVAS, without_indices(cells))
        return call(paint_onto_grid, CANVAS, call(to_object, cells, picture))

    reach = Literal(shown.term, False, shown.members)
    yield ColorSource(paint, right & shown.members, picture.cost, reach)
    if right & examples.changed & ~shown.members:
        yield ColorSource(paint, right, picture.cost)


def _pictures(examples: AlignedExamples, thorough: bool) -> Iterator[Term]:
    """Yield grids that hold, at each cell, a color found relative to that cell."""
    yield from (extra.variable for extra in examples.extras if not extra.is_color)
    for flip in (horizontal_mirror, vertical_mirror, rot180, diagonal_mirror):
        yield call(flip, GRID, cost=2.3)
    yield from _outlooks(GRID, examples.background, ALL_DIRECTIONS)
    for turn in (counterdiagonal_mirror, rot90, rot270):
        yield call(turn, GRID, cost=3)
    yield call(merge_panels, GRID, examples.background, cost=2)
    for step in ORTHOGONALS:
        yield call(edge_colors, GRID, step, cost=2.8)
    for step in ALL_DIRECTIONS:
        yield call(roll, GRID, step, cost=2.8 if step in ORTHOGONALS else 3.3)
    for color in _scenery(examples) if thorough else ():
        cleared = call(replace, GRID, color, examples.background, cost=0)
        yield from _outlooks(cleared, examples.background, ORTHOGONALS)


def _outlooks(grid: Term, background: Term, steps: Sequence[Vector]) -> Iterator[Term]:
    """Yield grids of the colors that each cell finds when it looks past the background."""
    yield call(nearest_colors, grid, background, cost=2)
    yield call(neighbor_colors, grid, background, cost=2.5)
    for step in steps:
        cost = 2.5 if step in ORTHOGONALS else 3.0
        if step > (0, 0):
            yield call(line_colors, grid, step, background, cost=cost)
        yield call(seen_colors, grid, step, background, cost=cost + 0.1)


def _scenery(examples: AlignedExamples) -> list[Term]:
    """Return colors to look past as well: the one most painted over, and the most used."""
    colors = [*map(color_term, examples.shared_colors), *examples.color_roles[:1]]
    cells = {color: examples.having(color, examples.given_planes) for color in colors}
    leaders = (
        max(colors, key=lambda color: (cells[color] & among).bit_count())
        for among in (examples.changed, examples.train)
    )
    return list(dict.fromkeys(leaders)) if colors else []
