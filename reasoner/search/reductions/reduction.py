"""A reduced puzzle, and the way back from its solutions to the real puzzle's."""

from dataclasses import dataclass, replace

from dsl import ir
from dsl.ir import INPUT, OUTPUT, Node
from dsl.task import Puzzle
from dsl.types import MAX_SIDE, Grid
from reasoner.interpreter import evaluate
from reasoner.strategies.interface import Hypothesis, composed, puzzle_of

SOLVE_PIECE = ir.Name("solve_piece")


@dataclass(frozen=True)
class Reduction:
    """A puzzle whose inputs are the expression `before` of the `originals`.

    The real output is the expression `after`, in which `O` is this puzzle's output.
    """

    name: str
    puzzle: Puzzle
    originals: tuple[Grid, ...]
    before: Node = INPUT
    after: Node = OUTPUT
    cost: float = 0.0
    """The bits that `before` and `after` add to a program."""
    outer: Node | None = None
    """If the originals are pieces of the inputs: the call that applies `SOLVE_PIECE` to each."""

    @property
    def follows_step(self) -> bool:
        """Whether the originals share their colors and positions with this puzzle's outputs."""
        return self.before is not INPUT and self.after is OUTPUT

    def then(self, step: Hypothesis) -> "Reduction | None":
        """Return what is left to do after a first step, unless it fails or changes nothing."""
        (statement,) = composed(self.before, step.body)
        before = statement.children[-1]
        inputs = evaluate(before, self.originals)
        if inputs is None or inputs == self.puzzle.inputs or not all(map(is_usable, inputs)):
            return None
        rest = puzzle_of(inputs, [pair.output for pair in self.puzzle.train])
        return replace(
            self, name="first step", puzzle=rest, before=before, cost=self.cost + step.cost
        )

    def lift(self, hypothesis: Hypothesis) -> ir.Body:
        """Return the real puzzle's program, given this puzzle's, with one call on each line."""
        body = composed(self.before, hypothesis.body, self.after)
        # Stored code may guard a call with a condition or an empty loop.
        body = ir.flatten(body, hoist=not hypothesis.sources)
        if self.outer is None:
            return body
        return ir.function(SOLVE_PIECE.id, body), *ir.flatten(ir.returning(self.outer))


def is_usable(grid: Grid) -> bool:
    """Return whether a grid has cells, and no more than a puzzle's may."""
    return bool(grid and grid[0]) and max(len(grid), len(grid[0])) <= MAX_SIDE
