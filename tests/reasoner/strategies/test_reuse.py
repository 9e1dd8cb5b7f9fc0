from dsl.programs import Convention, PythonProgram, load_program
from dsl.task import Pair, Puzzle
from reasoner.analysis import sampled
from reasoner.effort import Budget, Effort
from reasoner.hints import Hint, Hints
from reasoner.sandbox import shared_sandbox
from reasoner.search import search
from reasoner.strategies import reuse
from reasoner.strategies.interface import Problem
from tests.support.programs import needs_confinement

pytestmark = needs_confinement

KNIGHT = PythonProgram(
    "def main(grid):\n"
    "    out = grid.copy()\n"
    "    for x, y in np.argwhere(grid == 2):\n"
    "        out[(x * y + 1) % 5, (x + 2 * y) % 4] = 3\n"
    "    return out\n",
    "main",
    Convention.TRANSPOSED,
)
SPOTS = [[(0, 1), (2, 3)], [(1, 1), (3, 0)], [(3, 4), (2, 2)], [(1, 3), (0, 4)]]


def pair(spots, dot=2, ink=3):
    given = [[0] * 5 for _ in range(4)]
    for y, x in spots:
        given[y][x] = dot
    made = [row[:] for row in given]
    for x, y in sorted((x, y) for y, x in spots):
        made[(x + 2 * y) % 4][(x * y + 1) % 5] = ink
    return Pair(*(tuple(map(tuple, grid)) for grid in (given, made)))


def posed(**colors):
    *train, test = (pair(spots, **colors) for spots in SPOTS)
    stored = pair([(1, 2)])
    leads = (Hint("words", 2.0, (), None, stored), Hint("knight", 1.0, (), KNIGHT, stored))
    return Puzzle(tuple(train), (test.input,)), Hints(leads=leads), test


def test_the_search_answers_by_running_a_retrieved_python_program():
    puzzle, hints, test = posed()
    best = search(puzzle, Effort.QUICK, hints).candidates[0]
    assert (best.program, best.outputs, best.hints) == (KNIGHT, (test.output,), ("knight",))


def test_a_python_program_is_reused_in_other_colors():
    puzzle, hints, test = posed(dot=8, ink=2)
    (found,) = reuse.propose(Problem(puzzle, 100_000, hints=hints), Budget(100_000))
    assert shared_sandbox().verify(load_program(found.program.source), [test]).ok


def test_a_reused_program_must_fit_the_pairs_that_a_sample_leaves_out():
    puzzle, hints, test = posed()
    train = list(puzzle.train) * 6
    many = Puzzle((*train, Pair(test.input, test.input)), (test.input,) * 6)
    assert len(sampled(many).train) < len(many.train)
    assert not any(one.verified for one in search(many, Effort.QUICK, hints).candidates)
    best = search(Puzzle(tuple(train), many.test_inputs), Effort.QUICK, hints).candidates[0]
    assert best.outputs == (test.output,) * 6
