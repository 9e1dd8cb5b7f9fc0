import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.programs import Program
from mining.commentary import (
    CORE_KNOWLEDGE,
    Block,
    CommentaryError,
    Step,
    check_commentary,
    commentary_markdown,
    parse_commentary,
    program_of,
)
from mining.commentary.knowledge import knowledge_tags
from reasoner.hints import Tactic
from tests.support.commentaries import PAIRS, PROGRAM, REPLY, edited

EXPECTED = parse_commentary(REPLY)

PROMPT = """\
# The problem
```python
def solver_virtual(I):
  # comment
  O = rot90(I)
  return dict(I=I, O=O)
```
### Part 1 : Comment the code
#### Part 1 Answer Format
### Part 2 : Make components
```python
def example(grid):
  return grid
def solver_virtual_chunked(I):
  return example(I)
```
### Part 3 : Tactics
```yaml
tactics:
  - heading: ""
```
### Part 4 : Steps
```yaml
steps:
  - text: ""
```
---
"""


def test_every_field_of_the_four_parts_is_read():
    assert EXPECTED.blocks[0] == Block(
        code="x1 = as_objects(I)\nx2 = argmax(x1, size)",
        input="I, blue shapes.",
        goal="Find the biggest shape.",
        output="x2, that shape.",
        core_knowledge=("Object cohesion", "Numbers and Counting priors"),
    )
    assert EXPECTED.blocks[1].code == "O = fill(I, RED, x2)\nreturn O"
    assert [(chunk.name, chunk.goal) for chunk in EXPECTED.chunks] == [
        ("biggest_object", "Return the object with the most cells.")
    ]
    assert EXPECTED.tactics[2] == Tactic("Repaint", "Paint the chosen cells.", ("fill",))
    assert EXPECTED.steps[1] == Step(
        "Take the biggest.", "Compare sizes", ("Numbers and Counting priors",), ("x1",), ("x2",)
    )
    assert EXPECTED.input_description == "Blue shapes."
    assert EXPECTED.output_description == "The biggest shape is red."


def substitution(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


DRIFTS = {
    "bold headings": substitution(r"^### (Part \d): (.*)", r"**\1 - \2**"),
    "loud headings": substitution(r"^### Part (\d): ", r"## PART \1 : "),
    "other headings": substitution(r"^### Part \d: ", "## "),
    "unlabelled fences": substitution(r"^```\w+", "```"),
    "tilde fences": substitution(r"^```", "~~~"),
    "unclosed fences": substitution(r"^```\n\n#", "\n#"),
    "chatter": substitution(r"^(### .*)\n", r"\1\nHere are the steps: enjoy.\n"),
    "sign-off": lambda text: text + "\nI hope this helps!\n",
    "prompt first": lambda text: PROMPT + text,
    "quoted values": substitution(r"(description|text): ([^\"\n]*)$", r'\1: "\2"'),
    "continued YAML": substitution("ask whether", "ask \\\\\n    whether"),
    "continued comment": substitution("Find the biggest", "Find the  \\\\\n            biggest"),
    "capital keys": substitution(r"^  dsl_functions", "  DSL Functions"),
    "curly quotes": substitution(r"\[Object cohesion\]", "[\u2019Object cohesion\u2019]"),
    "block list": substitution(r" \[argmax, size\]", "\n    - argmax\n    - size()"),
    "bare list": substitution(r"\[I, x2\]", "I, x2"),
    "null list": substitution(r"\[\]$", "null"),
    "bad indentation": substitution(r"^  (description|tactic_used)", r"     \1"),
    "tactic's case": substitution("tactic_used: Repaint", "tactic_used: repaint."),
    "other entry name": substitution("_chunked", "_refactored"),
    "Windows lines": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", DRIFTS)
def test_each_drift_changes_the_text_but_not_the_commentary(name):
    drifted = DRIFTS[name](REPLY)
    assert drifted != REPLY
    assert parse_commentary(drifted) == EXPECTED


@given(st.sets(st.sampled_from(list(DRIFTS))))
def test_drifts_combine(names):
    text = REPLY
    for name in filter(names.__contains__, DRIFTS):
        text = DRIFTS[name](text)
    assert parse_commentary(text) == EXPECTED


def test_a_reply_with_no_fences_is_read():
    text = re.sub(r"(?m)^```.*\n", "", DRIFTS["chatter"](REPLY))
    assert parse_commentary(text) == EXPECTED


def test_a_colon_in_unquoted_text_is_text():
    commentary = parse_commentary(edited("Paint the chosen cells.", "Cue: one shape changes."))
    assert commentary.tactics[2] == Tactic("Repaint", "Cue: one shape changes.", ("fill",))


def test_text_that_cannot_be_stored_is_replaced():
    assert parse_commentary(edited("Blue shapes.", "Blue \ud800")).input_description == "Blue ?"


def test_tactics_may_open_with_a_bare_heading():
    text = re.sub(r"- heading: (.*)", r'"\1"', edited("tactics:\n", ""))
    assert parse_commentary(text).tactics == EXPECTED.tactics


def test_a_log_in_the_papers_form_passes():
    log = PROMPT + edited("return O", "return dict(I=I, x1=x1,\n        x2=x2, O=O)", 1)
    commentary = parse_commentary(log.replace("    ", "  "))
    assert check_commentary(commentary, PAIRS, PROGRAM).faults == ()
    assert program_of(commentary).source == PROGRAM.source.replace("    ", "  ")


def test_the_color_names_of_arc_dsl_llm_become_ours():
    assert "RED" in REPLY
    assert parse_commentary(REPLY.replace("RED", "COLOR_TWO")) == parse_commentary(REPLY)


def test_a_color_name_that_the_code_assigns_is_kept():
    text = REPLY.replace("RED", "COLOR_ONE").replace("```python\n", "```python\nCOLOR_ONE = RED\n")
    assert "COLOR_ONE = RED" in parse_commentary(text).commented_code


def test_comments_may_run_over_several_lines():
    commentary = parse_commentary(edited("Paint it red.", "Paint it\n    #   red."))
    assert commentary.blocks == EXPECTED.blocks


def test_a_chunk_carries_the_imports_and_constants_it_needs():
    preamble = "from math import prod\nfrom itertools import product\nSCALE = 2\n"
    helper = "def area(grid):\n    return SCALE * prod(get_shape(grid))\n"
    text = edited("def biggest_object", f"{preamble}{helper}def biggest_object")
    area, biggest = parse_commentary(text).chunks
    assert Program(area.source, "area").call("area", PAIRS[0].input) == 24
    assert "itertools" not in area.source
    assert biggest == EXPECTED.chunks[0]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_missing_part_is_named(number):
    text = re.sub(rf"(?s)### Part {number}.*?```\n", "", REPLY)
    with pytest.raises(CommentaryError, match=f"Part {number} is missing"):
        parse_commentary(text)


def test_a_part_missing_from_a_log_is_not_taken_from_its_prompt():
    with pytest.raises(CommentaryError, match="Part 4 is missing"):
        parse_commentary(PROMPT + REPLY.split("### Part 4")[0])


def test_broken_code_is_reported_with_its_line():
    with pytest.raises(CommentaryError, match="Part 1 is not Python: line 7"):
        parse_commentary(edited("argmax(x1, size)", "argmax x1"))


@given(st.integers(0, len(REPLY)), st.integers(0, 80), st.text(max_size=8))
def test_damaged_text_is_reviewed_or_refused_but_never_crashes(start, length, noise):
    with suppress(CommentaryError):
        commentary = parse_commentary(REPLY[:start] + noise + REPLY[start + length :])
        review = check_commentary(commentary, PAIRS)
        assert not review.ok or program_of(commentary).run(PAIRS[0].input) == PAIRS[0].output


prose = st.text().map(lambda text: " ".join(text.split()))
names = st.lists(st.from_regex(r"[a-z]\d?", fullmatch=True), max_size=3).map(tuple)
tags = st.lists(st.sampled_from(CORE_KNOWLEDGE), unique=True, max_size=3).map(tuple)


@given(st.builds(Tactic, prose, prose, names), prose, tags, names, prose)
def test_markdown_is_the_inverse_of_parsing(tactic, text, knowledge, variables, description):
    commentary = replace(
        EXPECTED,
        tactics=(tactic, *EXPECTED.tactics),
        steps=(Step(text, tactic.heading, knowledge, variables, variables[::-1]),),
        input_description=description,
    )
    assert parse_commentary(commentary_markdown(commentary)) == commentary


def test_tags_take_the_rubrics_names_where_one_fits():
    assert knowledge_tags(CORE_KNOWLEDGE) == CORE_KNOWLEDGE
    assert knowledge_tags(["topology (inside, outside), Geometry; Object manipulation."]) == (
        "Basic Geometry and Topology priors",
        "Object manipulation",
    )


@pytest.mark.parametrize("cue", ["one shape changes color", "Use when one shape changes color."])
@pytest.mark.parametrize("description", ["Paint the chosen cells.", "Broken: YAML."])
def test_a_tactic_may_have_a_cue_and_tags(cue, description):
    more = f"{description}\n  use_when: {cue}\n  core_knowledge: [Contact]"
    commentary = parse_commentary(REPLY.replace("Paint the chosen cells.", more))
    tags = ("Object influence via contact",)
    assert commentary.tactics[2] == Tactic(
        "Repaint", description, ("fill",), "one shape changes color", tags
    )
    assert parse_commentary(commentary_markdown(commentary)) == commentary
