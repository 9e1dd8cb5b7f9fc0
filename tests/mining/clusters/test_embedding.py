import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from mining.clusters import ClusterError, EmbeddingError, cluster, embedding, tactics
from mining.clusters.embedding import stored_vectors
from mining.store.rows.clusters import EmbeddingRow
from mining.store.vectors import write_vectors
from tests.support.clusters import WordModel, store_of, tactic, themed, use_word_model


def test_vectors_have_length_one_and_come_back_as_they_went_in(tmp_path):
    store, model = store_of(tmp_path), WordModel()
    first = stored_vectors(store, model, ["one two two", "three", "?"])
    assert np.linalg.norm(first, axis=1) == pytest.approx([1, 1, 0])
    assert (stored_vectors(store, model, ["three", "one two two"]) == first[[1, 0]]).all()
    assert len(model.seen) == 3
    assert store.read(EmbeddingRow, text="three")[0].vector == tuple(first[1])


def test_a_model_is_told_which_texts_are_queries(tmp_path, monkeypatch):
    model = use_word_model(monkeypatch)
    tactics("closed walls", db=store_of(tmp_path, tactic("a", "Fill", "holes")))
    assert (model.seen, model.queries) == (["Fill: holes", "closed walls"], ["closed walls"])


def test_a_text_that_two_processes_embed_is_stored_once(tmp_path):
    store = store_of(tmp_path)
    for texts in (["a", "b"], ["b", "c"]):
        write_vectors(store, "model", texts, np.eye(2, dtype=np.float32))
    assert store.select(EmbeddingRow, "text") == [("a",), ("b",), ("c",)]


def test_batches_embedded_before_an_interruption_are_kept(tmp_path, monkeypatch):
    class Interrupted(WordModel):
        def embed(self, texts):
            if self.seen:
                raise KeyboardInterrupt
            return super().embed(texts)

    monkeypatch.setattr(embedding, "BATCH", 2)
    store, model = store_of(tmp_path), WordModel()
    with pytest.raises(KeyboardInterrupt):
        stored_vectors(store, Interrupted(), list("abc"))
    stored_vectors(store, model, list("abc"))
    assert model.seen == ["c"]


@pytest.mark.parametrize("vectors", [[[np.nan]], [[1.0], [2.0]], [1.0]])
def test_unusable_vectors_are_refused(tmp_path, vectors):
    with pytest.raises(EmbeddingError, match="one finite vector for each text"):
        stored_vectors(
            store_of(tmp_path), SimpleNamespace(name="odd", embed=lambda _: vectors), ["a"]
        )


def test_another_model_under_the_same_name_is_refused_and_leaves_no_vectors(tmp_path):
    store = store_of(tmp_path)
    stored_vectors(store, WordModel(8), ["a"])
    with pytest.raises(EmbeddingError, match="not the model whose vectors are stored"):
        stored_vectors(store, WordModel(9), ["b"])
    assert store.counts()["embeddings"] == 1


@pytest.mark.parametrize("folder", ["./absent", "../absent", "~/absent", "/absent/model"])
def test_a_missing_folder_is_not_taken_for_a_name_to_download(store, folder):
    with pytest.raises(ClusterError, match=f"no folder {folder} "):
        cluster(db=store, embedding_model=folder)


@pytest.mark.slow
def test_a_model_that_cannot_be_downloaded_costs_one_line_and_nothing_else(store, tmp_path):
    before = tactics(db=store)
    command = ["cluster", "--db", store.path, "--embedding-model", "some/model"]
    done = subprocess.run(
        [sys.executable, "-m", "mining", *command],
        env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")},
        capture_output=True,
        text=True,
    )
    notice, error = done.stderr.splitlines()
    assert done.returncode == 1
    assert notice == "Fetching the embedding model some/model"
    assert error.startswith("error: cannot load the embedding model some/model")
    assert "--embedding-model" in error
    assert "--no-clusters" in error
    assert tactics(db=store) == before


@pytest.mark.slow
def test_the_real_model_matches_by_meaning_also_from_a_folder(tmp_path, monkeypatch):
    store = store_of(
        tmp_path, *themed(mirror=1, count=1), tactic("x", "Fill holes", "Paint cavities.")
    )
    (match,) = tactics("flip it like a reflection", db=store, limit=1)
    assert match.task_ids == ("task-mirror0",)

    monkeypatch.chdir(tmp_path)
    embedding.load_model(tactics(db=store).settings.embedding_model).save("local")
    settings = cluster(db=store, embedding_model="local").settings
    assert settings.embedding_model == str(tmp_path.resolve() / "local")
    assert tactics("color the enclosed areas", db=store)[0].task_ids == ("task-x",)
