import pytest

from reasoner.llm_solvers.perception import Shape
from reasoner.llm_solvers.replies import (
    UnusableReply,
    read_code,
    read_json,
    read_tagged,
)
from reasoner.llm_solvers.retrieval import Picks


def test_the_last_json_that_fits_is_read():
    text = 'First {"numbers": [1]}, then\n```json\n{"numbers": [2]}\n``` and {"other": {"broken'
    assert read_json(Picks, text).numbers == [2]
    with pytest.raises(UnusableReply, match=r"wrong at numbers\.0"):
        read_json(Picks, '{"numbers": ["many"]}')


def test_the_program_is_the_last_block_that_defines_the_entry():
    old, new = (f"def solver_virtual(I):\n    return {value}\n" for value in ("0", "I"))
    assert read_code(f"```python\n{old}```\nNo:\n```\n{new}```\nIt gives\n```\n1 2\n```") == new
    assert read_code(new) == new


def test_helpers_in_other_blocks_are_kept_if_the_program_uses_them():
    blocks = [
        "def flip(g):\n    return g",
        "STEP = -1\ndef flip(g):\n    return g[::STEP]\ndef unused(g):\n    return g",
        "def solver_virtual(I):\n    return flip(I)",
        "print(solver_virtual(example))",
    ]
    source = read_code("\nThen:\n".join(f"```python\n{block}\n```" for block in blocks))
    assert source.split("\n\n\n") == [
        "STEP = -1",
        "def flip(g):\n    return g[::STEP]",
        f"{blocks[2]}\n",
    ]


def test_tags_are_optional():
    assert read_tagged("rule", "<rule>a</rule> or <rule> b </rule>.") == "b"
    assert read_tagged("rule", "Flip.") == "Flip."


def test_json_that_no_store_or_prompt_could_hold_is_unusable():
    with pytest.raises(UnusableReply):
        read_json(Shape, r'{"number": 0, "shape": "\ud800", "cavities": ""}')
