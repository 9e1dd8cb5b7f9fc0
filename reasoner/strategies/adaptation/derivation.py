"""Derivations: the productions with which the enumeration would retrace a known program.

Programs are seldom written as the grammar would write them, so they are matched by behavior. The
values that a program computes are looked up in a small bank. Those found become seeds of the next
bank, until the outputs can be assembled or nothing new is found.
"""

from collections.abc import Iterator, Sequence

from dsl import ir
from dsl.programs import AnyProgram, Program
from dsl.task import Pair, Puzzle
from reasoner.effort import Budget
from reasoner.grammar import Production
from reasoner.interpreter import MemoInterpreter, is_meterable
from reasoner.strategies.adaptation.composition import SEED_COST, seeds_of
from reasoner.strategies.adaptation.pictures import picture_of
from reasoner.strategies.enumeration import warm_up
from reasoner.strategies.enumeration.bank import Seed
from reasoner.strategies.enumeration.engine import Engine
from reasoner.strategies.enumeration.layers import Assembler, matching_nodes, targets_of
from reasoner.strategies.interface import Problem

ROUNDS, GROWTH_WORK, ASSEMBLY_WORK = 3, 36_000, 12_000
PLAUSIBLE_COST = 36
"""An exact assembly that is dearer than this is likelier to be chance than the program's idea."""


def derivation(program: AnyProgram, pairs: Sequence[Pair]) -> set[Production]:
    """Return the productions that give a program's values, or some of them, on its task's pairs."""
    warm_up()
    puzzle = Puzzle(tuple(pairs), ())
    targets, wanted = targets_of([pair.output for pair in pairs]), list(_values(program, puzzle))
    seeds: list[Seed] = []
    used: set[Production] = set()
    for _ in range(ROUNDS):
        bank = Engine(Problem(puzzle, 2 * GROWTH_WORK), tuple(seeds)).grown(Budget(GROWTH_WORK))
        found = dict(matching_nodes(bank, wanted))
        used |= bank.productions(found.values())
        exact, partial = Assembler(bank, targets, Budget(ASSEMBLY_WORK)).assemblies()
        solved = [one for one in exact if one.cost < PLAUSIBLE_COST]
        last = bank.productions(node for best in (solved + partial)[:1] for node in best.nodes)
        if solved or not found:
            break
        seeds, wanted = [*seeds, *found], [seed for seed in wanted if seed not in found]
    return used | last


def _values(program: AnyProgram, puzzle: Puzzle) -> Iterator[Seed]:
    """Yield the grids and patches that a program names. Ordinary Python shows none."""
    if not (isinstance(program, Program) and is_meterable(program)):
        return
    lines = ir.flatten(ir.body_of(program))
    runs = [(MemoInterpreter(grid, Budget(0)).run(lines), grid) for grid in puzzle.inputs]
    for key in runs[0][0]:
        drawn = (picture_of(run[key].content, grid, False) for run, grid in runs if key in run)
        pictures = list(filter(None, drawn))
        if len(pictures) == len(runs) and len({one.is_grid for one in pictures}) == 1:
            yield from seeds_of(ir.Name(key[1]), pictures, puzzle, SEED_COST)
