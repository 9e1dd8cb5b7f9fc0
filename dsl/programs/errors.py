"""How a program fails."""

from dsl.errors import ArcmineError


class ProgramError(ArcmineError):
    """A program was refused, or failed while running. `line` counts from 1, if it is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause
