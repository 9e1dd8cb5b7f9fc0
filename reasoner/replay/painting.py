"""Recombining: painting rules that may read the best finds, as pictures beside the input."""

from collections.abc import Iterator, Sequence

import numpy as np

from dsl.color import Color
from dsl.task import Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.induction.painting import learn_layers
from reasoner.induction.study import Extra
from reasoner.induction.terms import GRID, variable
from reasoner.induction.writing import program_of
from reasoner.replay.finds import Find
from reasoner.replay.pictures import CLEAR, MARKED
from reasoner.replay.record import Replayed
from reasoner.replay.writing import helper_source, named
from reasoner.search.views.view import puzzle_of

MAX_FINDS = 10
MAX_PROGRAMS = 3
BITS_PER_COST = 1.8
"""Rules are costed on a scale of their own. This puts them on the search's."""

BLANK = "create_grid(BLACK, get_shape(I))"


def paint(puzzle: Puzzle, finds: Sequence[Find], budget: Budget) -> Iterator[Replayed]:
    """Yield programs that paint on the input or, if sizes change, on the best find."""
    chosen = named(finds[:MAX_FINDS])
    drawn = {name: _as_grids(f"{name}(I)", find) for name, find in chosen.items()}
    sources = {name: variable(source) for name, (source, _) in drawn.items()}
    canvas = None if keeps_shape(puzzle) else next(iter(chosen))
    extras = {
        name: Extra(variable(f"layer_{place}", 2 + place / 6), grids)
        for place, (name, (_, grids)) in enumerate(drawn.items())
        if name != canvas
    }
    if canvas:
        puzzle = puzzle_of(drawn[canvas][1], [pair.output for pair in puzzle.train])
    for layers in learn_layers(puzzle, budget, False, list(extras.values()))[:MAX_PROGRAMS]:
        parts = [part for step in layers.steps for part in (step.paint, step.condition) if part]
        read = [name for name in extras if any(p.mentions(extras[name].variable) for p in parts)]
        used = {name: chosen[name] for name in ([canvas] if canvas else []) + read}
        budget.spend(3000)
        program = program_of(
            sources[canvas] if canvas else GRID,
            layers.steps,
            [(extras[name].variable, sources[name]) for name in read],
            [helper_source(name, find) + "\n" for name, find in used.items()],
        )
        yield Replayed.using(used.values(), program, BITS_PER_COST * layers.cost)


def _as_grids(call: str, find: Find) -> tuple[str, tuple[Grid, ...]]:
    """Return the source of a find as a grid, and its values. A patch is drawn on black."""
    cells = [picture.cells for picture in find.pictures]
    if any((own == MARKED).any() for own in cells):
        call = f"fill({BLANK}, BLUE, {call})"
        cells = [np.where(own == CLEAR, CLEAR, Color.BLUE) for own in cells]
    elif not find.pictures[0].is_grid:
        call = f"paint_onto_grid({BLANK}, {call})"
    return call, tuple(tuple(map(tuple, own.clip(Color.BLACK).tolist())) for own in cells)
