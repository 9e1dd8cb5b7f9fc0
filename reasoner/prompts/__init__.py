"""Prompts are the Jinja templates in this folder, named `NAME.md.jinja`."""

from dsl.templating import Templates
from dsl.text import grid_text

_PROMPTS = Templates("reasoner", "prompts", grid_text=grid_text)


def render(name: str, /, **values: object) -> str:
    """Return the named prompt with its values filled in. A value left out is an error."""
    return _PROMPTS.render(f"{name}.md", **values).strip()
