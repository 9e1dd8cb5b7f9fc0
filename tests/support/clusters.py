"""Stores of tactics for tests, and an embedding model that needs no download.

To keep a whole build off the real model, call `use_word_model(monkeypatch)` first.
"""

import re
import zlib

import numpy as np

from mining.store import Change, Store
from mining.store.rows.programs import TacticRow

THEMES = {
    "fill": ("Fill enclosed holes", "paint enclosed holes inside closed walls", ("fill",)),
    "mirror": ("Mirror the grid", "reflect one half across its symmetry axis", ("hmirror",)),
    "count": ("Count the objects", "tally how many pieces show each shape", ("size",)),
}


class WordModel:
    """Embeds a text as its bag of words, and keeps the texts that it was given."""

    name = "words"

    def __init__(self, width=256):
        self.width = width
        self.seen = []
        self.queries = []

    def embed(self, texts):
        self.seen += texts
        vectors = np.zeros((len(texts), self.width))
        for row, text in enumerate(texts):
            for word in re.findall(r"\w+", text.lower()):
                vectors[row, zlib.crc32(word.encode()) % self.width] += 1
        return vectors

    def encode_document(self, texts, **options):
        return self.embed(texts)

    def encode_query(self, texts, **options):
        self.queries += texts
        return self.embed(texts)


def use_word_model(monkeypatch):
    """Put a `WordModel` in place of every sentence-transformers model, and return it."""
    model = WordModel()
    monkeypatch.setattr("mining.clusters.embedding.load_model", lambda name: model)
    monkeypatch.setattr("mining.clusters.embedding.load_bert", lambda name: None)
    return model


def tactic(id, heading, description, functions=(), task_id=None, origin="library"):
    return TacticRow(
        id, task_id or f"task-{id}", id, 0, origin, heading, description, functions, ""
    )


def themed(**counts):
    """So many tactics on each theme, no two with the same text."""
    return [
        tactic(f"{theme}{n}", heading, f"{description} {theme}{n}", functions)
        for theme, count in counts.items()
        for heading, description, functions in [THEMES[theme]]
        for n in range(count)
    ]


def store_of(path, *rows):
    store = Store(path / "test.duckdb", create=True)
    store.apply(Change(rows))
    return store
