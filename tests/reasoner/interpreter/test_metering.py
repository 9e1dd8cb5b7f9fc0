import pytest

from dsl.programs import ENTRY, ProgramError
from dsl.vocabulary import functions
from reasoner.effort import Budget
from reasoner.interpreter import is_meterable, metered_call
from reasoner.interpreter.prices import MULTIPLYING, PAIRING, SLOW

GRID = ((1, 2, 3),) * 3


def run(body, grid=GRID, budget=None):
    budget = budget or Budget(10_000)
    return metered_call(f"def {ENTRY}(I):\n    {body}\n", ENTRY, [grid], budget), budget.spent


def test_a_metered_program_gives_its_result_and_pays_by_the_size_of_its_data():
    body = "return transform(lambda row: tuple(c for c in row if c > 1), vertical_mirror(I))"
    result, work = run(body)
    assert result == ((3, 2),) * 3
    assert run(body)[1] == work < run(body, GRID * 10)[1]


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "return sum(n for n in range(10**12) if n < 0)",
        "return power(rot90, 10**9)(I)",
        "return max(map(lambda n: n, range(10**12)))",
        "while True:\n        try: rot90(I)\n        except Exception: pass",
        "return upscale(as_object(I), 5000)",
        "return tile_to_shape(I, (10**5, 10**5))",
        "return 10**10**10",
        "return [0] * 10**10",
        "return sum(range(10**12))",
        "return list(permutations(range(30)))",
        "return grown_box(as_indices(I), 10**6)",
        "n = 3\n    while n: n *= n",
        "row = [1]\n    while row: row = row + row",
        "row = [1]\n    while row: row.extend(row)",
        "row = [1]\n    while row: row = [*row, *row]",
    ],
)
def test_endless_or_enormous_work_is_cut_short(body):
    budget = Budget(10_000)
    with pytest.raises(ProgramError, match="allowance"):
        run(body, budget=budget)
    assert budget.spent <= 10_000


def test_every_function_with_a_price_of_its_own_exists():
    assert {*SLOW, *PAIRING, *MULTIPLYING} <= functions().keys()


@pytest.mark.parametrize(
    "body",
    [
        "import itertools",
        "return f'{1:9999999999}'",
        "return factorial(10**9)",
        "return np.zeros(9)",
    ],
)
def test_what_the_meter_cannot_follow_does_not_run_here(body):
    assert not is_meterable(f"def {ENTRY}(I):\n    {body}\n")
    with pytest.raises(ProgramError, match="sandbox"):
        run(body)
