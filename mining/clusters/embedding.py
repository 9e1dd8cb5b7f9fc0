"""Texts as unit vectors, each computed once for a model and kept in the store."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from mining.clusters.bert import load_bert
from mining.clusters.errors import EmbeddingError
from mining.common.progress import SILENT, Progress
from mining.store import Store, StoreError
from mining.store.vectors import Matrix, read_vectors, vector_width, write_vectors

BATCH = 256
"""Texts embedded between two writes: all that a killed build can lose."""

log = logging.getLogger(__name__)
_turn = threading.Lock()


class Embedder(Protocol):
    """Anything that turns texts into vectors."""

    @property
    def name(self) -> str:
        """What its vectors are stored under."""

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        """Return one vector for each text."""


@dataclass(frozen=True)
class SentenceEmbedder:
    """A sentence-transformers model, by name or folder. It is loaded when first used.

    A model that declares prompts for documents and queries, as E5 does, is given them.
    """

    name: str
    queries: bool = False
    """Whether its texts are queries, rather than the documents that those are matched with."""

    def embed(self, texts: Sequence[str]) -> Matrix:
        """Return one vector for each text."""
        with _turn:  # Tokenizers cannot be shared between threads.
            if self.queries and (bert := load_bert(self.name)):
                with threadpool_limits(1):  # More threads would only spin.
                    return np.array([bert.embed(text) for text in texts])
            model = load_model(self.name)
            encode = model.encode_query if self.queries else model.encode_document
            return np.asarray(encode(list(texts), show_progress_bar=False))


def for_queries(embedder: Embedder) -> Embedder:
    """Return the embedder of the queries that go with an embedder's documents."""
    return replace(embedder, queries=True) if isinstance(embedder, SentenceEmbedder) else embedder


@cache
def load_model(name: str) -> Any:
    """Return a sentence-transformers model, going to the network only if it is not on disk."""
    from sentence_transformers import SentenceTransformer

    # A failure may come from the hub, the network, the disk or torch, each with its own errors.
    with _hushed():
        try:
            return SentenceTransformer(name, local_files_only=True)
        except Exception:
            log.info("Fetching the embedding model %s", name)
        try:
            return SentenceTransformer(name)
        except Exception as error:
            cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
            raise EmbeddingError(
                f"cannot load the embedding model {name} ({cause}). Everything else is stored: "
                "run this again when it can be downloaded, give `build` or `cluster` a local "
                "folder with --embedding-model, or go without by `build --no-clusters`"
            ) from error


def unit_vectors(embedder: Embedder, texts: Sequence[str], width: int | None) -> Matrix:
    """Return the texts' vectors, newly computed, given the width of any stored ones."""
    vectors = np.asarray(embedder.embed(texts), dtype=np.float32)
    if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
        raise EmbeddingError(f"{embedder.name} did not give one finite vector for each text")
    if width not in (None, vectors.shape[1]):
        raise EmbeddingError(
            f"{embedder.name} is not the model whose vectors are stored under that name; "
            "give it another name or folder"
        )
    return normalized(vectors)


def normalized(vectors: Matrix) -> Matrix:
    """Return each vector scaled to length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)


def stored_vectors(
    store: Store,
    embedder: Embedder,
    texts: Sequence[str],
    progress: Progress = SILENT,
    *,
    must_keep: bool = True,
) -> Matrix:
    """Return the vectors of one or more distinct texts, computing and storing the missing ones.

    Without `must_keep`, a store that is locked or read-only is left as it is.
    """
    vectors, width = read_vectors(store, embedder.name, texts), vector_width(store, embedder.name)
    # Texts of like length need little padding when batched.
    missing = sorted((text for text in texts if text not in vectors), key=len)
    for position in progress.track(range(len(missing)), "Embedding texts", len(missing)):
        if position % BATCH == 0:
            batch = missing[position : position + BATCH]
            fresh = unit_vectors(embedder, batch, width)
            vectors.update(zip(batch, fresh, strict=True))
            try:
                write_vectors(store, embedder.name, batch, fresh, None if must_keep else 0)
            except StoreError:
                if must_keep:
                    raise
    return np.stack([vectors[text] for text in texts])


@contextmanager
def _hushed() -> Iterator[None]:
    """Keep the loaders' bars and retry notices off the terminal."""
    from transformers.utils import logging as loaders

    had_bars = loaders.is_progress_bar_enabled()
    loggers = map(logging.getLogger, ("huggingface_hub", "sentence_transformers", "transformers"))
    levels = {logger: logger.level for logger in loggers}
    loaders.disable_progress_bar()
    for logger in levels:
        logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
        if had_bars:
            loaders.enable_progress_bar()
