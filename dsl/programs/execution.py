"""Running compiled code in this process, and saying where it failed."""

import re
from collections.abc import Iterable, Sequence
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from dsl.programs.environment import predefined
from dsl.programs.errors import ProgramError
from dsl.programs.syntax import FILENAME
from dsl.types import MAX_SIDE, Grid
from dsl.vocabulary import functions

_LONGEST_MESSAGE = 240


def execute(code: CodeType, function: str, arguments: Sequence[object], **extras: object) -> Any:
    """Return what one function of the code returns. Each call starts from a fresh namespace."""
    namespace: dict[str, Any] = {"__builtins__": predefined(), **extras}
    try:
        exec(code, namespace)
        return namespace[function](*arguments)
    except Exception as error:
        raise program_error(error) from error


def program_error(error: BaseException) -> ProgramError:
    """Return what a running program raised as one short cause, with the line that raised it."""
    frames = list(walk_tb(error.__traceback__))
    return ProgramError(_cause(error, frames), innermost_line(frames[::-1]))


def innermost_line(frames: Iterable[tuple[FrameType, int]]) -> int | None:
    """Return the line that a program has reached, given a stack from the innermost frame out."""
    return next((line for frame, line in frames if frame.f_code.co_filename == FILENAME), None)


def result_grid(result: object, line: int | None) -> Grid:
    """Return a program's result as a grid of plain integers, or say why it is none."""
    if isinstance(result, dict) and "O" in result:
        result = result["O"]
    if not isinstance(result, tuple | list):
        kind = "None" if result is None else f"of type {type(result).__name__}"
        raise ProgramError(f"the result is {kind}, not a grid", line)
    if not all(isinstance(row, tuple | list) for row in result):
        raise ProgramError("the result is not a grid: each row must be a tuple or a list", line)
    if not result or not result[0]:
        raise ProgramError("the result is an empty grid", line)
    if max(len(result), len(result[0])) > MAX_SIDE:
        raise ProgramError(f"the result is larger than the limit of {MAX_SIDE} cells a side", line)
    return tuple(_row(row, number, len(result[0]), line) for number, row in enumerate(result))


def _row(cells: Sequence[Any], number: int, width: int, line: int | None) -> tuple[int, ...]:
    if len(cells) != width:
        raise ProgramError(f"row {number} of the result has {len(cells)} cells, not {width}", line)
    try:
        if max(digits := bytes(cells)) <= 9:
            return tuple(digits)
    except (TypeError, ValueError):
        pass
    raise ProgramError(f"row {number} of the result holds a value that is not a color", line)


def _cause(error: BaseException, frames: list[tuple[FrameType, int]]) -> str:
    """Return one short line on the error, naming the DSL function that raised it, if one did."""
    if isinstance(error, MemoryError):
        return "the program ran out of memory"
    if isinstance(error, RecursionError):
        return "the program recursed deeper than the limit"
    message = _message(error)
    if isinstance(error, UnboundLocalError):
        for name in set(re.findall(r"'(\w+)'", message)) & functions().keys():
            return f"the variable {name} hides the DSL function {name}: rename the variable"
    cause = f"{type(error).__name__}: {message}" if message else type(error).__name__
    callee = _callee(frames)
    return f"in {callee}: {cause}" if callee else cause


def _message(error: BaseException) -> str:
    try:
        text = str(error)[:_LONGEST_MESSAGE]
    except (ValueError, RecursionError, MemoryError):  # Its argument is too big or deep to print.
        return ""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return re.sub(r" at 0x[0-9a-fA-F]+", "", printable).strip()


def _callee(frames: list[tuple[FrameType, int]]) -> str | None:
    """Return the outermost DSL function below the program's last frame."""
    callee = None
    for frame, _ in reversed(frames):
        if frame.f_code.co_filename == FILENAME:
            break
        module = frame.f_globals.get("__name__", "")
        if module.startswith("dsl.") and frame.f_code.co_name in functions():
            callee = frame.f_code.co_name
    return callee
