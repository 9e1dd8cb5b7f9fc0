"""Small puzzles for the search's tests."""

from collections.abc import Callable

from dsl import ir
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.strategies.interface import Problem
from tests.support.pieces import grid


def puzzle_of(rule: Callable[[Grid], Grid], *inputs: Grid) -> Puzzle:
    """Return the puzzle that a rule makes of some inputs, the last of which is the test."""
    return Puzzle(tuple(Pair(given, rule(given)) for given in inputs[:-1]), inputs[-1:])


def program_for(expression):
    """Return the program whose output is an expression of `I`."""
    return ir.program_of(ir.returning(ir.parse_expression(expression)))


def proposed(propose, puzzle, work):
    """Return the programs that a strategy proposes, as the search would print them."""
    found = propose(Problem(puzzle, work), Budget(work))
    return [ir.program_of(ir.flatten(one.body, hoist=True)) for one in found if not one.errors]


SCENES = (
    grid("000000000 011110000 010010020 011110000 000100000 000003300 000003300 000000000"),
    grid("0000000000 0200000000 0000011111 0000010001 0330011111 0300000010 0000000000 0003000000"),
    grid("00000000 00000330 00000000 11110000 10010000 10010020 11110000 01000000 00000000"),
    grid("0000000000 0111110000 0100010000 0111110330 0100000030 0000000000 0200003000"),
)
"""Three training inputs and a test input: each a blue ring, a red cell and some green."""
