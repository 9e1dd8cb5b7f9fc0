"""Key phrase extraction: the words that the tactics of a group share, and other tactics lack.

It is class-based TF-IDF over stems. Where a group has several tasks, a phrase must come from two.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import log

from mining.clusters.terms import phrases, stem, stems
from mining.store.rows.programs import TacticRow

HEADING_WEIGHT = 2.0
"""A heading holds the advice, and the rest of a tactic mostly its circumstances."""

COMPOUND = 0.35
"""The share of a word's uses that must be in one pair of words, for the pair to stand for it."""

LIGHT_VERBS = frozenset({"check", "find", "let", "look", "read", "study", "take", "treat", "use"})
"""They open many headings, and say nothing without their objects."""

Words = tuple[str, ...]


@dataclass(frozen=True)
class KeyPhrase:
    """A word or two, how well they mark a group, and the share of its tactics with that word."""

    text: str
    weight: float
    share: float
    is_action: bool


@dataclass(frozen=True)
class _Wording:
    heading: Words
    runs: tuple[Words, ...]
    weights: dict[str, float]
    """By stem."""


class Vocabulary:
    """The words of all tactics, against which a group's are measured."""

    def __init__(self, tactics: Iterable[TacticRow]) -> None:
        wordings = list(map(_wording_of, tactics))
        self._means = _mean_weights(wordings)
        # Parts of speech are told by position. Headings are imperatives, so their verbs lead them.
        self._verbs = _often_at(0, [one.heading for one in wordings if one.heading], 0.5)
        self._heads = _often_at(-1, [run for one in wordings for run in one.runs], 0.35)

    def key_phrases(self, members: Sequence[TacticRow]) -> Iterator[KeyPhrase]:
        """Yield a group's key phrases, the most telling first, with no stem in two of them."""
        wordings = list(map(_wording_of, members))
        forms, means = _forms(members), _mean_weights(wordings)
        weights = {one: means[one] * log(means[one] / self._means[one] + 0.01) for one in forms}
        said: set[str] = set()
        for one in sorted(weights, key=lambda one: -round(weights[one], 9)):
            if words := self._best_form(forms[one], said):
                said.update(map(stem, words))
                share = sum(one in wording.weights for wording in wordings) / len(wordings)
                is_action = len(words) == 1 and words[0] in self._verbs
                yield KeyPhrase(" ".join(words), weights[one], share, is_action)

    def _best_form(self, forms: Counter[Words], said: set[str]) -> Words | None:
        """Return the verb, or the noun with any usual modifier, that stands for a stem."""
        fresh = [words for words, _ in forms.most_common() if said.isdisjoint(map(stem, words))]
        commonest = max(forms.values())
        for words in fresh:
            is_modified = words[0] not in self._heads and words[0] not in self._verbs
            is_modified &= not words[0].endswith("s")  # A plural is followed by a verb.
            if is_modified and words[-1] in self._heads and forms[words] >= COMPOUND * commonest:
                return words
        for word in (words[0] for words in fresh if len(words) == 1):
            if word in self._verbs:
                return None if word in LIGHT_VERBS else (word,)
            is_inflected = word.endswith(("ed", "ly")) and stem(word) != word
            if word in self._heads and not is_inflected:
                return (f"{word}s",) if 2 * forms[(f"{word}s",)] >= commonest else (word,)
        return None


def _forms(members: Sequence[TacticRow]) -> dict[str, Counter[Words]]:
    """Return for each stem the words and word pairs that hold it, with their counts of tasks."""
    users: dict[Words, set[str]] = defaultdict(set)
    for tactic in members:
        for run in _wording_of(tactic).runs:
            for words in (*zip(run), *pairwise(run)):
                users[words].add(tactic.task_id)
    least = min(2, len({one.task_id for one in members}))
    forms: dict[str, Counter[Words]] = defaultdict(Counter)
    for words, tasks in users.items():
        for word in words if len(tasks) >= least else ():
            forms[stem(word)][words] = len(tasks)
    return forms


def _often_at(position: int, runs: Sequence[Words], share: float) -> set[str]:
    """Return the words that have at least a share of their uses at one position of a run."""
    there = Counter(run[position] for run in runs)
    uses = Counter(word for run in runs for word in run)
    return {word for word, count in there.items() if count >= share * uses[word]}


def _wording_of(tactic: TacticRow) -> _Wording:
    return _wording(tactic.heading, f"{tactic.description}. {tactic.use_when}")


@lru_cache(maxsize=50_000)
def _wording(heading: str, body: str) -> _Wording:
    weights = dict.fromkeys(stems(body), 1.0) | dict.fromkeys(stems(heading), HEADING_WEIGHT)
    opening = tuple(phrases(heading))
    return _Wording(sum(opening, ()), (*opening, *phrases(body)), weights)


def _mean_weights(wordings: Sequence[_Wording]) -> dict[str, float]:
    means: dict[str, float] = defaultdict(float)
    for wording in wordings:
        for one, weight in wording.weights.items():
            means[one] += weight / len(wordings)
    return means
