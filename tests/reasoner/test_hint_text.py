from dataclasses import replace

import pytest

from reasoner.dsl_lookup import CORE, glossary, look_up
from reasoner.hint_text import hint_text
from reasoner.hints import Hints
from reasoner.prompts import likely_tokens
from tests.support.prompting import HINTS

THREE = Hints(tuple(replace(HINTS.items[0], source=f"task{n}") for n in range(3)))


def test_the_text_explains_its_grids_and_every_function_that_it_shows():
    text = HINTS.text()
    for said in ("0 black", "Turn the grid half way", "Try a turn", "return rot180(I)", "1 2"):
        assert said in text
    assert "`rot180(grid)`: the grid turned half a circle." in text
    assert "a-stored-task" not in text


@pytest.mark.parametrize("tokens", [1, 120, 200, 400, 3000])
def test_the_text_keeps_to_its_budget_and_names_only_the_sources_that_it_shows(tokens):
    made = hint_text(THREE, tokens)
    assert likely_tokens(made.text) <= tokens
    assert made.text.count("## Solved puzzle") == len(made.sources)
    assert made.sources == THREE.sources[: len(made.sources)]


def test_words_come_before_code_when_room_is_short():
    text = THREE.text(250)
    assert (text.count("Try a turn"), "```" in text) == (3, False)


def test_no_hints_make_no_text():
    assert Hints().text() == ""


def test_the_short_reference_names_only_real_functions():
    assert len(glossary(CORE).splitlines()) == len(CORE)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("fill, crop", "`crop(grid: Grid, start: Location"),
        ("cast_rays()", "- `Place = "),
        ("fill the enclosed holes", "- `fill_enclosed("),
        ("find_object", "- `find_objects("),
        ("ORTHOGONALS", "(-1, 0)"),
        ("index", "rot180"),
        ("zzzz", "Nothing matches"),
    ],
)
def test_the_reference_is_found_by_name_by_words_and_despite_a_typo(query, found):
    assert found in look_up(query)
