"""The content words of tactics, as stems and as the phrases that they stand in."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources
from itertools import groupby
from typing import Any

_TOKEN = re.compile(r"\w+(?:-\w+)*|'\w+|\S")


def phrases(text: str) -> Iterator[tuple[str, ...]]:
    """Yield each run of content words, in lower case. Function words and punctuation end a run."""
    for is_content, run in groupby(_TOKEN.findall(text.casefold()), _is_content):
        if is_content:
            yield tuple(run)


def stems(text: str) -> set[str]:
    """Return the stems of a text's content words."""
    return {stem(word) for phrase in phrases(text) for word in phrase}


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return the form that `mirror`, `mirrors` and `mirrored` share."""
    return str(_stemmer().stemWord(word))


def _is_content(token: str) -> bool:
    return token[0].isalpha() and len(token) > 1 and token not in _function_words()


@cache
def _function_words() -> frozenset[str]:
    listed = resources.files(__package__).joinpath("function_words.txt").read_text("utf-8")
    return frozenset(listed.split())


def _stemmer() -> Any:
    """Return a new stemmer, as one cannot be shared between threads."""
    from snowballstemmer.english_stemmer import EnglishStemmer

    return EnglishStemmer()
