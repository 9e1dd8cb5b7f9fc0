"""The symmetry score, and the repair programs that it triggers."""

from collections.abc import Iterator
from functools import lru_cache

from dsl.extensions.symmetry import symmetry_of
from dsl.primitives.patches import get_shape
from dsl.programs import Program, ProgramError, solver_of
from dsl.task import Pair, Puzzle
from reasoner.effort import Budget
from reasoner.jigsaw.occlusion import Occlusion, occlusions

TRIGGER = 0.70
"""The reasoner paper's threshold: at or below it, no repair is tried."""

SCORED_PAIRS = 2


def symmetry_score(puzzle: Puzzle) -> float:
    """Return how symmetric a puzzle's pictures are, from 0 to 1, apart from what hides them."""
    readings = occlusions(puzzle) or [Occlusion("patch", (None,) * len(puzzle.train))]
    return max(_score(puzzle, reading) for reading in readings)


def jigsaw_programs(puzzle: Puzzle, budget: Budget) -> Iterator[Program]:
    """Yield the repairs that reproduce every training pair, if the score is above `TRIGGER`."""
    if all(pair.input == pair.output for pair in puzzle.train):
        return
    for reading in occlusions(puzzle):
        if not budget.spend(sum(map(_work, puzzle.train[:SCORED_PAIRS]))):
            return
        if _score(puzzle, reading) > TRIGGER:
            programs = (_program(repair, reading) for repair in _repairs(puzzle, reading))
            yield from (program for program in programs if _fits(program, puzzle, budget))


@lru_cache(maxsize=8)
def _score(puzzle: Puzzle, reading: Occlusion) -> float:
    """Return the mean symmetry of the first pairs: the whole picture where the output shows it."""
    scores = [
        symmetry_of(pair.input, color) if reading.answer == "patch" else symmetry_of(pair.output)
        for pair, color in zip(puzzle.train[:SCORED_PAIRS], reading.colors, strict=False)
    ]
    return sum(scores) / max(len(scores), 1)


def _repairs(puzzle: Puzzle, reading: Occlusion) -> Iterator[str]:
    """Yield expressions for the repaired picture."""
    hidden = "" if reading.color is None else f", color={reading.color!r}"
    if reading.answer == "extended":
        if reading.color is None and None not in reading.colors:
            hidden = ", color=color_at_location(I, decrement(get_shape(I)))"
        yield from (f"repair_tiling(I{hidden}, dims={dims})" for dims in _sizes(puzzle))
        return
    if None not in reading.colors:
        yield f"repair_symmetry(I{hidden})"
        yield f"repair_tiling(I{hidden})"
    yield "denoise_symmetry(I)"
    yield "denoise_symmetry(I, periods_only=True)"


def _sizes(puzzle: Puzzle) -> Iterator[str]:
    """Yield expressions that give every output's size: fixed, a multiple, or a margin more."""
    sides = []
    for axis, measure in enumerate(("get_height(I)", "get_width(I)")):
        pairs = [
            (get_shape(pair.input)[axis], get_shape(pair.output)[axis]) for pair in puzzle.train
        ]
        before, after = pairs[0]
        if all(given == wanted for given, wanted in pairs):
            sides.append([measure])
            continue
        rules = {
            f"{after}": all(wanted == after for _, wanted in pairs),
            f"multiply({measure}, {after // before})": all(
                wanted == given * (after // before) for given, wanted in pairs
            ),
            f"add({measure}, {after - before})": all(
                wanted == given + after - before for given, wanted in pairs
            ),
        }
        sides.append([rule for rule, holds in rules.items() if holds])
    yield from (f"({height}, {width})" for height, width in zip(*sides, strict=False))


def _program(repair: str, reading: Occlusion) -> Program:
    if reading.answer == "patch":
        return solver_of(f"repaired = {repair}", "O = changed_patch(I, repaired)")
    return solver_of(f"O = {repair}")


def _work(pair: Pair) -> int:
    return 500 + 4 * max(*get_shape(pair.input), *get_shape(pair.output)) ** 2


def _fits(program: Program, puzzle: Puzzle, budget: Budget) -> bool:
    try:
        return all(
            budget.spend(2 * _work(pair)) and program.run(pair.input) == pair.output
            for pair in sorted(puzzle.train, key=_work)
        )
    except ProgramError:
        return False
