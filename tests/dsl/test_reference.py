import re
from pathlib import Path

from dsl.constants import CONSTANTS
from dsl.patterns.catalog import PATTERNS
from dsl.reference import reference
from dsl.vocabulary import functions

PAGE = Path(__file__).parents[2] / "docs" / "dsl-reference.md"


def test_the_page_in_the_docs_is_current():
    is_current = PAGE.read_text(encoding="utf-8") == reference()
    assert is_current, "run: python -m dsl.reference > docs/dsl-reference.md"


def test_every_function_is_described_once():
    assert sorted(re.findall(r"^- `(\w+)\(.*`: \S", reference(), re.M)) == sorted(functions())


def test_every_constant_is_listed():
    assert [name for name in CONSTANTS if f"`{name}`" not in reference()] == []


def test_types_go_by_their_aliases_and_colors_by_color():
    assert "`crop(grid: Grid, start: Location, dims: Vector) -> Grid`" in reference()
    assert "`switch(grid: Grid, a: Color, b: Color) -> Grid`" in reference()
    assert "`shift_to_origin(patch: Patch) -> Patch`" in reference()
    assert "grid: Grid, color: Color, background: Color | None = None)" in reference()
    assert "- `Patch = Object | Indices`" in reference()


def test_every_word_that_a_pattern_takes_is_spelled_out():
    parameters = [each for pattern in PATTERNS.values() for each in pattern.parameters]
    words = {word for parameter in parameters for word in parameter.options}
    assert words
    assert {word for word in words if f'"{word}"' not in reference()} == set()


def test_a_union_within_brackets_keeps_members_that_also_stand_outside():
    assert "`Choice = int | Kind | Form | tuple[int | Kind | Form, ...] | Patch" in reference()
