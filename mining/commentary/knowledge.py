"""The seven kinds of Core Knowledge, and how loosely written tags map onto them."""

import re
from collections.abc import Iterable

COHESION = "Object cohesion"
PERSISTENCE = "Object persistence"
CONTACT = "Object influence via contact"
GEOMETRY = "Basic Geometry and Topology priors"
COUNTING = "Numbers and Counting priors"
GOALS = "Goal-directedness prior"
COMPOSITION = "Compositionality"

_STEMS = {
    COHESION: r"cohesi|objectness|segmentation",
    PERSISTENCE: r"persist|permanence|occlu",
    CONTACT: r"contact|influence",
    GEOMETRY: r"geometr|topolog|symmetr",
    COUNTING: r"number|count|numeric|arithmetic",
    GOALS: r"goal",
    COMPOSITION: r"composition",
}

CORE_KNOWLEDGE = tuple(_STEMS)

_ASIDE = re.compile(r"\([^()]*\)?")


def knowledge_tags(phrases: Iterable[str]) -> tuple[str, ...]:
    """Return the distinct tags in `phrases`: by the rubric's name if one fits, else as written."""
    tags: list[str] = []
    for phrase in phrases:
        for piece in re.split(r"[,;]", _ASIDE.sub("", phrase)):
            tag = " ".join(piece.split()).strip(" .*`'\"[])")
            names = [name for name, stem in _STEMS.items() if re.search(rf"(?i)\b({stem})", tag)]
            if tag.lower() not in ("", "none", "n/a"):
                tags += names or [tag]
    return tuple(dict.fromkeys(tags))
