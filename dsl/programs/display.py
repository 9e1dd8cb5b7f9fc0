"""Text made from the package's templates."""

from functools import cache
from typing import TYPE_CHECKING

from dsl.programs.library import BUILTINS, MODULES
from dsl.programs.syntax import MAX_CHARACTERS

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **values: object) -> str:
    """Return the template filled in. HTML templates escape every value."""
    return _templates().get_template(template).render(values)


def language_guide() -> str:
    """Return a short account of the program language, for prompts."""
    return render("guide.md.jinja", builtins=BUILTINS, modules=MODULES, limit=MAX_CHARACTERS)


@cache
def _templates() -> "Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("dsl.programs"),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
