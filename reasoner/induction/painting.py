"""Learning a short list of painting rules that turns each input into its output.

Rules are found from the top layer down. A rule may err only on cells that a rule above it paints,
so exceptions come first and the broad rule beneath them stays simple.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from dsl.programs import Program
from dsl.task import Puzzle, keeps_shape
from reasoner.effort import Budget
from reasoner.induction.answers import best_answers
from reasoner.induction.cells.proposer import CellRules
from reasoner.induction.cells.turning import TurningRules
from reasoner.induction.objects.proposer import ObjectRules
from reasoner.induction.rules import RULE_COST, Proposer, Rule, doubt, limited
from reasoner.induction.study import Comparison, Extra, backgrounds
from reasoner.induction.terms import GRID
from reasoner.induction.writing import Step, program_of

BRANCHES = 3
COSTLIEST = 38.0
"""Longer lists fit the training pairs by luck far more often than they solve the test."""

CONVINCING = 15.0
"""Below this cost, no other reading of the background is tried."""

SLACK = 4.0
"""How much dearer than the best so far an explanation may be, to serve as a second answer."""

TURNING_WORK = 100
"""About what it takes, for each cell of the inputs, to look at them from all four sides."""


@dataclass(frozen=True)
class Layers:
    """Rules from the top down, the cells they paint, and their description length."""

    rules: tuple[Rule, ...] = ()
    settled: int = 0
    cost: float = 0.0

    def under(self, rule: Rule, surcharge: float) -> "Layers":
        """Return these layers with one more beneath them."""
        cost = self.cost + rule.cost + surcharge
        return Layers((*self.rules, rule), self.settled | rule.region, cost)

    @property
    def steps(self) -> list[Step]:
        """What a program does to paint the layers, lowest first."""
        return [rule.step for rule in reversed(self.rules)]


def simple_rule_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs of cell and object rules over the commonest features."""
    return painting_programs(puzzle, budget, thorough=False)


def rule_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs of cell and object rules over all features, relations and directions."""
    return painting_programs(puzzle, budget, thorough=True)


def painting_programs(puzzle: Puzzle, budget: Budget, thorough: bool) -> Iterator[Program]:
    """Yield the cheapest programs found that paint each output on its input."""
    programs = (program_of(GRID, each.steps) for each in learn_layers(puzzle, budget, thorough))
    yield from best_answers(programs, puzzle, budget)


def learn_layers(
    puzzle: Puzzle, budget: Budget, thorough: bool, extras: Sequence[Extra] = ()
) -> list[Layers]:
    """Return the lists of rules found that explain every pair, cheapest first."""
    if not keeps_shape(puzzle) or all(pair.input == pair.output for pair in puzzle.train):
        return []
    found: list[Layers] = []
    for background in backgrounds(puzzle)[: 2 if thorough else 1]:
        if budget.exhausted or any(layers.cost <= CONVINCING for layers in found):
            break
        study = Comparison(puzzle, background, budget, extras=extras)
        with limited(budget, 0.72):
            proposers = _proposers(study, thorough)
        found += _explanations(study, proposers, expansions=16 if thorough else 6)
    found.sort(key=lambda layers: layers.cost)
    # Lists that paint the same cells mostly give the same answer, so repeats go last.
    firsts = {layers.settled: layers for layers in reversed(found)}
    return sorted(found, key=lambda layers: firsts[layers.settled] is not layers)


def _proposers(study: Comparison, thorough: bool) -> list[Proposer]:
    with limited(study.budget, 0.5):
        cells = CellRules(study, thorough)
    with limited(study.budget, 0.7 if thorough else 1):
        objects = ObjectRules(study, thorough)
    cells.adopt(objects.sources)
    if not thorough or study.budget.left < TURNING_WORK * study.area:
        return [cells, objects]
    return [cells, objects, TurningRules(study)]


def _explanations(
    study: Comparison, proposers: Sequence[Proposer], expansions: int
) -> list[Layers]:
    """Return complete layers: the greedy choice first, then those that depart from it least."""
    order = count()
    queue = [(0, 0.0, next(order), Layers())]
    cheapest: dict[int, float] = {}
    found: list[Layers] = []
    ceiling = COSTLIEST
    while queue and expansions and not study.budget.exhausted:
        departures, _, _, layers = heapq.heappop(queue)
        if layers.cost + 2 * RULE_COST >= ceiling:
            continue
        expansions -= 1
        rules = [rule for each in proposers for rule in each.propose(layers.rules, layers.settled)]
        children = [layers.under(rule, doubt(study, rule, layers.settled)) for rule in rules]
        children.sort(key=lambda child: _outlook(study, child))
        open_ended: list[Layers] = []
        for child in (child for child in children if child.cost < COSTLIEST):
            explained = child.settled & study.train
            if not study.changed & ~explained:
                found.append(child)
                ceiling = min(ceiling, child.cost + SLACK)
            elif len(open_ended) < BRANCHES and child.cost < cheapest.get(explained, math.inf):
                cheapest[explained] = child.cost
                open_ended.append(child)
        for rank, child in enumerate(open_ended):
            heapq.heappush(queue, (departures + rank, _outlook(study, child), next(order), child))
    return [layers for layers in found if layers.cost <= ceiling]


def _outlook(study: Comparison, layers: Layers) -> float:
    """Return a guess at the cost of these layers once complete. It favors finishing a color."""
    left = study.changed & ~layers.settled
    colors = sum(1 for plane in study.goal_planes if plane & left)
    return layers.cost + 5 * colors + 40 * math.sqrt(left.bit_count() / study.changed.bit_count())
