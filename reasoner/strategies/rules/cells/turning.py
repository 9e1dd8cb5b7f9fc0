"""Cell rules that hold whichever way up the grid is: learnt in one direction, applied in four."""

from dataclasses import replace

import numpy as np

from dsl.extensions.orientation import rotate
from dsl.geometry.grid_stack import packed
from dsl.task import Pair, Puzzle
from reasoner.strategies.rules.cells.proposer import CellRules
from reasoner.strategies.rules.examples import AlignedExamples
from reasoner.strategies.rules.rules import Rule

TURNS = range(4)
TURNING_COST = 1.0


class TurningRules:
    """Cell rules over every turn of every grid. A cell is painted if it is in any of its turns."""

    def __init__(self, examples: AlignedExamples) -> None:
        train = tuple(
            Pair(rotate(pair.input, turns), rotate(pair.output, turns))
            for pair in examples.puzzle.train
            for turns in TURNS
        )
        tests = tuple(
            rotate(grid, turns) for grid in examples.puzzle.test_inputs for turns in TURNS
        )
        turned = AlignedExamples(
            Puzzle(train, tests), examples.background, examples.budget, views=len(TURNS)
        )
        self._rules = CellRules(turned, thorough=False)
        self._upright, self._turned = examples.board, turned.board
        self._inner: dict[Rule, Rule] = {}
        # For each bit of the turned board, the upright bit that it shows; a spare one for padding.
        self._origins = np.full(turned.board.size, examples.board.size)
        for number in range(len(turned.board.shapes)):
            grid, turns = divmod(number, len(TURNS))
            self._origins[turned.board.places(number)] = np.rot90(
                examples.board.places(grid), -turns
            )

    def propose(self, above: tuple[Rule, ...], settled: int) -> list[Rule]:
        """Return rules that explain more cells, given the rules above and the cells they paint."""
        inner_above = tuple(self._inner[rule] for rule in above if rule in self._inner)
        in_every_turn = packed(self._upright.flags(settled)[self._origins])
        rules = self._rules.propose(inner_above, in_every_turn)
        return [self._folded(rule) for rule in rules if rule.region != self._turned.everything]

    def _folded(self, rule: Rule) -> Rule:
        painted = np.zeros(self._upright.size, np.bool_)
        painted[self._origins[self._turned.flags(rule.region)[:-1]]] = True
        folded = Rule(replace(rule.step, turning=True), packed(painted), rule.cost + TURNING_COST)
        self._inner[folded] = rule
        return folded
