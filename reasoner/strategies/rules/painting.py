"""Learning a short list of painting rules that turns each input into its output.

Rules are found from the top layer down. A rule may err only on cells that a rule above it paints,
so exceptions come first and the broad rule beneath them stays simple.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from dsl.task import Puzzle, keeps_shape
from reasoner.analysis import analysis_of
from reasoner.effort import Budget
from reasoner.strategies.interface import Hypothesis, Problem
from reasoner.strategies.rules.cells.proposer import CellRules
from reasoner.strategies.rules.cells.turning import TurningRules
from reasoner.strategies.rules.examples import AlignedExamples, Extra, backgrounds
from reasoner.strategies.rules.objects.proposer import ObjectRules
from reasoner.strategies.rules.rules import RULE_COST, Proposer, Rule, limited, weak_support_cost
from reasoner.strategies.rules.terms import GRID
from reasoner.strategies.rules.writing import Step, painted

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


def propose_simple_rules(problem: Problem, budget: Budget) -> Iterator[Hypothesis]:
    """Yield cell and object rules over the commonest features."""
    return propose_rules(problem, budget, thorough=False)


def propose_rules(problem: Problem, budget: Budget, thorough: bool = True) -> Iterator[Hypothesis]:
    """Yield cell and object rules over all features, relations and directions, cheapest first."""
    for layers in learn_layers(problem.puzzle, budget, thorough):
        yield Hypothesis(painted(GRID, layers.steps), layers.cost)


def learn_layers(
    puzzle: Puzzle, budget: Budget, thorough: bool, extras: Sequence[Extra] = ()
) -> list[Layers]:
    """Return the lists of rules found that explain every pair, cheapest first."""
    if not keeps_shape(puzzle) or all(pair.input == pair.output for pair in puzzle.train):
        return []
    found: list[Layers] = []
    for background in backgrounds(analysis_of(puzzle))[: 2 if thorough else 1]:
        if budget.exhausted or any(layers.cost <= CONVINCING for layers in found):
            break
        examples = AlignedExamples(puzzle, background, budget, extras=extras)
        with limited(budget, 0.72):
            proposers = _proposers(examples, thorough)
        found += _explanations(examples, proposers, expansions=16 if thorough else 6)
    found.sort(key=lambda layers: layers.cost)
    # Lists that paint the same cells mostly give the same answer, so repeats go last.
    firsts = {layers.settled: layers for layers in reversed(found)}
    return sorted(found, key=lambda layers: firsts[layers.settled] is not layers)


def _proposers(examples: AlignedExamples, thorough: bool) -> list[Proposer]:
    with limited(examples.budget, 0.5):
        cells = CellRules(examples, thorough)
    with limited(examples.budget, 0.7 if thorough else 1):
        objects = ObjectRules(examples, thorough)
    cells.adopt(objects.sources)
    if not thorough or examples.budget.left < TURNING_WORK * examples.area:
        return [cells, objects]
    return [cells, objects, TurningRules(examples)]


def _explanations(
    examples: AlignedExamples, proposers: Sequence[Proposer], expansions: int
) -> list[Layers]:
    """Return complete layers: the greedy choice first, then those that depart from it least."""
    order = count()
    queue = [(0, 0.0, next(order), Layers())]
    cheapest: dict[int, float] = {}
    found: list[Layers] = []
    ceiling = COSTLIEST
    while queue and expansions and not examples.budget.exhausted:
        departures, _, _, layers = heapq.heappop(queue)
        if layers.cost + 2 * RULE_COST >= ceiling:
            continue
        expansions -= 1
        rules = [rule for each in proposers for rule in each.propose(layers.rules, layers.settled)]
        children = [
            layers.under(rule, weak_support_cost(examples, rule, layers.settled)) for rule in rules
        ]
        children.sort(key=lambda child: _outlook(examples, child))
        open_ended: list[Layers] = []
        for child in (child for child in children if child.cost < COSTLIEST):
            explained = child.settled & examples.train
            if not examples.changed & ~explained:
                found.append(child)
                ceiling = min(ceiling, child.cost + SLACK)
            elif len(open_ended) < BRANCHES and child.cost < cheapest.get(explained, math.inf):
                cheapest[explained] = child.cost
                open_ended.append(child)
        for rank, child in enumerate(open_ended):
            heapq.heappush(
                queue, (departures + rank, _outlook(examples, child), next(order), child)
            )
    return [layers for layers in found if layers.cost <= ceiling]


def _outlook(examples: AlignedExamples, layers: Layers) -> float:
    """Return a guess at the cost of these layers once complete. It favors finishing a color."""
    left = examples.changed & ~layers.settled
    colors = sum(1 for plane in examples.goal_planes if plane & left)
    return (
        layers.cost + 5 * colors + 40 * math.sqrt(left.bit_count() / examples.changed.bit_count())
    )
