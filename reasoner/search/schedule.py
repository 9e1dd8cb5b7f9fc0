"""The order of the search: cheap before dear, and the puzzle itself before views of it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import TypeAlias

from dsl.extensions.selection import box_area
from dsl.task import Puzzle, keeps_shape
from reasoner.detection import Detection, detect
from reasoner.effort import Budget
from reasoner.hints import Hints
from reasoner.replay import SOLVER as REPLAY
from reasoner.replay import replay
from reasoner.search.engine.bank import Seed
from reasoner.search.engine.enumeration import Engine
from reasoner.search.engine.kinds import Kind
from reasoner.search.engine.layers import Assembly
from reasoner.search.ranking import description_bits
from reasoner.search.scoreboard import Scoreboard
from reasoner.search.strategies import GENERAL, PATTERNS, QUICK, REFRAMING, THOROUGH, Strategy
from reasoner.search.views import View, aligned_views, piece_views, shrunk_views
from reasoner.search.writing import write_program
from reasoner.solution import Candidate

Step: TypeAlias = Callable[[], object]

ENGINE = "search"
GLANCE = 25_000
"""The work of a first look, which is enough for most puzzles that the engine can solve."""

FIRST_REPLAY = 80_000
"""The work of a first look at the leads. A near one may bear out the engine's answer, which ends
the search sooner, or offer a rival before a wrong answer ends it."""

ENGINE_SHARE = 0.17
REPLAY_SHARE = 0.3
ENOUGH_FOR_BOTH, KEPT_FOR_THOROUGH = 1_000_000, 600_000
"""With enough work left, replay leaves the thorough rules what they need to be of use."""

VIEW_SHARE = 0.02
PROGRAMS_PER_STRATEGY = 3
ASSEMBLIES_PER_PASS = 5
MAX_STEPS = 10
"""How many first steps, and steps after those, are searched on from."""

PATTERN_BITS = 12
HOPELESS_BITS = 20
"""An assembly this much longer than the best answer is not worth running."""


class Schedule:
    """One search of one puzzle."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, hints: Hints, suggestions: Sequence[Detection]
    ) -> None:
        self._puzzle, self._budget, self._hints = puzzle, budget, hints
        self._suggested = list(dict.fromkeys(suggestion.call() for suggestion in suggestions))
        self._whole = View(puzzle, puzzle.inputs)
        self._engine = Engine(puzzle, budget.allowed)
        self._leads: deque[tuple[View, str, int]] = deque()
        """First steps to search on from: the view, the step's expression, and its bits."""
        self._explored = {puzzle}
        self._cells = sum(map(box_area, puzzle.inputs))
        self._spent_on_hints = hints.work
        """It comes out of the budget, but leaves none of the search's own steps behind."""
        self.board = Scoreboard(puzzle, budget)

    def finish(self) -> None:
        """Take the steps in order, until an answer is trusted or the budget is spent."""
        for step in self._steps():
            step()
            searched = self._budget.spent - self._spent_on_hints
            if self.board.settled_after(searched) or self._budget.exhausted:
                break

    @cached_property
    def detections(self) -> tuple[Detection, ...]:
        """The puzzle's patterns. They come from the survey that `PATTERNS` pays for."""
        budget = Budget(int(PATTERNS.share * self._budget.allowed), self._budget.deadline)
        return detect(self._puzzle, budget)

    def _steps(self) -> Iterator[Step]:
        puzzle, whole, work = self._puzzle, self._whole, self._budget.allowed
        for call in self._suggested:
            self._leads.append((whole, call, PATTERN_BITS))
            yield partial(self.board.offer, write_program(call), PATTERNS.solver)
        yield partial(self._enumerate, GLANCE)
        yield from self._consulting(QUICK, whole, work)
        yield from self._exploring(self._follow(len(self._suggested)))
        if self._hints.leads:
            yield partial(self._replay, FIRST_REPLAY)
        yield partial(self._enumerate, ENGINE_SHARE * work, leads=6)
        yield from self._exploring(shrunk_views(puzzle), passes=2)
        if not keeps_shape(puzzle):
            yield from self._exploring(self._follow(3))
        yield from self._consulting((*GENERAL, REFRAMING), whole, work)
        for seen in sorted(self.detections, key=lambda seen: -seen.explained)[:1]:
            self._leads.appendleft((whole, seen.call(), PATTERN_BITS))
            yield partial(self.board.offer, write_program(seen.call()), PATTERNS.solver)
        yield from self._exploring(islice(aligned_views(puzzle), 3), passes=8)
        yield from self._exploring(piece_views(puzzle), passes=5)
        yield from self._exploring(self._follow(2))
        if self._hints.leads:
            yield partial(self._replay, self._replay_work())
        yield from self._consulting(THOROUGH, whole, work)
        yield from self._exploring(self._follow(MAX_STEPS // 2))
        yield partial(self._enumerate, 0.8 * self._budget.left, leads=3)
        yield from self._exploring(self._follow(MAX_STEPS // 2))

    def _consulting(
        self, strategies: Iterable[Strategy], view: View, work: float
    ) -> Iterator[Step]:
        for strategy in strategies:
            if min(strategy.share * work, self._budget.left) >= strategy.least:
                yield partial(self._consult, strategy, view, strategy.share * work)

    def _exploring(self, views: Iterable[View], passes: int = 0) -> Iterator[Step]:
        """Yield the steps that search each view. Finding them takes `passes` over the inputs."""
        work = GLANCE // 2 + VIEW_SHARE * self._budget.allowed
        self._budget.spend(passes * (500 + self._cells))
        for view in views:
            if view.puzzle not in self._explored:
                self._explored.add(view.puzzle)
                yield partial(self._explore, view, work)
                # The other strategies cope with turns and part-done work, but not with size.
                resized = sum(map(box_area, view.puzzle.inputs)) != self._cells
                yield from self._consulting(
                    (*QUICK, *GENERAL), view, (3.5 if resized else 1) * work
                )

    def _follow(self, count: int) -> Iterator[View]:
        """Yield what is left after each of the next few leads that changes the inputs."""
        while count and self._leads:
            view, expression, bits = self._leads.popleft()
            self._budget.spend(500 + expression.count("(") * self._cells // 3)
            if (rest := view.then(expression, bits)) and rest.puzzle not in self._explored:
                count -= 1
                yield rest

    def _enumerate(self, work: float, leads: int = 0) -> None:
        self._advance(self._engine, self._whole, work, leads)

    def _explore(self, view: View, work: float) -> None:
        # After a first step the input itself may still hold a key, a color or a template.
        seeds = [Seed("I", Kind.GRID, 2, view.originals)] if view.follows_step else []
        self._advance(Engine(view.puzzle, int(work), view.before, seeds), view, work, leads=1)

    def _advance(self, engine: Engine, view: View, work: float, leads: int) -> None:
        with self._budget.part(work) as budget:
            found = engine.advance(budget)
        for assembly in found.exact[:ASSEMBLIES_PER_PASS]:
            if view.bits + assembly.cost < self.board.doubt + HOPELESS_BITS:
                self._submit(assembly, view)
        if found.steps and leads and view is self._whole and not self.board.candidates():
            self._submit(min(found.steps, key=lambda step: step.errors), view)
        self._leads += ((view, step.expression, step.cost) for step in found.steps[:leads])

    def _submit(self, assembly: Assembly, view: View) -> None:
        self._budget.spend(500 + 4 * len(assembly.expression))
        program = view.from_expression(assembly.expression)
        self.board.offer(program, ENGINE, view.bits + assembly.cost)

    def _replay_work(self) -> float:
        left = self._budget.left
        if keeps_shape(self._puzzle) and left >= ENOUGH_FOR_BOTH:
            left -= KEPT_FOR_THOROUGH
        return min(REPLAY_SHARE * self._budget.allowed, left)

    def _replay(self, work: float) -> None:
        with self._budget.part(work) as budget:
            found = list(replay(self._puzzle, self._hints, budget))
        self._spent_on_hints += budget.spent
        for one in found:
            solver = REPLAY if one.sources else ENGINE
            if one.outputs is None:
                self.board.offer(one.program, solver, one.bits, one.sources)
            else:
                candidate = Candidate(solver, one.outputs, one.program, True, one.sources)
                self.board.accept(candidate, one.bits)

    def _consult(self, strategy: Strategy, view: View, work: float) -> None:
        with self._budget.part(work) as budget:
            programs = list(islice(strategy.programs(view.puzzle, budget), PROGRAMS_PER_STRATEGY))
        for rank, program in enumerate(programs):
            bits = view.bits + description_bits(program) + rank
            self.board.offer(view.from_program(program), strategy.solver, bits)
