"""Recombining: a find is taken as the first step, and the engine or the patterns do the rest."""

from collections.abc import Iterator
from itertools import islice

from dsl.task import Puzzle
from reasoner.detection import pattern_programs
from reasoner.effort import Budget
from reasoner.replay.finds import Find
from reasoner.replay.record import Replayed
from reasoner.replay.seeding import assembled
from reasoner.replay.writing import helper_source, named
from reasoner.search.engine.bank import Seed
from reasoner.search.engine.enumeration import Engine
from reasoner.search.engine.kinds import Kind
from reasoner.search.ranking import description_bits
from reasoner.search.views.view import puzzle_of
from reasoner.search.writing import wrap_program

MAX_PROGRAMS = 2
INPUT_COST = 2


def continue_by_engine(
    puzzle: Puzzle, find: Find, favored: frozenset[str], budget: Budget
) -> Iterator[Replayed]:
    """Yield programs that the engine builds on a grid. The input may still hold a key."""
    (name,) = chosen = named([find])
    seeds = [Seed("I", Kind.GRID, INPUT_COST, puzzle.inputs)]
    engine = Engine(_rest(puzzle, find), budget.left, f"{name}(I)", seeds, favored)
    return assembled(engine, chosen, budget)


def continue_by_patterns(puzzle: Puzzle, find: Find, budget: Budget) -> Iterator[Replayed]:
    """Yield programs that apply patterns to a grid."""
    (name,) = named([find])
    for rest in islice(pattern_programs(_rest(puzzle, find), budget), MAX_PROGRAMS):
        whole = wrap_program(rest, f"{name}(I)", helpers=[helper_source(name, find)])
        yield Replayed.using([find], whole, description_bits(rest))


def _rest(puzzle: Puzzle, find: Find) -> Puzzle:
    """Return the puzzle that is left once the find has been made."""
    grids = [tuple(map(tuple, picture.cells.tolist())) for picture in find.pictures]
    return puzzle_of(grids, [pair.output for pair in puzzle.train])
