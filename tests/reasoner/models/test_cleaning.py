import pytest

from reasoner.models import Status
from tests.support.models import question, scripted_models


def ask(text):
    return scripted_models([text])[0].ask(question())


@pytest.mark.parametrize(
    "template",
    [
        "{}<|im_end|>",
        "{}<|eot_id|><|start_header_id|>user<|end_header_id|>\n5 5",
        "<s>{}</s>",
        "{}<\N{FULLWIDTH VERTICAL LINE}end▁of▁sentence\N{FULLWIDTH VERTICAL LINE}>",
        "<|im_start|>assistant\n{}<|im_end|>\n<|im_start|>user\n5 5",
        "<start_of_turn>model\n{}<end_of_turn>",
        "<think>\n5 5\n</think>\n\n{}",
        "5 5\n</think>{}",
        "{}\n<thinking>5 5</thinking>",
        "[THINK]5 5[/THINK]{}",
        "<|channel|>analysis<|message|>5 5<|end|><|start|>assistant<|channel|>final<|message|>{}",
        "analysis5 5assistantfinal{}",
        "<|begin_of_box|>{}<|end_of_box|>",
        "<think>5 5</think><answer>\n{}\n</answer>",
    ],
)
def test_only_the_answer_reaches_a_reader_whether_bought_or_saved(template):
    assert ask(template.format("8 7\n1 9")).text == "8 7\n1 9"
    assert ask("not asked for").text == "8 7\n1 9"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("<think>Perhaps\n8 7\n1 9", Status.TRUNCATED),
        ("<think>8 7</think><|im_end|>", Status.EMPTY),
    ],
)
def test_a_draft_is_no_answer(text, status):
    assert ask(text).status is status


def test_code_and_tags_that_readers_look_for_are_left_alone():
    text = "<rule>Flip.</rule>\n```python\nx = a < b | c > d\n```"
    assert ask(text).text == text
