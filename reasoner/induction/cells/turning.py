"""Cell rules that hold whichever way up the grid is: learnt in one direction, applied in four."""

from dataclasses import replace

import numpy as np

from dsl.extensions.orientation import rotate
from dsl.task import Pair, Puzzle
from reasoner.induction.board import packed
from reasoner.induction.cells.proposer import CellRules
from reasoner.induction.rules import Rule
from reasoner.induction.study import Comparison

TURNS = range(4)
TURNING_COST = 1.0


class TurningRules:
    """Cell rules over every turn of every grid. A cell is painted if it is in any of its turns."""

    def __init__(self, study: Comparison) -> None:
        train = tuple(
            Pair(rotate(pair.input, turns), rotate(pair.output, turns))
            for pair in study.puzzle.train
            for turns in TURNS
        )
        tests = tuple(rotate(grid, turns) for grid in study.puzzle.test_inputs for turns in TURNS)
        turned = Comparison(Puzzle(train, tests), study.background, study.budget, views=len(TURNS))
        self._rules = CellRules(turned, thorough=False)
        self._upright, self._turned = study.board, turned.board
        self._inner: dict[Rule, Rule] = {}
        # For each bit of the turned board, the upright bit that it shows; a spare one for padding.
        self._origins = np.full(turned.board.size, study.board.size)
        for number in range(len(turned.board.shapes)):
            grid, turns = divmod(number, len(TURNS))
            self._origins[turned.board.places(number)] = np.rot90(study.board.places(grid), -turns)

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
