"""The error for text that is not a commentary."""

from dsl.errors import ArcmineError


class CommentaryError(ArcmineError):
    """A part of a commentary is missing or cannot be read."""
