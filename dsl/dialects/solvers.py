"""From the text of a `solvers.py` to one program per solver."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from dsl.dialects.blocks import Block
from dsl.dialects.names import Dialect, detect_dialect
from dsl.dialects.rewriting import rewrite
from dsl.dialects.slicing import Module
from dsl.programs import ENTRY, Program, ProgramError
from dsl.programs.python import imports_dsl
from dsl.programs.syntax import parse

SOLVER_NAME = re.compile(r"(?:solve|verify)_(\w+)")
"""How a function names its task."""

MAX_STATEMENTS = 500
"""The longest solver that is taken apart into blocks, chunks and tactics."""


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
        return file_line(self.file_lines, program_line) or self.line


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
    """Return every `solve_<task id>` or `verify_<task id>` of a file in either dialect, unrun.

    The dialect is the one to which more of its names belong. Functions and keywords get arcmine's
    names, with arguments in the same order. `T` and `F` become `True` and `False`; `ZERO` to `TEN`
    and `NEG_ONE` become colors where they are used as colors. A variable keeps its name, or gains
    an underscore if it would hide a new one. The result has `solvers`, each with a `task_id` and a
    `program`, and the `unreadable` ones, each with its `line` and `reason`.
    """
    module = Module(text)
    found = [_read(module, block) for block in module.blocks if SOLVER_NAME.fullmatch(block.name)]
    return SolverFile(
        _survey(module)[1],
        tuple(solver for solver in found if isinstance(solver, Solver)),
        tuple(solver for solver in found if isinstance(solver, UnreadableSolver)),
    )


def read_solver(module: Module, function: str) -> Solver | UnreadableSolver | None:
    """Return one function of a file as a program over the DSL, or None if there is no such."""
    block = _survey(module)[0].get(function)
    return _read(module, block) if block and block.name else None


def file_line(file_lines: tuple[int, ...], program_line: int | None) -> int | None:
    """Return the line of the file that a line of a program came from, if it is known."""
    if program_line is None or not 1 <= program_line <= len(file_lines):
        return None
    return file_lines[program_line - 1]


@lru_cache(maxsize=1)
def _survey(module: Module) -> tuple[dict[str, Block], Dialect]:
    """Return the block that defines each name, and the dialect of the names that none defines."""
    blocks = [block for block in module.blocks if not imports_dsl(block.statement)]
    definitions = {name: block for block in blocks for name in block.defines}
    uses = (name for block in blocks for name in block.uses if name not in definitions)
    return definitions, detect_dialect(uses)


def _with_helpers(solver: Block, definitions: Mapping[str, Block]) -> tuple[int, ...]:
    """Return the lines of a solver and of every top-level definition that it needs."""
    needed = [solver]
    for block in needed:
        used = (definitions[name] for name in block.uses if name in definitions)
        needed += [other for other in dict.fromkeys(used) if other not in needed]
    return tuple(sorted({line for block in needed for line in block.lines}))


def _read(module: Module, block: Block) -> Solver | UnreadableSolver:
    definitions, dialect = _survey(module)
    named, start = SOLVER_NAME.fullmatch(block.name), block.lines.start
    task_id, file_lines = named[1] if named else "", _with_helpers(block, definitions)
    source = module.excerpt(file_lines)
    renamed = {} if block.name == ENTRY else {block.name: ENTRY}
    try:
        program = Program(rewrite(source, parse(source), dialect, renamed))
    except ProgramError as error:
        return UnreadableSolver(task_id, error.cause, file_line(file_lines, error.line) or start)
    except RecursionError:
        return UnreadableSolver(task_id, "the solver is nested too deeply", start)
    if program.length > MAX_STATEMENTS:
        reason = f"the solver is longer than the limit of {MAX_STATEMENTS} statements"
        return UnreadableSolver(task_id, reason, start)
    return Solver(task_id, program, start, file_lines)
