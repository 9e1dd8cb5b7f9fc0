"""The search loop: it follows the schedule, and has each strategy's proposals verified."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from dsl import ir
from dsl.task import Puzzle
from reasoner.detection import Detection, detect
from reasoner.effort import Budget
from reasoner.search import schedule
from reasoner.search.reductions import Reduction
from reasoner.search.schedule import Detect, Follow, Reduce, Run
from reasoner.search.verification import Verifier
from reasoner.strategies.interface import Hypothesis, Problem, Reused

MAX_HYPOTHESES = 12
"""The most that one turn of a strategy may offer, first steps included."""

MAX_VERIFIED = 5
DETECTION_COST = 12


class Turn(NamedTuple):
    """A strategy's name, and that of the reduction that it worked on, if any."""

    strategy: str
    reduction: str = ""
    on_hints: bool = False


class Search:
    """One search of a puzzle. The strategies see `problem`, which may be a sample of its grids."""

    def __init__(self, puzzle: Puzzle, problem: Problem, budget: Budget) -> None:
        self._puzzle, self._problem, self._budget = puzzle, problem, budget
        self._whole = Reduction("", problem.puzzle, problem.puzzle.inputs)
        self._first_steps: deque[tuple[Reduction, Hypothesis]] = deque()
        self._explored = {problem.puzzle}
        self.verifier = Verifier(puzzle, budget)
        self.spent_on_hints = problem.hints.work

    @cached_property
    def detections(self) -> tuple[Detection, ...]:
        """The puzzle's patterns. They come from the calls that the patterns' turn pays for."""
        work = int(schedule.PATTERN_SHARE * self._budget.allowed)
        return detect(self._puzzle, Budget(work, self._budget.deadline))

    def turns(self, suggestions: Sequence[Detection] = ()) -> Iterator[Turn]:
        """Follow the schedule, yielding each turn of a strategy once it is taken."""
        for suggestion in dict.fromkeys(one.expression() for one in suggestions):
            self._first_steps.append(self._offer_call(suggestion))
            yield Turn(schedule.PATTERNS.name)
        analysis = self._problem.analysis
        for step in schedule.SCHEDULE:
            match step:
                case Run():
                    yield from self._run(step, self._problem, self._whole, self._budget.allowed)
                case Reduce(find, passes):
                    self._budget.spend(passes * (500 + analysis.cells))
                    yield from self._explore(find(analysis))
                case Follow(count, only_if_resized) if not (
                    only_if_resized and analysis.keeps_shape
                ):
                    yield from self._explore(self._after_first_steps(count))
                case Detect() if self.detections:
                    best = max(self.detections, key=lambda one: one.explained)
                    self._first_steps.appendleft(self._offer_call(best.expression()))
                    yield Turn(schedule.PATTERNS.name)

    def _explore(self, reductions: Iterable[Reduction]) -> Iterator[Turn]:
        work = int(schedule.REDUCTION_WORK + schedule.REDUCTION_SHARE * self._budget.allowed)
        for reduction in reductions:
            if reduction.puzzle not in self._explored:
                self._explored.add(reduction.puzzle)
                originals = reduction.originals if reduction.follows_step else ()
                problem = replace(
                    self._problem, puzzle=reduction.puzzle, allowance=work, originals=originals
                )
                resized = problem.analysis.cells != self._problem.analysis.cells
                for run in schedule.ON_REDUCTIONS:
                    more = resized and run.strategy is not schedule.ENUMERATION
                    factor = schedule.RESIZED_FACTOR if more else 1
                    yield from self._run(run, problem, reduction, factor * work)

    def _after_first_steps(self, count: int) -> Iterator[Reduction]:
        """Yield what is left after each of the next few first steps that changes the inputs."""
        while count and self._first_steps:
            reduction, step = self._first_steps.popleft()
            calls = sum(isinstance(node, ir.Call) for node in step.body[0].walk())
            self._budget.spend(500 + calls * self._problem.analysis.cells // 3)
            if (rest := reduction.then(step)) and rest.puzzle not in self._explored:
                count -= 1
                yield rest

    def _run(
        self, run: Run, problem: Problem, reduction: Reduction, allowance: float
    ) -> Iterator[Turn]:
        merit = run.on_hints(problem.hints) if run.on_hints else 1
        work = min(merit * (run.work + run.share * allowance), run.of_rest * self._budget.left)
        if work < run.least or not merit:
            return
        with self._budget.part(work) as budget:
            proposed = list(islice(run.strategy.propose(problem, budget), MAX_HYPOTHESES))
        self.spent_on_hints += budget.spent * bool(run.on_hints)
        steps = [one for one in proposed if isinstance(one, Hypothesis) and one.errors]
        for one in [one for one in proposed if one not in steps][:MAX_VERIFIED]:
            if isinstance(one, Reused):
                self.verifier.offer_reused(one, run.strategy)
            else:
                self.verifier.offer(one, run.strategy, reduction)
        if steps and run.first_steps and reduction is self._whole and not self.verifier.has_any:
            self.verifier.offer(min(steps, key=lambda step: step.errors), run.strategy, reduction)
        self._first_steps += ((reduction, step) for step in steps[: run.first_steps])
        yield Turn(run.strategy.name, reduction.name, bool(run.on_hints))

    def _offer_call(self, call: ir.Node) -> tuple[Reduction, Hypothesis]:
        """Verify a pattern's call, and return it as a first step."""
        body = ir.returning(call)
        self.verifier.offer(Hypothesis(body, 2.0), schedule.PATTERNS, self._whole)
        return self._whole, Hypothesis(body, DETECTION_COST)
