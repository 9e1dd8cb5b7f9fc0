"""The text files of an export, from the templates beside this module."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(name: str, /, **values: object) -> str:
    """Return the named file with its values filled in."""
    return _environment().get_template(f"{name}.jinja").render(values)


def code_span(text: object) -> str:
    """Return text as Markdown code that cannot end its span, its table cell or its line."""
    return "`" + " ".join(str(text).split()).replace("`", "'").replace("|", "\\|") + "`"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("mining.exporting"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["code"] = code_span
    return environment
