import pytest

from mining.generating import novelty
from tests.support.parents import CROP, ELBOWS, GRAVITY, store_of


@pytest.fixture
def evaluation(monkeypatch):
    """The marks that stand for ARC's evaluation tasks, which take seconds to read."""
    marks = []
    monkeypatch.setattr(novelty, "_evaluation_marks", lambda: marks)
    return marks


@pytest.fixture
def store(db, evaluation):
    return store_of(db, ELBOWS, GRAVITY, CROP)
