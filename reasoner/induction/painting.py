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
from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.induction.cells.proposer import CellRules
from reasoner.induction.objects.proposer import ObjectRules
from reasoner.induction.rules import RULE_COST, Proposer, Rule
from reasoner.induction.study import Comparison, backgrounds, keeps_shape
from reasoner.induction.terms import GRID
from reasoner.induction.writing import program_of

BRANCHES = 3
ANSWERS = 2
COSTLIEST = 75.0


@dataclass(frozen=True)
class Layers:
    """Rules from the top down, the cells they paint, and their description length."""

    rules: tuple[Rule, ...] = ()
    settled: int = 0
    cost: float = 0.0

    def under(self, rule: Rule) -> "Layers":
        """Return these layers with one more beneath them."""
        return Layers((*self.rules, rule), self.settled | rule.region, self.cost + rule.cost)

    def program(self) -> Program:
        """Return the program that paints the layers on its input, lowest first."""
        return program_of(GRID, [rule.step for rule in reversed(self.rules)])


def simple_rule_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs of cell and object rules over the commonest features."""
    for layers in learn_layers(puzzle, budget, thorough=False):
        yield layers.program()


def rule_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield programs of cell and object rules over all features and relations."""
    for layers in learn_layers(puzzle, budget, thorough=True):
        yield layers.program()


def learn_layers(puzzle: Puzzle, budget: Budget, thorough: bool) -> list[Layers]:
    """Return the cheapest lists of rules found that explain every pair, cheapest first."""
    if not keeps_shape(puzzle) or all(pair.input == pair.output for pair in puzzle.train):
        return []
    for background in backgrounds(puzzle)[: 2 if thorough else 1]:
        if budget.exhausted:
            break
        study = Comparison(puzzle, background, budget)
        proposers = (CellRules(study, thorough), ObjectRules(study, thorough))
        if found := _explanations(study, proposers, expansions=20 if thorough else 6):
            return sorted(found, key=lambda layers: layers.cost)[:ANSWERS]
    return []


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
        children = sorted(map(layers.under, rules), key=lambda child: _outlook(study, child))
        rank = 0
        for child in children:
            if child.cost >= min(cheapest.get(child.settled, math.inf), COSTLIEST):
                continue
            cheapest[child.settled] = child.cost
            if not study.changed & ~child.settled:
                found.append(child)
                ceiling = min(ceiling, child.cost)
            elif rank < BRANCHES:
                heapq.heappush(
                    queue, (departures + rank, _outlook(study, child), next(order), child)
                )
                rank += 1
    return found


def _outlook(study: Comparison, layers: Layers) -> float:
    """Return a guess at the cost of these layers once complete. It favors finishing a color."""
    left = study.changed & ~layers.settled
    colors = sum(1 for plane in study.goal_planes if plane & left)
    return layers.cost + 5 * colors + 40 * math.sqrt(left.bit_count() / study.changed.bit_count())
