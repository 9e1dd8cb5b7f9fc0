"""From the text of a `solvers.py` to one program per solver."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from dsl.dialects.blocks import Block, split_blocks
from dsl.dialects.names import Dialect, detect_dialect
from dsl.dialects.rewriting import rewrite
from dsl.programs import ENTRY, Program, ProgramError
from dsl.programs.syntax import parse

_PREFIX = "solve_"


@dataclass(frozen=True)
class Solver:
    """A solver as a program in our vocabulary. Nothing has run it yet."""

    task_id: str
    program: Program
    line: int
    """Where it starts in the file."""
    file_lines: tuple[int, ...]
    """The line of the file that each line of the program came from."""

    def file_line(self, program_line: int | None) -> int:
        """Return the file's line for a line of the program; the solver's first if it is unknown."""
        return _file_line(self.file_lines, program_line) or self.line


@dataclass(frozen=True)
class UnreadableSolver:
    """A solver that does not parse, or is outside the program language."""

    task_id: str
    reason: str
    line: int
    """The line of the file that is at fault."""


@dataclass(frozen=True)
class SolverFile:
    """What a file holds, in its order."""

    dialect: Dialect
    solvers: tuple[Solver, ...]
    unreadable: tuple[UnreadableSolver, ...]


def read_solvers(text: str) -> SolverFile:
    """Return every `def solve_<task id>(I)` of a file in either dialect. None of it is run."""
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\N{BYTE ORDER MARK}"))
    blocks = split_blocks(lines)
    definitions = {name: block for block in blocks for name in block.defines}
    uses = (name for block in blocks for name in block.uses if name not in definitions)
    dialect = detect_dialect(uses)
    found = [
        _read(block, _with_helpers(block, definitions), lines, dialect)
        for block in blocks
        if block.function.startswith(_PREFIX)
    ]
    return SolverFile(
        dialect,
        tuple(solver for solver in found if isinstance(solver, Solver)),
        tuple(solver for solver in found if isinstance(solver, UnreadableSolver)),
    )


def _with_helpers(solver: Block, definitions: Mapping[str, Block]) -> tuple[int, ...]:
    """Return the lines of a solver and of every top-level definition that it needs."""
    needed = [solver]
    for block in needed:
        used = (definitions[name] for name in block.uses if name in definitions)
        needed += [other for other in dict.fromkeys(used) if other not in needed]
    return tuple(sorted({line for block in needed for line in block.lines}))


def _read(
    block: Block, file_lines: tuple[int, ...], lines: list[str], dialect: Dialect
) -> Solver | UnreadableSolver:
    task_id, start = block.function.removeprefix(_PREFIX), block.lines.start
    source = "".join(lines[line - 1] + "\n" for line in file_lines)
    try:
        program = Program(rewrite(source, parse(source), dialect, {block.function: ENTRY}))
    except ProgramError as error:
        return UnreadableSolver(task_id, error.cause, _file_line(file_lines, error.line) or start)
    except RecursionError:
        return UnreadableSolver(task_id, "the solver is nested too deeply", start)
    return Solver(task_id, program, start, file_lines)


def _file_line(file_lines: tuple[int, ...], program_line: int | None) -> int | None:
    if program_line is None or not 1 <= program_line <= len(file_lines):
        return None
    return file_lines[program_line - 1]
