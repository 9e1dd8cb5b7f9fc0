"""Recombining: the search engine builds outputs from a few finds and its own operators."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.replay.finds import Find
from reasoner.replay.pictures import CLEAR, MARKED
from reasoner.replay.record import Replayed
from reasoner.replay.writing import assembled_program, named, used_in
from reasoner.search.engine.bank import Seed
from reasoner.search.engine.enumeration import Engine
from reasoner.search.engine.kinds import Kind

MAX_ASSEMBLIES = 3
SEED_COST = 2
"""What the best find costs the engine, so that it is built on early. Later ones cost more."""

SEED_WORK = 300


def assemble(
    puzzle: Puzzle, finds: Sequence[Find], favored: frozenset[str], budget: Budget
) -> Iterator[Replayed]:
    """Yield programs that reproduce the pairs. The engine tries `favored` functions sooner."""
    chosen = named(finds)
    seeds = [
        seed
        for place, (name, find) in enumerate(chosen.items(), start=1)
        for seed in _seeds(f"{name}(I)", find, puzzle, SEED_COST + place.bit_length() - 1)
    ]
    budget.spend(SEED_WORK * len(seeds))
    return assembled(Engine(puzzle, budget.left, seeds=seeds, favored=favored), chosen, budget)


def assembled(engine: Engine, chosen: Mapping[str, Find], budget: Budget) -> Iterator[Replayed]:
    """Yield what an engine finds, with a helper for each of the named finds that it calls."""
    for assembly in engine.advance(budget).exact[:MAX_ASSEMBLIES]:
        used = used_in(assembly.expression, chosen)
        budget.spend(1000 + 4 * len(assembly.expression))
        program = assembled_program(assembly.expression, used)
        yield Replayed.using(used.values(), program, assembly.cost)


def _seeds(call: str, find: Find, puzzle: Puzzle, cost: int) -> Iterator[Seed]:
    """Yield a patch as an object, and a grid both whole and as the cells that it changes."""
    cells = tuple(picture.cells for picture in find.pictures)
    both = [(own, np.array(grid, np.int8)) for own, grid in zip(cells, puzzle.inputs, strict=True)]
    if find.pictures[0].is_grid:
        yield Seed(call, Kind.GRID, cost, cells)
        if all(own.shape == given.shape for own, given in both):
            changes = tuple(np.where(own == given, CLEAR, own) for own, given in both)
            source = f"difference(as_object({call}), as_object(I))"
            yield Seed(source, Kind.OBJECT, cost + 1, changes)
    elif any((own == MARKED).any() for own in cells):
        shown = tuple(np.where(own == CLEAR, CLEAR, given) for own, given in both)
        yield Seed(f"to_object({call}, I)", Kind.OBJECT, cost, shown)
    else:
        yield Seed(call, Kind.OBJECT, cost, cells)
