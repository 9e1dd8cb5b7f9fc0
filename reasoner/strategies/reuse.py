"""Reuse: retrieved programs that cannot run under the meter are tried whole, in the sandbox."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from more_itertools import flatten

from dsl import ir
from dsl.extensions.colors import ranked_colors
from dsl.primitives.patches import get_shape
from dsl.programs import AnyProgram, ProgramError, PythonProgram, recolor_pairs
from dsl.programs.palette import Palette, with_colors_mapped
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.hints import Hint
from reasoner.sandbox import Limits, Sandbox
from reasoner.strategies.adaptation import applicable_hints
from reasoner.strategies.adaptation.colors import ColorRoles
from reasoner.strategies.adaptation.variants import first_variants
from reasoner.strategies.interface import Problem, Reused

SOLVER = "replay"
RUN_WORK = 800
CELL_WORK = 2

TELLING_CELLS = 30
"""On fewer output cells, a renaming of colors could fit by chance."""

_SAME = tuple(range(10))

SANDBOX = Sandbox(Limits(cpu_seconds=1))


def propose(problem: Problem, budget: Budget) -> Iterator[Reused]:
    """Yield the programs that reproduce the pairs, once their colors are assigned anew."""
    roles, tried = ColorRoles(problem.analysis), problem.workspace.setdefault(propose, set())
    for rank, hint in enumerate(applicable_hints(problem)):
        if budget.exhausted:
            return
        if hint.program is None or rank in tried or hint.trusted:
            continue
        tried.add(rank)
        with SANDBOX.turn():
            found = [
                Reused(program, (hint.source,))
                for program in _versions(rank, hint, roles, problem.puzzle, budget)
                if _fits(program, problem.puzzle, budget)
            ]
        yield from found


def _versions(
    rank: int, hint: Hint, roles: ColorRoles, puzzle: Puzzle, budget: Budget
) -> Iterator[AnyProgram]:
    if isinstance(hint.program, PythonProgram):
        palettes = dict.fromkeys((_SAME, _by_rarity(puzzle.train[0].input, hint.pair.input)))
        fitted = (_recolored(hint.program, inward, puzzle, budget) for inward in palettes)
        yield from islice(filter(None, fitted), 1)
        return
    for variant in first_variants(rank, hint, roles):
        with suppress(ProgramError):
            yield ir.program_of(variant.lines)


def _recolored(
    program: PythonProgram, inward: Palette, puzzle: Puzzle, budget: Budget
) -> PythonProgram | None:
    """Return the program if, on inputs in its own colors, it draws the outputs in any colors."""
    seen: dict[int, int] = {}
    for pair in recolor_pairs(puzzle.train, inward):
        budget.spend(sandbox_work([pair.input]))
        made = SANDBOX.run(program, [pair.input])[0].grid
        if not made or get_shape(made) != get_shape(pair.output):
            return None
        if any(
            seen.setdefault(a, b) != b
            for a, b in zip(flatten(made), flatten(pair.output), strict=True)
        ):
            return None
    renames = any(made != wanted for made, wanted in seen.items())
    cells = sum(len(pair.output) * len(pair.output[0]) for pair in puzzle.train)
    if len(set(seen.values())) < len(seen) or (renames and cells < TELLING_CELLS):
        return None
    outward = tuple(inward.index(color) for color in _permutation(seen))
    return program if inward == outward == _SAME else with_colors_mapped(program, inward, outward)


def _by_rarity(grid: Grid, stored: Grid) -> Palette:
    """Return the palette that gives a grid the stored one's colors, from the commonest down."""
    return _permutation(dict(zip(ranked_colors(grid), ranked_colors(stored), strict=False)))


def _permutation(fixed: Mapping[int, int]) -> Palette:
    """Return a palette with these entries that leaves as many other colors alone as it can."""
    spare = (color for color in _SAME if color in fixed and color not in fixed.values())
    return tuple(
        int(fixed[color] if color in fixed else next(spare) if color in fixed.values() else color)
        for color in _SAME
    )


def _fits(program: AnyProgram, puzzle: Puzzle, budget: Budget) -> bool:
    budget.spend(sandbox_work([puzzle.train[0].input]))
    return SANDBOX.verify(program, puzzle.train).ok


def sandbox_work(grids: Iterable[Grid]) -> int:
    """Return an estimate, as work cannot be counted in the sandbox."""
    return sum(RUN_WORK + CELL_WORK * len(grid) * len(grid[0]) for grid in grids)
