"""Errors in opening, reading or writing a store."""

from pathlib import Path

from dsl.errors import ArcmineError


class StoreError(ArcmineError):
    """A store cannot be opened, read or written."""


class StoreLocked(StoreError):
    """Another process held the store for longer than we were willing to wait."""

    def __init__(self, path: Path, holder: str) -> None:
        super().__init__(f"{path} is locked by {holder}; close it there and run this again")
        self.holder = holder
