"""A view, and the way back from its solutions to the real puzzle's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dsl.programs import Program, ProgramError
from dsl.task import Pair, Puzzle
from dsl.types import MAX_SIDE, Grid
from reasoner.search.expressions import evaluate, substitute
from reasoner.search.writing import wrap_program, write_program


@dataclass(frozen=True)
class View:
    """A puzzle whose inputs are the expression `before` of the `originals`.

    The real output is the expression `after`, in which `result` is this puzzle's output.
    """

    puzzle: Puzzle
    originals: tuple[Grid, ...]
    before: str = "I"
    after: str = "result"
    bits: int = 0
    """What `before` and `after` add to the length of a program."""
    outer: str = ""
    """If the originals are pieces of the real inputs: the call that applies `SOLVER` to each."""

    @property
    def follows_step(self) -> bool:
        """Whether the originals share their colors and positions with this puzzle's outputs."""
        return self.before != "I" and self.after == "result"

    def then(self, expression: str, bits: int) -> "View | None":
        """Return what is left to do after a first step, unless it fails or changes nothing."""
        try:
            inputs = evaluate(expression, self.originals)
        except ProgramError:
            return None
        if inputs == self.puzzle.inputs or not all(map(is_usable, inputs)):
            return None
        rest = puzzle_of(inputs, [pair.output for pair in self.puzzle.train])
        return replace(self, puzzle=rest, before=expression, bits=self.bits + bits)

    def from_expression(self, expression: str) -> Program:
        """Return the real puzzle's program, given this one's output as an expression of `I`."""
        return self._for_each_piece(write_program(substitute(self.after, result=expression)))

    def from_program(self, program: Program) -> Program:
        """Return the real puzzle's program, given this puzzle's."""
        if (self.before, self.after) != ("I", "result"):
            program = wrap_program(program, self.before, self.after)
        return self._for_each_piece(program)

    def _for_each_piece(self, program: Program) -> Program:
        return wrap_program(program, "I", self.outer) if self.outer else program


def is_usable(grid: Grid) -> bool:
    """Return whether a grid has cells, and no more than a puzzle's may."""
    return bool(grid and grid[0]) and max(len(grid), len(grid[0])) <= MAX_SIDE


def puzzle_of(inputs: Sequence[Grid], outputs: Sequence[Grid]) -> Puzzle:
    """Return the puzzle whose tests are the inputs that have no output."""
    return Puzzle(tuple(map(Pair, inputs, outputs)), tuple(inputs[len(outputs) :]))
