"""Retrieved programs for the tests of adaptation."""

from textwrap import dedent, indent

from dsl.programs import Program
from dsl.task import Pair
from reasoner.hints import Hint
from tests.support.puzzles import SCENES


def solver(body):
    """Return the program with this body, which ends by returning `O`."""
    return Program(
        f"def solver_virtual(I):\n{indent(dedent(body).strip(), '    ')}\n    return O\n"
    )


def lead(body, source="stored", example=SCENES[0]):
    """Return the hint of a stored task that this program solves."""
    program = solver(body)
    return Hint(source, 1.0, (), program, Pair(example, program.run(example)))
