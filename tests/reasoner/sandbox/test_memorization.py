import zlib

import pytest

from dsl.task import Pair
from reasoner.sandbox import shared_sandbox
from reasoner.sandbox.memorization import memorization
from tests.support.collections import MIRROR, mirrored_pairs
from tests.support.programs import needs_confinement
from tests.support.tasks import noise

pytestmark = needs_confinement

LARGE = [Pair(noise(n, 6, 6 + n), noise(-n - 1, 6, 6)) for n in range(4)]
BY_WIDTH = {len(pair.input[0]): pair.output for pair in LARGE}
BY_SUM = {sum(map(sum, pair.input)): pair.output for pair in LARGE}
CLASSES = [Pair(((c, c, 0), (0, c, 0)), ((5, 5, 5), (c, 0, 0))) for c in (1, 2, 1)]


def sign(code, pairs):
    choice = shared_sandbox().adopt(code, pairs)
    assert choice.verdict.ok
    return memorization(choice.program, pairs, shared_sandbox())


def packed(table):
    return f"import zlib\nT = eval(zlib.decompress({zlib.compress(repr(table).encode())!r}))\n"


@pytest.mark.parametrize(
    "code",
    [
        f"T = {BY_SUM}\ndef solve(g): return T.get(sum(map(sum, g)), g[::-1])",
        packed(BY_WIDTH) + "def solve(g): return T[len(g[0])]",
        packed(BY_SUM) + "def solve(g): return T.get(sum(map(sum, g)), g)",
    ],
    ids=["spelled out, with a fallback", "packed, by width", "packed, by sum"],
)
def test_a_table_of_answers_is_found_out(code):
    assert sign(code, LARGE)


def test_a_classifier_may_spell_out_its_symbols():
    code = "def solve(g): return {1: [[5,5,5],[1,0,0]], 2: [[5,5,5],[2,0,0]]}[max(map(max, g))]"
    assert sign(code, CLASSES) is None


def test_a_program_that_counts_what_is_clear_of_the_edges_computes():
    def pair(count):
        dots = [(0, 0, 0), *[(0, 1, 0)] * count, (0, 0, 0)]
        return Pair(tuple(dots), ((2,) * 40,) * count)

    code = "def solve(g): return [[2] * 40] * sum(len(set(row)) > 1 for row in g)"
    assert sign(code, [pair(5), pair(7), pair(9)]) is None


def test_a_demonstration_on_the_pairs_is_no_memorizing():
    pairs = mirrored_pairs(3, width=12)
    cases = [(pair.input, pair.output) for pair in pairs]
    code = f"{MIRROR}CASES = {cases}\nfor given, wanted in CASES:\n    print(transform(given))\n"
    assert sign(code, pairs) is None
