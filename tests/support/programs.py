"""Small programs and grids for the tests of the language and the sandbox."""

from textwrap import dedent, indent

import pytest

from dsl.programs import Program
from reasoner.sandbox import confinement

needs_confinement = pytest.mark.skipif(bool(confinement.missing()), reason="cannot confine Python")

RING = ((0, 3, 0), (3, 0, 3), (0, 3, 0))
FILLED_RING = ((0, 3, 0), (3, 4, 3), (0, 3, 0))

FILL_HOLES = """\
def solver_virtual(I):
    x1 = as_objects(I, discard_background=False)
    x2 = color_filter(x1, BLACK)  # the candidates (all of them), so far
    x3 = fix_last_argument(bordering, I)
    x4 = compose(logical_not, x3)
    x5 = keep_if_condition_and_flatten(x2, x4)
    O = fill(I, YELLOW, x5)
    return O
"""


def solver(body: str) -> Program:
    """Return the program whose entry has this body, which starts on line 2."""
    return Program("def solver_virtual(I):\n" + indent(dedent(body).strip("\n"), "    "))


def evaluate(expression: str, prelude: str = "") -> object:
    """Return the value of an expression in the language, with `I` bound to `RING`."""
    source = f"{dedent(prelude)}\ndef solver_virtual(I):\n    return {expression}"
    return Program(source).call("solver_virtual", RING)
