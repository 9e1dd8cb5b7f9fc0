"""A puzzle as numbers: what its scenes hold, how its pairs change, and which patterns it shows.

Every feature is a statement that holds to a degree between 0 and 1. Its name is that statement,
so the features on which two tasks agree explain why one was retrieved for the other.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from dsl.patterns.catalog import PATTERNS
from dsl.task import Pair, Puzzle
from mining.retrieval.features.changes import CHANGE_FEATURES
from mining.retrieval.features.edits import EDIT_FEATURES
from mining.retrieval.features.parts import PART_FEATURES
from mining.retrieval.features.scenes import SCENE_FEATURES
from mining.retrieval.features.series import SERIES_FEATURES
from reasoner.analysis import analysis_of
from reasoner.analysis.grids import GridAnalysis, PairAnalysis
from reasoner.detection import Detection

Features = NDArray[np.uint8]
"""Degrees from 0 to 255, in the order of `FEATURE_NAMES`; or a row of them for each task."""

PAIRS_MEASURED = 4
ORDINARY_CELLS = 2 * 30 * 30
"""The most cells that a pair has in ARC itself."""

_IN_PLACE = {**EDIT_FEATURES, **PART_FEATURES}

FEATURE_NAMES = (
    *(f"the input {name}" for name in SCENE_FEATURES),
    *(f"the output {name}" for name in SCENE_FEATURES),
    *CHANGE_FEATURES,
    *_IN_PLACE,
    *SERIES_FEATURES,
    *(f"{pattern} explains the change" for pattern in PATTERNS),
)

PATTERN_FEATURES = {name: FEATURE_NAMES.index(f"{name} explains the change") for name in PATTERNS}


def features_of(puzzle: Puzzle, detections: Sequence[Detection]) -> Features:
    """Return the features of a puzzle's training pairs, whatever their order."""
    analysed = dict(zip(puzzle.train, analysis_of(puzzle).pairs, strict=True))
    edits = [analysed[pair] for pair in measured_pairs(puzzle)]
    degrees = [
        *np.clip([list(_of_pair(edit)) for edit in edits], 0, 1).mean(axis=0),
        *(feature(edits) for feature in SERIES_FEATURES.values()),
        *(_explained(pattern, detections, len(puzzle.train)) for pattern in PATTERNS),
    ]
    # Rounded first, so that the last bit of a sum cannot tip a value over to the next integer.
    return np.array(np.round(255 * np.clip(degrees, 0, 1), 6), np.uint8)


def traits_of(features: Features) -> tuple[str, ...]:
    """Return the statements that mostly hold of a puzzle."""
    return tuple(FEATURE_NAMES[at] for at in np.flatnonzero(features > 127))


def measured_pairs(puzzle: Puzzle) -> list[Pair]:
    """Return the few smallest training pairs, and at most one of extraordinary size."""
    first, *others = by_size(puzzle.train)[:PAIRS_MEASURED]
    return [first, *(pair for pair in others if cell_count(pair) <= ORDINARY_CELLS)]


def by_size(pairs: Sequence[Pair]) -> list[Pair]:
    """Return the pairs, those that change something first, and of them the smallest."""
    return sorted(pairs, key=lambda p: (p.input == p.output, cell_count(p), p.input, p.output))


def cell_count(pair: Pair) -> int:
    """Return the number of cells in both grids."""
    return sum(len(grid) * len(grid[0]) for grid in (pair.input, pair.output))


def _of_pair(edit: PairAnalysis) -> Iterator[float]:
    yield from _of_picture(edit.before)
    yield from _of_picture(edit.after)
    yield from (float(feature(edit)) for feature in CHANGE_FEATURES.values())
    yield from (float(edit.in_place and feature(edit)) for feature in _IN_PLACE.values())


def _of_picture(picture: GridAnalysis) -> Iterator[float]:
    return (float(feature(picture)) for feature in SCENE_FEATURES.values())


def _explained(pattern: str, detections: Sequence[Detection], pairs: int) -> float:
    """Return the share of the change that the pattern explains, on average over the pairs."""
    best = [0.0] * pairs
    for detection in detections:
        if detection.pattern == pattern:
            best[detection.pair] = max(best[detection.pair], detection.explained)
    return sum(best) / pairs
