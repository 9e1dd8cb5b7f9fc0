"""Recombining: several short searches, each built on a few finds.

A search with many finds to choose from stays shallow and fits by chance, so short ones do better.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dsl.task import Puzzle
from reasoner.effort import Budget
from reasoner.replay.continuing import continue_by_engine, continue_by_patterns
from reasoner.replay.finds import Find
from reasoner.replay.painting import paint
from reasoner.replay.record import Replayed
from reasoner.replay.seeding import assemble

FINDS_PER_LEAD = 4
MOST_OVERLAP = 0.8
"""A find that shares more of its footprint with a better one has nothing to add."""

FINDS_PER_SEARCH = 3
ROUNDS = 4

ENGINE_WORK, PATTERN_WORK, PAINTING_WORK = 100_000, 70_000, 300_000
LEAST_WORK = 25_000
LEAST_SHARE = 0.1
"""With a large budget, each search gets this share of it instead."""

WORTH_PAINTING = 0.33
CONVINCING_BITS = 25.0

_Search: TypeAlias = tuple[Callable[[Budget], Iterator[Replayed]], int]


def recombine(
    puzzle: Puzzle, finds: Sequence[Find], favored: frozenset[str], budget: Budget
) -> Iterator[Replayed]:
    """Yield programs built on the finds, until one is convincing or the work runs out."""
    for search, work in _searches(puzzle, _varied(puzzle, finds), favored):
        if budget.left < LEAST_WORK or budget.exhausted:
            return
        with budget.part(max(work, LEAST_SHARE * budget.allowed)) as part:
            found = list(search(part))
        yield from found
        if any(one.bits < CONVINCING_BITS for one in found):
            return


def _searches(puzzle: Puzzle, finds: Sequence[Find], favored: frozenset[str]) -> Iterator[_Search]:
    """Yield each search with the work that it deserves, the most promising first."""
    grids = [find for find in finds if find.pictures[0].is_grid]
    for turn in range(ROUNDS):
        if few := finds[turn * FINDS_PER_SEARCH :][:FINDS_PER_SEARCH]:
            yield partial(assemble, puzzle, few, favored), ENGINE_WORK
        for draft in grids[turn : turn + 1]:
            yield partial(continue_by_engine, puzzle, draft, favored), ENGINE_WORK
            if not turn:
                yield partial(continue_by_patterns, puzzle, draft), PATTERN_WORK
    if finds[0].gain > WORTH_PAINTING:
        yield partial(paint, puzzle, finds), PAINTING_WORK


def _varied(puzzle: Puzzle, finds: Sequence[Find]) -> list[Find]:
    """Return the finds, less those that repeat a better one or come after a lead's first few."""
    seen: Counter[int] = Counter()
    kept: list[tuple[Find, NDArray[np.bool_]]] = []
    for find in finds:
        seen[find.variant.rank] += 1
        if seen[find.variant.rank] <= FINDS_PER_LEAD and len(kept) < ROUNDS * FINDS_PER_SEARCH:
            drawn = zip(find.pictures, puzzle.train, strict=False)
            own = np.concatenate([picture.footprint(pair.input) for picture, pair in drawn])
            if not any(_overlap(own, other) for _, other in kept):
                kept.append((find, own))
    return [find for find, _ in kept]


def _overlap(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> bool:
    alike = one.shape == other.shape
    return alike and bool((one & other).sum() > MOST_OVERLAP * (one | other).sum())
