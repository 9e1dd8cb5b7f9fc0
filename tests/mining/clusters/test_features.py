import numpy as np
import pytest

from mining.clusters.embedding import normalized
from mining.clusters.features import smoothed, with_functions


def test_a_shared_function_brings_texts_together_unless_all_have_it():
    functions = [{"fill", "rot90"}, {"fill", "rot90"}, {"fill"}, {"fill"}]
    vectors = with_functions(np.eye(4, dtype=np.float32), functions, 0.5)
    assert vectors[0] @ vectors[1] == pytest.approx(0.25 / 1.25)
    assert vectors[2] @ vectors[3] == 0


def test_tactics_without_functions_keep_their_vectors():
    vectors = np.eye(2, dtype=np.float32)
    assert (with_functions(vectors, [(), ()], 0.5) == vectors).all()


def test_smoothing_tightens_themes_and_keeps_them_apart():
    noise = np.random.default_rng(0).normal(0, 0.1, (120, 32))
    vectors = normalized(np.eye(2, 32).repeat(60, axis=0) + noise)
    before, after = ((one @ one.T) for one in (vectors, smoothed(vectors, 2)))
    assert before[:60, :60].mean() < 0.8 < 0.9 < after[:60, :60].mean()
    assert abs(after[:60, 60:].mean()) < 0.1


def test_a_few_texts_are_not_smoothed():
    vectors = np.eye(20, dtype=np.float32)
    assert (smoothed(vectors, 2) == vectors).all()
