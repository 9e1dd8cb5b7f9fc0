"""The text files of an export, from the templates beside this module."""

from dsl.templating import Templates


def code_span(text: object) -> str:
    """Return text as Markdown code that cannot end its span, its table cell or its line."""
    return "`" + " ".join(str(text).split()).replace("`", "'").replace("|", "\\|") + "`"


render = Templates("mining.exporting", code=code_span).render
