"""The root of every error that arcmine raises on purpose."""


class ArcmineError(Exception):
    """A fault in what was asked for, not in arcmine. The message is one line naming the cause."""
