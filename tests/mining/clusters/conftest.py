import shutil

import pytest

from mining.clusters import update_clusters
from mining.store import Store
from tests.support.clusters import store_of, themed, use_word_model


@pytest.fixture
def word_model(monkeypatch):
    return use_word_model(monkeypatch)


@pytest.fixture(scope="session")
def clustered_file(tmp_path_factory):
    store = store_of(tmp_path_factory.mktemp("clustered"), *themed(fill=8, mirror=6, count=5))
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_word_model(monkeypatch)
        update_clusters(store)
    return store.path


@pytest.fixture
def store(clustered_file, tmp_path, word_model):
    """Three clusters: 8 tactics on filling, 6 on mirroring and 5 on counting."""
    return Store(shutil.copy(clustered_file, tmp_path))
