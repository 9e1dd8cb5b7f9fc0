"""The `embeddings` table as matrices. Row by row, each number would be a Python object."""

import json
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mining.store.store import Store

Matrix: TypeAlias = NDArray[np.float32]
"""One vector in each row."""


def read_vectors(store: Store, model: str, texts: Sequence[str]) -> dict[str, Matrix]:
    """Return the vector of each of these texts that the model has embedded."""
    with store.reading() as db:
        found = db.execute(
            "SELECT text, vector FROM embeddings "
            "WHERE model = ? AND text IN (SELECT unnest(from_json(?, '[\"VARCHAR\"]')))",
            [model, json.dumps(list(texts))],
        ).fetchnumpy()
    return dict(zip(found["text"], found["vector"], strict=True))


def vector_width(store: Store, model: str) -> int | None:
    """Return the length of the model's stored vectors, if it has any."""
    found = store.sql("SELECT len(vector) FROM embeddings WHERE model = ? LIMIT 1", [model])
    return found[0][0] if found else None


def write_vectors(
    store: Store, model: str, texts: Sequence[str], vectors: Matrix, wait: float | None = None
) -> None:
    """Store the vectors of distinct texts, but for any that another process just stored."""
    import pyarrow as pa

    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    fresh = pa.table({"model": [model] * len(texts), "text": texts, "vector": column})
    with store.writing(wait) as db:
        db.register("fresh", fresh)
        db.execute(
            "INSERT INTO embeddings SELECT * FROM fresh ANTI JOIN embeddings USING (model, text)"
        )
