"""The DSL reference in pieces, for a model that is given a little of it and asks for the rest."""

import inspect
import re
from collections.abc import Iterable
from difflib import get_close_matches

from dsl.constants import CONSTANTS
from dsl.spelling import Speller
from dsl.vocabulary import functions

CORE = """
    find_objects objects_of_color of_color foreground most_common_color get_color get_shape
    upper_left_corner shift_by_vector recolor fill paint_all create_grid crop
    smallest_subgrid_containing split_panels enclosed_regions cast_rays slide_until_blocked
    silhouette rotate vertical_mirror upscale
""".split()  # noqa: SIM905
"""The functions that a solver's first prompt lists."""

INDEX = "index"
_MATCHES_LISTED, _NAMES_EXPLAINED, _OPTIONS_SHOWN = 15, 12, 5


def glossary(names: Iterable[str]) -> str:
    """Return a line on each of these that is a DSL function, with its parameters but no types."""
    return "\n".join(_line(name) for name in dict.fromkeys(names) if name in functions())


def look_up(query: str) -> str:
    """Return the reference on some names, or the functions that some words describe."""
    words = list(dict.fromkeys(re.findall(r"\w+", query)))
    if not words or words == [INDEX]:
        return f"Functions: {', '.join(functions())}\n\nConstants: {', '.join(CONSTANTS)}"
    named = [word for word in words if word in functions() or word in CONSTANTS]
    # Many names are common words too, so a phrase that holds one is still a phrase.
    if len(named) < len(words):
        named = [word for word in named if "_" in word or word in CONSTANTS]
    others = [word.lower() for word in words if word not in named]
    found = "\n\n".join(filter(None, (_explained(named[:_NAMES_EXPLAINED]), _matching(others))))
    return found or f"Nothing matches. Look up `{INDEX}` for every name."


def _line(name: str) -> str:
    function = functions()[name]
    parameters = inspect.signature(function).parameters.values()
    spelled = [one.name if one.default is one.empty else f"{one.name}=" for one in parameters]
    if len(spelled) > _OPTIONS_SHOWN + 1:
        spelled[_OPTIONS_SHOWN:] = ["..."]
    summary = (inspect.getdoc(function) or "").partition("\n")[0].removeprefix("Return ")
    return f"- `{name}({', '.join(spelled)})`: {summary}"


def _explained(names: Iterable[str]) -> str:
    speller = Speller()
    entries = [
        f"`{speller.signature(functions()[name])}`\n{inspect.getdoc(functions()[name])}"
        if name in functions()
        else f"`{name} = {CONSTANTS[name]!r}`"
        for name in names
    ]
    types = (
        f"- `{one.name} = {one.meaning}` {one.note}".strip() for one in speller.aliases.values()
    )
    return "\n\n".join((*entries, "\n".join(types))).strip()


def _matching(words: list[str]) -> str:
    """Return the functions whose name or description has these words, rare ones counting most."""
    texts = {name: f"{name} {inspect.getdoc(one)}".lower() for name, one in functions().items()}
    scores = dict.fromkeys(texts, 0.0)
    for word in words:
        stem = re.sub(r"(?<=\w{3})(ing|ed|s)$", "", word)
        holders = [name for name in texts if re.search(rf"(\b|_){re.escape(stem)}", texts[name])]
        for name in holders or get_close_matches(word, texts):
            scores[name] += (1 + (stem in name)) / (1 + len(holders)) ** 0.5
    ranked = sorted(filter(scores.get, scores), key=lambda name: -scores[name])
    return glossary(ranked[:_MATCHES_LISTED])
