"""Finding a short conjunction of features that covers wanted items and no forbidden one.

The items are cells or objects, and a set of them is the bits of an integer.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.effort import Budget
from reasoner.strategies.rules.terms import Term

Scores = NDArray[np.float32]
"""A number for each feature, then for each negated feature."""

NEGATION_COST = 0.5
UNCONFIRMED_COST = 1.5
"""The surcharge on a literal that only one pair asks for: leave that pair out and it is lost."""

ONE_SIDED = 0.55
"""The share of the wanted items that a feature may have if it is to tell views apart."""

RUNNER_UP = 0.8
LONGEST = 3
CHEAPEST_LITERAL = 1.0


class Feature(NamedTuple):
    """A term, and the items of which it holds."""

    term: Term
    members: int


class Literal(NamedTuple):
    """A feature or its negation."""

    term: Term
    negated: bool
    members: int


@dataclass(frozen=True)
class Conjunction:
    """Literals, the items that meet them all, and their description length."""

    literals: tuple[Literal, ...]
    members: int
    cost: float


def distinct(features: Iterable[Feature]) -> list[Feature]:
    """Return the cheapest feature for each set of members but the empty one, cheapest first."""
    cheapest: dict[int, Feature] = {}
    for feature in sorted(features, key=lambda feature: feature.term.cost):
        if feature.members:
            cheapest.setdefault(feature.members, feature)
    return list(cheapest.values())


class FeatureTable:
    """Features as a bit matrix, in which one pass counts what each shares with a set.

    `pairs` holds the items of each training pair. If the items show one thing several times,
    `views` holds each showing, and a conjunction must open with a feature that tells them apart.
    """

    def __init__(
        self,
        features: Sequence[Feature],
        everything: int,
        pairs: Sequence[int],
        views: Sequence[int] = (),
    ) -> None:
        self._views = views
        self.features, self._everything, self._pairs = list(features), everything, pairs
        self._words = everything.bit_length() // 64 + 1
        self._matrix = np.ascontiguousarray(self._unpacked(f.members for f in features).T)
        costs = np.array([feature.term.cost for feature in features], np.float32)
        self._costs = np.concatenate([costs, costs + NEGATION_COST])

    def extended(self, features: Sequence[Feature]) -> "FeatureTable":
        """Return a table of these features after its own."""
        if not features:
            return self
        table = FeatureTable(features, self._everything, self._pairs, self._views)
        table.features = self.features + table.features
        table._matrix = np.hstack([self._matrix, table._matrix])
        table._costs = np.hstack([self._costs.reshape(2, -1), table._costs.reshape(2, -1)]).ravel()
        return table

    def conjunctions(
        self, wanted: int, forbidden: int, overhead: float, width: int, budget: Budget
    ) -> list[Conjunction]:
        """Return conjunctions that avoid `forbidden` and cover much of `wanted` for their cost.

        `overhead` is what a rule costs before its first literal. A beam of `width` partial
        conjunctions grows by information gain, and each is finished by its best closing literal.
        """
        beam = [Conjunction((), self._everything, 0.0)]
        if not forbidden:
            return beam
        found: list[Conjunction] = []
        best = 0.0
        for _ in range(LONGEST if self.features else 0):
            openings: list[tuple[float, Conjunction, int]] = []
            for partial in beam:
                good, bad = wanted & partial.members, forbidden & partial.members
                if good.bit_count() ** 2 <= best * (overhead + partial.cost + CHEAPEST_LITERAL):
                    continue
                gains, errors = self._counts(good, budget), self._counts(bad, budget)
                if self._views and not partial.literals:
                    gains *= self._one_sided(good, budget)
                merits = gains * gains / (self._costs + (overhead + partial.cost))
                closing = np.where(errors == 0, merits, 0)
                best = max(best, float(closing.max()))
                for index in _closers(closing):
                    found.append(self._confirmed(self._joined(partial, index), forbidden))
                gain = _information(gains, errors, good.bit_count(), bad.bit_count())
                promise = np.where((errors > 0) & (merits > best), merits * gain, 0)
                openings += [(float(promise[i]), partial, i) for i in _leaders(promise, width)]
                # Information gain is drawn to small pure sets, so breadth gets a place of its own.
                if partial is beam[0] and promise.any():
                    openings.append((math.inf, partial, _broadest(promise, gains)))
            openings.sort(key=lambda opening: -opening[0])
            grown = (self._joined(partial, index) for _, partial, index in openings[: 2 * width])
            beam = list({each.members: each for each in grown}.values())[:width]
        return found

    def _one_sided(self, wanted: int, budget: Budget) -> Scores:
        """Return each literal's weight: less if it finds the same items in several views."""
        counts = [self._counts(wanted & view, budget) for view in self._views]
        halves = np.array(counts).reshape(2, len(counts) // 2, -1)
        most = halves.sum(axis=(0, 1)) > ONE_SIDED * wanted.bit_count()
        everywhere = most | (halves == counts[0]).all(axis=(0, 1))
        opposite = (halves[0] == halves[1]).all(axis=0)
        weights = np.select([everywhere, opposite], [0, 0.5], 1).astype(np.float32)
        weights[len(self.features) :] = 0
        return weights

    def _joined(self, partial: Conjunction, index: int) -> Conjunction:
        negated, position = divmod(index, len(self.features))
        term, members = self.features[position]
        added = Literal(term, bool(negated), self._everything & ~members if negated else members)
        cost = partial.cost + float(self._costs[index])
        return Conjunction((*partial.literals, added), partial.members & added.members, cost)

    def _confirmed(self, conjunction: Conjunction, forbidden: int) -> Conjunction:
        """Return the conjunction, dearer for each literal that fewer than two pairs need."""
        cost = conjunction.cost
        for tested in conjunction.literals:
            let_in = forbidden
            for other in conjunction.literals:
                let_in &= -1 if other is tested else other.members
            if sum(1 for pair in self._pairs if pair & let_in) < min(2, len(self._pairs)):
                cost += UNCONFIRMED_COST
        return Conjunction(conjunction.literals, conjunction.members, cost)

    def _counts(self, items: int, budget: Budget) -> Scores:
        """Return how many of the items each feature holds of, then each negated feature."""
        words = self._unpacked([items])[0]
        used = np.flatnonzero(words)
        shared = np.bitwise_count(self._matrix[used] & words[used, None])
        inside: Scores = shared.sum(axis=0, dtype=np.uint32).astype(np.float32)
        budget.spend(55 + (len(used) + 10) * len(self.features) // 330)
        return np.concatenate([inside, items.bit_count() - inside])

    def _unpacked(self, sets: Iterable[int]) -> NDArray[np.uint64]:
        raw = b"".join(members.to_bytes(8 * self._words, "little") for members in sets)
        return np.frombuffer(raw, "<u8").reshape(-1, self._words)


def _information(gains: Scores, errors: Scores, good: int, bad: int) -> Scores:
    """Return how much each literal raises the share of wanted items, as a logarithm."""
    ratio = (gains + 1) / (gains + errors + 1) * ((good + bad + 1) / (good + 1))
    # Processors differ in the last digit of a logarithm; rounding keeps that out of the answers.
    return np.log(ratio.astype(np.float64)).astype(np.float32)


def _broadest(promise: Scores, gains: Scores) -> int:
    """Return the place of the most promising literal of those that keep nearly the most items."""
    kept = np.where(promise > 0, gains, 0)
    return int(np.where(kept >= 0.9 * kept.max(), promise, 0).argmax())


def _closers(merits: Scores) -> list[int]:
    """Return the place of the best closing literal, and of a runner-up if it is nearly as good."""
    remaining, first = merits.copy(), int(merits.argmax())
    remaining[first] = 0
    second = int(remaining.argmax())
    return [place for place in (first, second) if merits[place] > RUNNER_UP * merits[first]]


def _leaders(scores: Scores, count: int) -> list[int]:
    """Return the places of the highest positive scores; of equal ones, only the first."""
    remaining = scores.copy()
    places: list[int] = []
    while len(places) < count and remaining[place := int(remaining.argmax())] > 0:
        places.append(place)
        remaining[remaining == remaining[place]] = 0
    return places
