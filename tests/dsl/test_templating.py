import pytest
from jinja2 import UndefinedError

from dsl.templating import Templates

TEMPLATES = Templates("dsl.programs")


def test_html_escapes_its_values_and_markdown_does_not():
    assert "a &lt; b" in TEMPLATES.render("program.html", source="a < b")
    assert "a < b" in TEMPLATES.render("guide.md", builtins=["a < b"], modules={}, limit=1)


def test_a_value_left_out_is_an_error():
    with pytest.raises(UndefinedError, match="source"):
        TEMPLATES.render("program.html")
