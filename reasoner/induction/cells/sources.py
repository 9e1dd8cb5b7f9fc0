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
from dsl.primitives.colors import least_common_color, most_common_color, of_color, replace
from dsl.primitives.geometry import (
    counterdiagonal_mirror,
    diagonal_mirror,
    horizontal_mirror,
    rot90,
    rot180,
    rot270,
    vertical_mirror,
)
from dsl.primitives.objects import to_object
from dsl.primitives.painting import fill, paint_onto_grid
from dsl.primitives.patches import to_indices
from dsl.types import Vector
from reasoner.induction.board import packed
from reasoner.induction.covering import Feature, Literal
from reasoner.induction.study import Comparison
from reasoner.induction.terms import CANVAS, GRID, Term, call, color_term, without_indices


@dataclass(frozen=True)
class Source:
    """A way to color cells: `paint` writes it, and it gives the cells of `right` their goal color.

    If it has a `reach`, it paints only there. One with `objects` paints for each of them.
    """

    paint: Callable[[Term], Term]
    right: int
    cost: float
    reach: Literal | None = None
    objects: Term | None = None


def color_sources(study: Comparison, thorough: bool) -> tuple[list[Source], list[Feature]]:
    """Return the sources of color, and the features that comparing with them gives."""
    sources = [_plain(study, color) for color in study.paints]
    features: list[Feature] = []
    for picture in _pictures(study, thorough):
        if not study.budget.spend(60 + study.area // 2):
            break
        grids = study.values(picture)
        if grids and tuple((len(g), len(g[0])) for g in grids) == study.board.shapes:
            colors = study.board.colors(grids)
            planes = [packed(colors == color) for color in range(len(study.goal_planes))]
            drawn = call(to_indices, call(foreground, picture, study.background), name="shown")
            shown = Feature(
                drawn.costing(picture.cost + (1.0 if picture.arguments else 0.2)),
                study.board.everything & ~study.having(study.background, planes),
            )
            agreeing = packed(colors == study.given) & study.board.everything
            same = call(matching_cells, GRID, picture, name="same")
            features += [shown, Feature(same, agreeing)]
            if not picture.arguments:
                features += _color_sets(study, picture, planes)
            sources += _copies(study, picture, packed(colors == study.goal), shown)
    return sources, features


def _color_sets(study: Comparison, picture: Term, planes: Sequence[int]) -> Iterator[Feature]:
    """Yield the cells of each color in a picture that came with the input."""
    roles = (call(role, picture, cost=1.5) for role in (most_common_color, least_common_color))
    for color in (*map(color_term, COLORS), *roles):
        cells = call(of_color, picture, color, cost=0.3, name="marked")
        yield Feature(cells.costing(cells.cost - picture.cost / 2), study.having(color, planes))


def _plain(study: Comparison, color: Term) -> Source:
    right = study.having(color, study.goal_planes)
    return Source(lambda cells: call(fill, CANVAS, color, cells), right, color.cost)


def _copies(study: Comparison, picture: Term, right: int, shown: Feature) -> Iterator[Source]:
    """Yield the picture as a source, without its background and with it."""

    def paint(cells: Term) -> Term:
        if cells is shown.term:
            return call(paint_onto_grid, CANVAS, without_indices(cells))
        return call(paint_onto_grid, CANVAS, call(to_object, cells, picture))

    reach = Literal(shown.term, False, shown.members)
    yield Source(paint, right & shown.members, picture.cost, reach)
    if right & study.changed & ~shown.members:
        yield Source(paint, right, picture.cost)


def _pictures(study: Comparison, thorough: bool) -> Iterator[Term]:
    """Yield grids that hold, at each cell, a color found relative to that cell."""
    yield from (extra.variable for extra in study.extras if not extra.is_color)
    for flip in (horizontal_mirror, vertical_mirror, rot180, diagonal_mirror):
        yield call(flip, GRID, cost=2.3, name="mirrored")
    yield from _outlooks(GRID, study.background, ALL_DIRECTIONS)
    for turn in (counterdiagonal_mirror, rot90, rot270):
        yield call(turn, GRID, cost=3, name="turned")
    yield call(merge_panels, GRID, study.background, cost=2, name="merged")
    for step in ORTHOGONALS:
        yield call(edge_colors, GRID, step, cost=2.8, name="at_edge")
    for step in ALL_DIRECTIONS:
        yield call(roll, GRID, step, cost=2.8 if step in ORTHOGONALS else 3.3, name="rolled")
    for color in _scenery(study) if thorough else ():
        cleared = call(replace, GRID, color, study.background, cost=0, name="cleared")
        yield from _outlooks(cleared, study.background, ORTHOGONALS)


def _outlooks(grid: Term, background: Term, steps: Sequence[Vector]) -> Iterator[Term]:
    """Yield grids of the colors that each cell finds when it looks past the background."""
    yield call(nearest_colors, grid, background, cost=2, name="closest")
    yield call(neighbor_colors, grid, background, cost=2.5, name="surroundings")
    for step in steps:
        cost = 2.5 if step in ORTHOGONALS else 3.0
        if step > (0, 0):
            yield call(line_colors, grid, step, background, cost=cost, name="along_lines")
        yield call(seen_colors, grid, step, background, cost=cost + 0.1, name="seen")


def _scenery(study: Comparison) -> list[Term]:
    """Return colors to look past as well: the one most painted over, and the most used."""
    colors = [*map(color_term, study.shared_colors), *study.color_roles[:1]]
    cells = {color: study.having(color, study.given_planes) for color in colors}
    leaders = (
        max(colors, key=lambda color: (cells[color] & among).bit_count())
        for among in (study.changed, study.train)
    )
    return list(dict.fromkeys(leaders)) if colors else []
