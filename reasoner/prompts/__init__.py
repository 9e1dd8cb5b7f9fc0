"""Prompts are the Jinja templates in this folder, named `NAME.md.jinja`."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from dsl.text import grid_text


def render(name: str, /, **values: object) -> str:
    """Return the named prompt with its values filled in. A value left out is an error."""
    return _environment().get_template(f"{name}.md.jinja").render(values).strip()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("reasoner", "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["grid_text"] = grid_text
    return environment
