"""What can go wrong in making the page."""

from dsl.errors import ArcmineError


class BrowserError(ArcmineError):
    """The page cannot be made as it was asked for."""
