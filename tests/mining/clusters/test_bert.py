import json

import numpy as np
import pytest

from mining.clusters.bert import load_bert
from mining.clusters.embedding import load_model, normalized
from mining.common.defaults import DEFAULT_EMBEDDING_MODEL

TEXTS = ["Fill the ENCLOSED areas", " où est 颜色 🟥? [SEP] ", "", "mirror it, then " * 200]


def test_a_folder_that_holds_no_model_is_left_to_sentence_transformers(tmp_path):
    assert load_bert(str(tmp_path)) is None


@pytest.mark.slow
def test_its_vectors_are_those_of_sentence_transformers_also_from_a_folder(tmp_path):
    model = load_model(DEFAULT_EMBEDDING_MODEL)
    model.save(str(tmp_path))
    for name in (DEFAULT_EMBEDDING_MODEL, str(tmp_path)):
        found = normalized(np.array([load_bert.__wrapped__(name).embed(text) for text in TEXTS]))
        assert found == pytest.approx(model.encode_query(TEXTS), abs=1e-5)

    for file, change in [
        ("config.json", {"hidden_act": "relu"}),
        ("config_sentence_transformers.json", {"prompts": {"query": "query: "}}),
        ("1_Pooling/config.json", {"pooling_mode": "cls"}),
    ]:
        original = (tmp_path / file).read_text()
        (tmp_path / file).write_text(json.dumps(json.loads(original) | change))
        assert load_bert.__wrapped__(str(tmp_path)) is None
        (tmp_path / file).write_text(original)
