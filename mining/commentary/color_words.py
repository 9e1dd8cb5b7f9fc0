"""The colors that a piece of prose names."""

import re

from dsl.color import COLORS, Color

_WORDS = {
    "light blue": Color.WHITE,
    "sky blue": Color.WHITE,
    "azure": Color.WHITE,
    "cyan": Color.WHITE,
    "teal": Color.WHITE,
    "dark red": Color.BROWN,
    "maroon": Color.BROWN,
    "magenta": Color.PINK,
    "fuchsia": Color.PINK,
    "purple": Color.PINK,
    "gray": Color.GREY,
    **{color.name.lower(): color for color in COLORS},
}
_ANY_WORD = re.compile(rf"\b(?:{'|'.join(_WORDS)})\b")


def colors_named(text: str) -> dict[str, Color]:
    """Return each color word in `text`, in lower case, with the color it means."""
    return {word: _WORDS[word] for word in _ANY_WORD.findall(text.lower().replace("-", " "))}
