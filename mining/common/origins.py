"""Who made a row. Any other origin is a model's name, as `PROVIDER:NAME`."""

from collections.abc import Sequence

SEARCH = "search"
TRACE = "trace"
IMPORT = "import"
LIBRARY = "library"

KEY_FREE = (SEARCH, TRACE, IMPORT, LIBRARY)


def is_own_code(program_origin: str, commentary_origin: str, hints: Sequence[str]) -> bool:
    """Return whether a program and its commentary are all arcmine's, and so need no sandbox.

    A program that `hints` led to is not, as it may embed their code, whoever wrote that.
    """
    return not hints and {program_origin, commentary_origin} <= {LIBRARY, SEARCH, TRACE}
