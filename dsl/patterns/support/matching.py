"""Template matching on bitboards: where a shape occurs, in whole or in part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from dsl.extensions.orientation import orientations
from dsl.geometry.bitboard import Region, Space, union
from dsl.geometry.directions import ORTHOGONALS, scaled
from dsl.geometry.orientations import Turns
from dsl.geometry.panels import panel_boxes
from dsl.patterns.support.board import Board, Stroke
from dsl.patterns.support.figure import Figure
from dsl.patterns.support.stage import Stage
from dsl.primitives.patches import get_shape
from dsl.primitives.transformations import upscale
from dsl.types import Object, Vector


def occurrences(board: Board, field: Region, shape: Sequence[Vector], overlap: bool) -> Region:
    """Return the cells covered by a shape wherever it fits; without overlap, first come first."""
    anchors = board.anchors(shape, field)
    if overlap:
        return union(board.shift(anchors, offset) for offset in shape)
    sprite, covered = board.region(shape), 0
    for anchor in board.locations(anchors):
        if not (copy := board.shift(sprite, anchor)) & covered:
            covered |= copy
    return covered


def completions(stage: Stage, turns: Turns, scales: int, cut: bool = True) -> Iterator[Stroke]:
    """Yield the strokes of every copy of an actor that other cells hint at.

    The copies that account for most cells go first, and each cell is a hint only once. Unless
    they may be `cut`, they lie wholly on the grid.
    """
    board = stage.board
    if not (clues := board.solid & ~stage.acting):
        return
    forms = dict.fromkeys(form for actor in stage.actors for form in _forms(actor, turns, scales))
    copies = [
        (covered, strokes)
        for form in forms
        for covered, strokes in _placements(board, form, clues)
        if cut or covered.bit_count() == len(form)
    ]
    for covered, strokes in sorted(copies, key=lambda copy: -(copy[0] & clues).bit_count()):
        if not covered & board.solid & ~clues:
            clues &= ~covered
            yield from strokes


@lru_cache(maxsize=64)
def _forms(figure: Figure, turns: Turns, scales: int) -> list[Object]:
    forms = orientations(figure.board.cells(figure.region), turns)
    return [
        upscale(form, scale) if scale > 1 else form
        for form in forms
        for scale in range(1, scales + 1)
    ]


def _placements(
    board: Board, sprite: Object, clues: Region
) -> Iterator[tuple[Region, list[Stroke]]]:
    """Yield the copies of a sprite that the clues allow: the cells covered, and the strokes."""
    layers: dict[int, list[Vector]] = {}
    for color, location in sprite:
        layers.setdefault(color, []).append(location)
    frame = Space(*get_shape(sprite))
    drawn = {color: frame.region(cells) for color, cells in layers.items()}
    for origin in _origins(board, frame, layers, clues):
        strokes: list[Stroke] = [(board.adopt(frame, drawn[c], origin), c) for c in drawn]
        yield union(cells for cells, _ in strokes), strokes


def _origins(
    board: Board, frame: Space, layers: Mapping[int, Sequence[Vector]], clues: Region
) -> Iterator[Vector]:
    """Yield the offsets at which a sprite's layers contradict nothing and cover whole clues.

    A sprite of several colors must find all its cells of one color already there.
    """
    # A copy may hang over the top or the left, so origins are counted in a space with a margin.
    rows, columns = margin = frame.height, frame.width
    space = Space(board.height + rows, board.width + columns)

    def touching(cells: Iterable[Vector], region: Region) -> Region:
        """Return the origins from which any of the cells lands in a region of the board."""
        moved = space.adopt(board, region, margin)
        return union(space.shift(moved, scaled(cell, -1)) for cell in cells) if moved else 0

    found = 0
    for color, cells in layers.items():
        if len(layers) == 1:
            found = touching(cells, board.plane(color) & clues)
        else:
            found |= space.anchors(cells, space.adopt(board, board.plane(color) & clues, margin))
    for color, cells in layers.items() if found else ():
        plane, own = board.plane(color), set(cells)
        found &= ~touching(cells, board.solid & ~plane)
        for step in ORTHOGONALS if found else ():
            edge = ((r, c) for r, c in cells if (r + step[0], c + step[1]) not in own)
            found &= ~touching(edge, plane & clues & board.shift(plane, scaled(step, -1)))
    return ((row - rows, column - columns) for row, column in space.locations(found))


def panel_differences(stage: Stage) -> tuple[list[Stroke], Region]:
    """Return every panel's contents drawn in all panels, and the cells that most panels lack.

    The panels are what the full rows and columns of the actors' main color leave between them.
    """
    board = stage.board
    boxes = panel_boxes(board.grid, max(stage.actors, key=lambda actor: actor.size).color)
    panels = [Figure(board, board.rectangle(box)) for row in boxes for box in row]
    added: list[Stroke] = []
    odd = 0
    for panel in panels:
        offsets = (
            (panel.bounds.top - other.bounds.top, panel.bounds.left - other.bounds.left)
            for other in panels
        )
        copies = [
            (other.region & board.solid, offset)
            for other, offset in zip(panels, offsets, strict=True)
            if other.region & board.solid
        ]
        added += ((r & panel.region, c) for copy in copies for r, c in board.copy(*copy))
        seen = [board.shift(*copy) for copy in copies]
        for location in board.locations(panel.region & board.solid):
            cell = board.cell(*location)
            odd |= cell if 2 * sum(bool(cell & other) for other in seen) <= len(panels) else 0
    return added, odd
