"""Running the programs that strategies offer, and keeping the best."""

import math
from dataclasses import dataclass, field

from dsl.programs import Program, ProgramError
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.search.ranking import Expectations, description_bits, evidence_bits
from reasoner.solution import Candidate

CERTAIN_BITS = 8.0
"""An answer doubted less than this ends the search at once."""

TRUSTED_BITS = 40.0
"""Above this, an answer is about as often wrong as right."""

SETTLING = 0.5
"""The doubt that ends the search rises with the work spent, up to this share of the budget."""

AGREEMENT_BITS = 8.0
"""What an answer gains for each further strategy that gives it."""

TOLERANCE = 8.0
"""For the runners-up, this many bits halve a program's weight. The second attempt is for when the
shortest program has misled, and then it counts for more that many programs agree."""

MAX_CANDIDATES = 4


@dataclass
class Answer:
    """The shortest program that gives some test outputs, and what else speaks for them."""

    candidate: Candidate
    lengths: list[float] = field(default_factory=list)
    """The bits of each program that gives these outputs."""
    solvers: set[str] = field(default_factory=set)

    def doubt(self, tolerance: float = 1.0) -> float:
        """Return the bits of the programs together, less what agreement between solvers earns."""
        weight = sum(2 ** -(min(bits, 1000) / tolerance) for bits in self.lengths)
        return -tolerance * math.log2(weight) - AGREEMENT_BITS * (len(self.solvers) - 1)


class Scoreboard:
    """The verified answers to a puzzle, and the nearest miss."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._expectations = Expectations(puzzle)
        self._evidence = evidence_bits(puzzle)
        self._tried: set[Program] = set()
        self._answers: dict[tuple[Grid | None, ...], Answer] = {}
        self._fewest_errors = self._errors([pair.input for pair in puzzle.train])
        self.miss: Candidate | None = None
        """The unverified program with the fewest wrong cells, if it beats doing nothing."""

    @property
    def doubt(self) -> float:
        """The doubt about the best answer."""
        return min(map(Answer.doubt, self._answers.values()), default=math.inf)

    @property
    def trusted(self) -> bool:
        """Whether the best answer's program is short, and shorter than the outputs it explains."""
        return self.doubt <= min(TRUSTED_BITS, self._evidence)

    def settled_after(self, work: int) -> bool:
        """Return whether, with this much searched, the rest is unlikely to better the answer."""
        progress = min(SETTLING, work / max(1, self._budget.allowed))
        return self.trusted and self.doubt <= CERTAIN_BITS + progress * TRUSTED_BITS

    def offer(
        self, program: Program, solver: str, bits: float | None = None, hints: tuple[str, ...] = ()
    ) -> bool:
        """Run a program, keep it if it is good, and return whether it reproduces the pairs.

        `bits` is the solver's own measure of the program's length, if it has one. `hints` are the
        stored tasks that led to it.
        """
        if program in self._tried:
            return False
        self._tried.add(program)
        errors = self._errors([self._run(program, pair.input) for pair in self._puzzle.train])
        if errors and errors >= self._fewest_errors:
            return False
        outputs = tuple(self._run(program, grid) for grid in self._puzzle.test_inputs)
        candidate = Candidate(solver, outputs, program, not errors, hints)
        if errors:
            self.miss, self._fewest_errors = candidate, errors
        else:
            length = description_bits(program) if bits is None else bits
            self._enter(candidate, length + self._expectations.surprise_bits(outputs))
        return not errors

    def accept(self, candidate: Candidate, bits: float) -> None:
        """Keep an answer that was verified elsewhere, without running its program."""
        self._enter(candidate, bits + self._expectations.surprise_bits(candidate.outputs))

    def candidates(self) -> tuple[Candidate, ...]:
        """Return the verified answers, the least doubted first, and then the nearest miss."""
        ranked = sorted(self._answers.values(), key=Answer.doubt)
        ranked[1:] = sorted(ranked[1:], key=lambda answer: answer.doubt(TOLERANCE))
        best = [answer.candidate for answer in ranked[:MAX_CANDIDATES]]
        if self.miss and self.miss.outputs not in self._answers:
            best.append(self.miss)
        return tuple(best)

    def _enter(self, candidate: Candidate, bits: float) -> None:
        answer = self._answers.setdefault(candidate.outputs, Answer(candidate))
        if bits < min(answer.lengths, default=math.inf):
            answer.candidate = candidate
        answer.lengths.append(bits)
        answer.solvers.add(candidate.solver)

    def _run(self, program: Program, grid: Grid) -> Grid | None:
        self._budget.spend(100 + program.length * (20 + len(grid) * len(grid[0]) // 3))
        try:
            return program.run(grid)
        except ProgramError:
            return None

    def _errors(self, attempts: list[Grid | None]) -> int:
        """Return how many training cells are wrong. A grid of the wrong size is all wrong."""
        total = 0
        for attempt, pair in zip(attempts, self._puzzle.train, strict=True):
            goal = pair.output
            if attempt is None or (len(attempt), len(attempt[0])) != (len(goal), len(goal[0])):
                total += len(goal) * len(goal[0])
            elif attempt != goal:
                rows = zip(attempt, goal, strict=True)
                total += sum(a != b for row in rows for a, b in zip(*row, strict=True))
        return total
