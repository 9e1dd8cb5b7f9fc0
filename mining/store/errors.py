"""What can stand between a command and its store."""

from dsl.errors import ArcmineError


class StoreError(ArcmineError):
    """A store cannot be opened, read or written."""


class StoreLocked(StoreError):
    """Another process held the store for longer than we were willing to wait."""
