"""What can be said only of a puzzle's pairs together."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from reasoner.analysis.grids import PairAnalysis

Feature = Callable[[Sequence[PairAnalysis]], float]


def _constant(measure: Callable[[PairAnalysis], Hashable]) -> Feature:
    """Return the feature that a measure is the same, and not empty, on every pair."""

    def feature(edits: Sequence[PairAnalysis]) -> bool:
        values = set(map(measure, edits))
        return len(values) == 1 and all(values)

    return feature


def _varying(measure: Callable[[PairAnalysis], Hashable]) -> Feature:
    return lambda edits: len(set(map(measure, edits))) > 1


def _shares_a_color(edits: Sequence[PairAnalysis]) -> bool:
    palettes = [edit.before.colors - {edit.before.background} for edit in edits]
    return len(set(palettes)) > 1 and bool(frozenset.intersection(*palettes))


def _paints(edit: PairAnalysis) -> frozenset[int]:
    return frozenset(edit.after.cells[edit.changed].tolist() if edit.in_place else ())


SERIES_FEATURES: Mapping[str, Feature] = {
    "the inputs have one size": _constant(lambda e: e.before.cells.shape),
    "the outputs have one size, unlike their inputs": _constant(
        lambda e: e.after.cells.shape != e.before.cells.shape and e.after.cells.shape
    ),
    "the inputs have the same colors": _constant(lambda e: e.before.colors),
    "the outputs have the same colors": _constant(lambda e: e.after.colors),
    "the same new colors appear each time": _constant(lambda e: e.after.colors - e.before.colors),
    "the same colors disappear each time": _constant(lambda e: e.before.colors - e.after.colors),
    "changes take the same colors each time": _constant(_paints),
    "one color is in every input while others vary": _shares_a_color,
    "the background varies": _varying(lambda e: e.before.background),
    "the number of objects varies": _varying(lambda e: len(e.before.objects)),
    "the number of colors varies": _varying(lambda e: len(e.before.colors)),
    "different inputs give one output": lambda edits: (
        len({edit.after.grid for edit in edits}) < len(edits)
    ),
}
