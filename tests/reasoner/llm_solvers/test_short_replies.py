import pytest

from reasoner.llm_solvers.replies import UnusableReply
from reasoner.llm_solvers.short_replies import read_choice, read_name


@pytest.mark.parametrize(
    "text",
    [
        "2",
        "Answer: Candidate 2",
        "Option 1 is wrong.\n**Final answer:** 2\nIt keeps all 4 corners.",
        "Option 1 has a gap, so the answer is option 2.",
        "I choose #2.",
        r"$\boxed{2}$",
    ],
)
def test_a_choice_is_read_however_it_is_put(text):
    assert read_choice(3, text) == 1


@pytest.mark.parametrize("text", ["Option 1 or 2", "Not option 2.", "It has 2 rows.", "Option 4"])
def test_a_reply_that_settles_on_no_option_is_unusable(text):
    with pytest.raises(UnusableReply):
        read_choice(3, text)


@pytest.mark.parametrize(
    "template",
    [
        "Name: {}",
        "**Cluster name:** {}\nReason: they flood",
        'Sure! Here is a name:\n\n"{}."',
        "{}\n\nThis covers every member.",
        "```text\n{}\n```",
        '{{"name": "{}"}}',
        "<name>{}</name>",
        r"\boxed{{\text{{{}}}}}",
        'I would call it "{}".',
    ],
)
def test_a_name_is_read_without_what_surrounds_it(template):
    assert read_name(template.format("Fill the holes")) == "Fill the holes"
