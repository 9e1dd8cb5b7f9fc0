import pytest

from dsl.programs import Program, canonical_source
from tests.support.programs import solver

PLAIN = solver("O = fill(I, RED, ())\nreturn O")


def test_comments_layout_and_keywords_make_no_difference():
    other = '''
from dsl import *
def solve(I: Grid) -> Grid:
    """Paints nothing."""
    # Goal: nothing.
    O: Grid = fill(I, patch=(),
                   color=RED)
    return dict(I=I, O=O)
'''
    assert canonical_source(Program(other, entry="solve")) == canonical_source(PLAIN)


@pytest.mark.parametrize(
    "body",
    [
        "O = fill(I, BLUE, ())\nreturn O",
        "O = fill(I, (), RED)\nreturn O",
        "x = fill(I, RED, ())\nreturn x",
        "O = fill(I, RED, ())\nreturn dict(O=I)",
    ],
)
def test_any_change_to_the_code_makes_a_difference(body):
    assert canonical_source(solver(body)) != canonical_source(PLAIN)
