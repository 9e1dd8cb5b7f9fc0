import pytest

from reasoner.models import Models, ModelUnavailable, Status
from tests.support.models import question

pytestmark = pytest.mark.slow

SMALL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_small_model_answers_for_free():
    models = Models.open(SMALL, max_tokens=40)
    reply = models.ask(question("What is the capital of France?", temperature=0))
    assert reply.ok
    assert "Paris" in reply.text
    assert (models.spending.calls, models.spending.cost, models.spending.unpriced) == (1, 0, 0)


def test_a_reply_cut_off_by_max_tokens_is_truncated():
    reply = Models.open(SMALL, max_tokens=3).ask(question("Tell a long story.", temperature=0))
    assert (reply.status, reply.usage.output_tokens) == (Status.TRUNCATED, 3)


def test_a_prompt_longer_than_the_context_fails():
    reply = Models.open(SMALL).ask(question("1" * 9000))
    assert reply.status is Status.FAILED
    assert "the model takes 8192" in reply.detail


def test_a_folder_without_a_model_stops_the_run(tmp_path):
    with pytest.raises(ModelUnavailable, match="cannot load"):
        Models.open(f"hf:{tmp_path}").ask(question())
