import pytest

from dsl.programs import Program
from tests.support.programs import FILL_HOLES, solver


def test_keywords_print_as_in_the_paper_and_comments_stay():
    assert Program(FILL_HOLES).with_keywords().source.splitlines()[1:-1] == [
        "    x1 = as_objects(grid=I, discard_background=False)",
        "    x2 = color_filter(objs=x1, color=BLACK)  # the candidates (all of them), so far",
        "    x3 = fix_last_argument(function=bordering, fixed_arg=I)",
        "    x4 = compose(outer=logical_not, inner=x3)",
        "    x5 = keep_if_condition_and_flatten(container=x2, condition=x4)",
        "    O = fill(grid=I, color=YELLOW, patch=x5)",
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fill((I), (1 + 1), ((0, 0),))", "fill(grid=(I), color=(1 + 1), patch=((0, 0),))"),
        ("'é' and (identity)(identity(I))", "'é' and (identity)(x=identity(x=I))"),
        ("fill(I,  # a, (b)\n RED, ())", "fill(grid=I,  # a, (b)\n color=RED, patch=())"),
    ],
)
def test_keywords_go_before_whole_arguments(before, after):
    assert solver(before).with_keywords() == solver(after)


@pytest.mark.parametrize(
    "body",
    [
        "fill(I, *I)",
        "identity(x for x in I)",
        "identity(x := I)",
        "identity(I, I)",
        "identity(I, x=I)",
        "len(I)",
        "f'{identity(I)}'",
        "(lambda fill: fill(I))(identity)",
    ],
)
def test_calls_that_keywords_would_break_stay_as_they_are(body):
    assert solver(body).with_keywords() == solver(body)
