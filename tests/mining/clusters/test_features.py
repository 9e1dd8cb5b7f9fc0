from dataclasses import replace

import numpy as np
import pytest

from mining.clusters import PRESETS
from mining.clusters.embedding import normalized
from mining.clusters.features import feature_vectors, joined, smoothed, tf_idf
from tests.support.clusters import tactic


def test_a_shared_function_brings_texts_together_unless_all_have_it():
    functions = [{"fill", "rot90"}, {"fill", "rot90"}, {"fill"}, {"fill"}]
    vectors = joined(np.eye(4, dtype=np.float32), tf_idf(functions), 0.5)
    assert vectors[0] @ vectors[1] == pytest.approx(0.25 / 1.25)
    assert vectors[2] @ vectors[3] == 0


def test_tactics_without_functions_keep_their_vectors():
    vectors = np.eye(2, dtype=np.float32)
    assert (joined(vectors, tf_idf([(), ()]), 0.5) == vectors).all()


def test_smoothing_tightens_themes_and_keeps_them_apart():
    noise = np.random.default_rng(0).normal(0, 0.1, (120, 32))
    vectors = normalized(np.eye(2, 32).repeat(60, axis=0) + noise)
    before, after = ((one @ one.T) for one in (vectors, smoothed(vectors, 2)))
    assert before[:60, :60].mean() < 0.8 < 0.9 < after[:60, :60].mean()
    assert abs(after[:60, 60:].mean()) < 0.1


def test_a_few_texts_are_not_smoothed():
    vectors = np.eye(20, dtype=np.float32)
    assert (smoothed(vectors, 2) == vectors).all()


def test_a_word_shared_by_cues_brings_texts_together_unless_it_is_everywhere():
    cues = ["rays and colors"] * 10 + ["colors"] * 110
    by_text = [[replace(tactic(str(n), "", ""), use_when=cue)] for n, cue in enumerate(cues)]
    embedded, everything = np.eye(120, dtype=np.float32), np.ones(120, bool)
    vectors = feature_vectors(by_text, embedded, everything, PRESETS["default"])
    assert vectors[0] @ vectors[1] > 0.4
    assert abs(vectors[20] @ vectors[21]) < 0.1
