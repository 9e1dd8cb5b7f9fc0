"""The order of the search: cheap before dear, and the puzzle itself before views of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from dsl.task import Puzzle
from reasoner.detection import Detection, detect
from reasoner.effort import Budget
from reasoner.hints import Hints
from reasoner.search.engine.bank import Seed
from reasoner.search.engine.enumeration import Engine
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.layers import Assembly
from reasoner.search.expressions import substitute
from reasoner.search.scoreboard import Scoreboard
from reasoner.search.strategies import CHEAP, THOROUGH, Strategy
from reasoner.search.views import View, after_step, normal_views
from reasoner.search.writing import wrap_program, write_program

ENGINE = "search"
GLANCE = 25_000
PROGRAMS_PER_STRATEGY = 3
VIEW_BITS = 6


class Schedule:
    """One search of one puzzle."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, hints: Hints, suggestions: Sequence[Detection]
    ) -> None:
        self._puzzle, self._budget, self._suggestions = puzzle, budget, suggestions
        self._whole = View(puzzle, "I")
        self._favored = frozenset[str]()
        self._engine = Engine(puzzle, budget.allowed, favored=self._favored)
        self._misses: list[Assembly] = []
        self.board = Scoreboard(puzzle, budget)
        self.detections: tuple[Detection, ...] = ()

    def finish(self) -> None:
        """Take the steps in order, until an answer is trusted or the budget is spent."""
        with self._budget.part(0.12 * self._budget.allowed) as budget:
            self.detections = detect(self._puzzle, budget)
        for step in self._steps():
            if self.board.settled or self._budget.exhausted:
                break
            step()

    def _steps(self) -> Iterator[Callable[[], object]]:
        work = self._budget.allowed
        for suggestion in self._suggestions:
            yield lambda: self.board.offer(write_program(suggestion.call()), "patterns")
        yield lambda: self._enumerate(GLANCE)
        for strategy in CHEAP:
            yield lambda: self._consult(strategy, self._whole, work)
        yield lambda: self._enumerate(0.2 * work)
        for strategy in THOROUGH:
            yield lambda: self._consult(strategy, self._whole, work)
        for view in islice(self._views(), 6):
            yield lambda: self._explore(view, 0.07 * work)
        yield lambda: self._enumerate(self._budget.left)

    def _enumerate(self, work: float) -> None:
        with self._budget.part(work) as budget:
            found = self._engine.advance(budget)
        self._misses = [assembly for assembly in found if assembly.errors] or self._misses
        self._submit(found, self._whole)

    def _submit(self, found: Sequence[Assembly], view: View) -> None:
        exact = [assembly for assembly in found if not assembly.errors]
        for assembly in exact[:5] or found[:1]:
            bits = assembly.cost + (
                0 if view is self._whole else VIEW_BITS + view.before.count("(") * 3
            )
            if assembly.errors and self.board.doubt < 1000 or bits > self.board.doubt + 20:
                continue
            self._budget.spend(1000 + 8 * len(assembly.expression))
            expression = substitute(view.after, result=assembly.expression)
            self.board.offer(write_program(expression), ENGINE, bits)

    def _consult(self, strategy: Strategy, view: View, work: float) -> None:
        with self._budget.part(strategy.share * work) as budget:
            programs = list(islice(strategy.programs(view.puzzle, budget), PROGRAMS_PER_STRATEGY))
        for program in programs:
            whole = (
                program if view is self._whole else wrap_program(program, view.before, view.after)
            )
            self.board.offer(whole, strategy.solver)

    def _views(self) -> Iterator[View]:
        steps = [suggestion.call() for suggestion in self._suggestions]
        steps += [miss.expression for miss in self._misses[:1]]
        steps += [
            base.expression for base in self._engine.bases if "create_grid" not in base.expression
        ]
        first_steps = (after_step(self._puzzle, step) for step in dict.fromkeys(steps))
        both = zip_longest(normal_views(self._puzzle), filter(None, first_steps))
        return filter(None, chain.from_iterable(both))

    def _explore(self, view: View, work: float) -> None:
        seeds = [Seed("I", Kind.GRID, 2, self._puzzle.inputs)] if view.after == "result" else []
        engine = Engine(view.puzzle, int(work), view.before, seeds, self._favored)
        with self._budget.part(0.7 * work) as budget:
            found = engine.advance(budget)
        self._submit(found, view)
        for strategy in CHEAP:
            if not self.board.settled:
                self._consult(strategy, view, 2 * work)
