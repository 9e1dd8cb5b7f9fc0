"""The search as its callers see it."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from dsl.color import Color
from dsl.task import Pair, Puzzle
from reasoner.detection import Detection
from reasoner.effort import Effort
from reasoner.hints import Hints
from reasoner.search import search
from tests.support.pieces import grid
from tests.support.puzzles import SCENES, program_for, puzzle_of

FILL_HOLES = program_for("fill(I, YELLOW, union_all(holes(foreground(I))))").run


def noise(seed, shape, colors=10):
    return tuple(map(tuple, np.random.default_rng(seed).integers(colors, size=shape).tolist()))


def arbitrary(before, after, colors=10):
    """Return a puzzle whose outputs have nothing to do with its inputs."""
    pairs = (Pair(noise(n, before, colors), noise(n + 9, after, colors)) for n in range(2))
    return Puzzle(tuple(pairs), (noise(5, before, colors),))


def test_a_simple_puzzle_gets_a_trusted_program_that_gives_the_answer():
    found = search(puzzle_of(FILL_HOLES, *SCENES), Effort.QUICK)
    best = found.candidates[0]
    assert (best.verified, found.trusted, found.partial, found.timed_out) == (
        True,
        True,
        None,
        False,
    )
    assert best.outputs == (FILL_HOLES(SCENES[-1]),) == (best.program.run(SCENES[-1]),)
    assert found.work < Effort.QUICK.work / 2
    assert "cavity_fill" in {detection.pattern for detection in found.detections}


def test_results_repeat_and_survive_pickling():
    puzzle = arbitrary((4, 4), (4, 4), colors=2)
    found = search(puzzle, Effort.QUICK)
    assert pickle.loads(pickle.dumps(found)) == search(puzzle, Effort.QUICK)


def test_rival_readings_give_different_answers():
    mirrored = program_for("vertical_mirror(I)").run
    puzzle = puzzle_of(mirrored, grid("123 456 123"), grid("78 78"), grid("12 34"))
    answers = [candidate.outputs for candidate in search(puzzle, Effort.QUICK).candidates]
    assert answers[:2] == [(grid("21 43"),), (grid("43 21"),)]


def test_a_crop_is_searched_on_from():
    rule = program_for(
        "fill(smallest_subgrid_containing(of_color(I, BLUE), I), GREY, bounding_box_delta("
        "of_color(smallest_subgrid_containing(of_color(I, BLUE), I), BLUE)))"
    ).run
    found = search(puzzle_of(rule, *SCENES), Effort.QUICK)
    assert found.candidates[0].outputs == (rule(SCENES[-1]),)


def test_an_unsolvable_puzzle_spends_its_budget_and_reports_the_nearest_miss():
    found = search(arbitrary((9, 9), (9, 9)), Effort.QUICK)
    (miss,) = found.candidates
    assert (miss.verified, found.trusted, found.partial) == (False, False, miss.program)
    assert 0.7 * Effort.QUICK.work < found.work < 1.2 * Effort.QUICK.work


def test_a_fit_to_tiny_arbitrary_outputs_is_not_trusted():
    found = search(arbitrary((2, 3), (1, 2)), Effort.QUICK)
    assert found.candidates[0].verified
    assert not found.trusted


def test_a_suggested_pattern_is_tried_first():
    suggestion = Detection("cavity_fill", 0, (("color", Color.YELLOW),), "", 1.0, True, True)
    found = search(
        puzzle_of(FILL_HOLES, *SCENES), Effort.QUICK, suggestions=[suggestion], share=1e-4
    )
    assert found.candidates[0].program.functions == ("cavity_fill",)


def test_work_spent_on_retrieval_comes_out_of_the_allowance():
    found = search(arbitrary((9, 9), (9, 9)), Effort.QUICK, Hints(work=Effort.QUICK.work))
    assert found.work < 1.05 * Effort.QUICK.work
    assert found.candidates == ()


def test_a_time_limit_is_recorded_when_it_fires():
    assert search(arbitrary((9, 9), (9, 9)), Effort.DEEP, seconds=0).timed_out


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle((Pair(grid("1"), grid("2")),), (grid("1"),)),
        Puzzle((Pair(grid("1"), grid("2")), Pair(grid("1"), grid("33"))), (grid("4"),)),
        Puzzle((Pair(grid("00 00"), grid("00 00")),), ()),
        Puzzle((), (grid("12"),)),
        arbitrary((1, 40), (1, 40)),
        pytest.param(arbitrary((128, 128), (128, 128)), marks=pytest.mark.slow),
        pytest.param(arbitrary((3, 3), (128, 128)), marks=pytest.mark.slow),
    ],
    ids=["one cell", "contradiction", "no test", "no pairs", "one row", "largest", "growing"],
)
def test_odd_puzzles_get_only_honest_candidates(puzzle):
    for candidate in search(puzzle, Effort.QUICK).candidates:
        fits = all(candidate.program.run(pair.input) == pair.output for pair in puzzle.train)
        assert candidate.verified == fits


def test_importing_the_search_does_not_load_numba():
    check = "import sys, reasoner.search; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
