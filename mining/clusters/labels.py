"""Names and summaries of groups of tactics, made from their key phrases without a model."""

from collections.abc import Iterable, Sequence
from itertools import islice

from mining.clusters.key_phrases import KeyPhrase, Vocabulary
from mining.store.rows.programs import TacticRow

IN_A_NAME = 3
IN_A_SUMMARY = 7
WORTH_NAMING = 0.12
"""The least weight of a phrase in a name, against 1 for the first."""


def key_phrase_labels(groups: Sequence[Sequence[TacticRow]]) -> list[str]:
    """Return a name for each group. It takes a further phrase if an earlier group has its own."""
    vocabulary = Vocabulary(one for members in groups for one in members)
    taken: set[frozenset[str]] = set()

    def label(members: Sequence[TacticRow]) -> str:
        found = list(islice(vocabulary.key_phrases(members), IN_A_NAME + 1))
        weighty = sum(one.weight >= WORTH_NAMING * found[0].weight for one in found[:IN_A_NAME])
        chosen = found[: weighty or IN_A_NAME]
        if frozenset(one.text for one in chosen) in taken:
            chosen = found[: len(chosen) + 1]
        taken.add(frozenset(one.text for one in chosen))
        return _name(chosen)

    return list(map(label, groups))


def summary_of(members: Sequence[TacticRow], vocabulary: Vocabulary) -> str:
    """Return what a group's tactics speak of and what they advise, with the share of each."""
    found = list(islice(vocabulary.key_phrases(members), IN_A_SUMMARY))
    found.sort(key=lambda one: -one.share)

    def sentence(opening: str, is_action: bool) -> str:
        items = [f"{one.text} ({one.share:.0%})" for one in found if one.is_action == is_action]
        return f"{opening} {listed(items)}." if items else ""

    return f"{sentence('These tactics speak of', False)} {sentence('They say to', True)}".strip()


def listed(items: Iterable[str]) -> str:
    """Return `a, b and c`."""
    *others, final = [*items] or [""]
    return f"{', '.join(others)} and {final}" if others else final


def _name(chosen: Sequence[KeyPhrase]) -> str:
    """Return `Rays and lines: cast` or `Crop and trim: margins`, as a noun or a verb leads."""
    first = [one.text for one in chosen if one.is_action == chosen[0].is_action]
    others = [one.text for one in chosen if one.text not in first]
    name = ": ".join(filter(None, (listed(first), ", ".join(others))))
    return name[:1].upper() + name[1:]
