"""What can be wrong with a request for hints."""

from dsl.errors import ArcmineError


class RetrievalError(ArcmineError):
    """Hints or neighbors were asked for in a way that makes no sense."""
