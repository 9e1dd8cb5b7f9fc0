"""Prompts are the Jinja templates in this folder, named `NAME.md.jinja`."""

import re

from dsl.templating import Templates
from dsl.text import grid_text

_PROMPTS = Templates("reasoner", "prompts", grid_text=grid_text)


def render(name: str, /, **values: object) -> str:
    """Return the named prompt with its values filled in. A value left out is an error."""
    return _PROMPTS.render(f"{name}.md", **values).strip()


def likely_tokens(text: str) -> int:
    """Return a rough count of a text's tokens. Grids take far more of them than prose does."""
    prose, pieces_of_numbers = re.subn(r"\d{1,3}|\s(?=\d)", "", text)
    return pieces_of_numbers + len(prose) // 4
