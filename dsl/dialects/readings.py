"""The ways in which a piece of Python may be a program: which function, called how.

Nothing here runs code. `reasoner.Sandbox.choose` tries the readings on a task's pairs.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from dsl.dialects.blocks import Block
from dsl.dialects.names import detect_dialect, is_dsl_name
from dsl.dialects.rewriting import rewrite
from dsl.dialects.slicing import FindModule, Module, Slice, slice_for
from dsl.dialects.solvers import MAX_STATEMENTS, SOLVER_NAME, Solver, file_line, read_solver
from dsl.programs import ENTRY, AnyProgram, Convention, Program, ProgramError, PythonProgram
from dsl.programs.python import is_foreign_star, is_stored_python, load_program
from dsl.programs.syntax import MAX_CHARACTERS, parse_python, too_long

USUAL_ENTRIES = (ENTRY, "transform", "solve", "main", "p", "transform_grid")
MAX_ENTRIES = 4

_INDEXED_BY_X = re.compile(r"\[x\w*\s*,\s*y|\bw(idth)?\s*,\s*h(eight)?\s*=[^\n]*\.shape", re.I)


@dataclass(frozen=True)
class Reading:
    """A program, and the line of the file that each of its lines came from."""

    program: AnyProgram
    file_lines: tuple[int, ...]
    entry: str
    """What the file calls the program's entry."""


def programs_in(code: str, *, python: bool = True) -> list[AnyProgram]:
    """Return the programs that code may be, the likeliest first, or raise `ProgramError`."""
    return [reading.program for reading in readings_of(Module(code), python=python)]


def readings_of(
    module: Module,
    entry: str | None = None,
    find: FindModule = lambda _: None,
    *,
    python: bool = True,
) -> list[Reading]:
    """Return the ways to read a file, or one function of it, or raise `ProgramError`.

    `python` says whether ordinary Python can run here. If not, more is read as the DSL's language.
    """
    if is_stored_python(module.text):
        return [Reading(program := load_program("\n".join(module.lines)), (), program.entry)]
    readings: list[Reading] = []
    faults: list[ProgramError] = []
    for name in [entry] if entry else entries_of(module):
        try:
            readings += _readings(module, name, find, python)
        except ProgramError as error:
            faults.append(error)
    if readings:
        return readings
    if faults:
        raise faults[0]
    parse_python(module.text)
    raise ProgramError("it defines no function that takes a grid")


def entries_of(module: Module) -> list[str]:
    """Return the functions that may be the program: those so named, or else the outermost."""
    found = {name: block for block in module.blocks for name in _callables(block)}
    usual = list(filter(is_usual_entry, found))
    if not usual and any(not one.name and "exec" in one.mentions for one in module.blocks):
        return list(USUAL_ENTRIES[1:])  # It unpacks itself, as golfed code does.
    names = usual or list(found)
    outermost = [
        name
        for name in names
        if not any(
            _root(name) in found[other].mentions for other in names if found[other] != found[name]
        )
    ]
    return (outermost or names)[::-1][:MAX_ENTRIES]


def is_usual_entry(entry: str) -> bool:
    """Return whether a function or a method has a name that programs usually have."""
    name = entry.rpartition(".")[2]
    return name in USUAL_ENTRIES or bool(SOLVER_NAME.fullmatch(name))


def _callables(block: Block) -> Iterator[str]:
    """Yield an expression for each thing that the block defines and that may take one grid."""
    match block.statement:
        case None:
            yield from block.defines
        case ast.FunctionDef(name, arguments) if _takes(arguments, 1):
            yield name
        case ast.ClassDef(name, _, _, body):
            for method in body:
                if isinstance(method, ast.FunctionDef) and not method.name.startswith("_"):
                    static = any(
                        ast.unparse(one) == "staticmethod" for one in method.decorator_list
                    )
                    if _takes(method.args, 1 if static else 2):
                        yield f"{name}().{method.name}"
        case ast.Assign(_, ast.Lambda(arguments)):
            yield from sorted(block.defines) if _takes(arguments, 1) else ()
        case ast.Assign() | ast.ImportFrom() | ast.If() | ast.Try():
            yield from sorted(block.defines.intersection(USUAL_ENTRIES))


def _takes(arguments: ast.arguments, count: int) -> bool:
    positional = len(arguments.posonlyargs) + len(arguments.args)
    enough = count <= positional or arguments.vararg is not None
    return enough and positional - len(arguments.defaults) <= count


def _root(entry: str) -> str:
    return entry.partition("(")[0]


def _readings(module: Module, entry: str, find: FindModule, python: bool) -> Iterator[Reading]:
    needed = slice_for(_root(entry), module, find)
    code = module.excerpt(needed.lines)
    if len(code) > MAX_CHARACTERS:
        raise too_long()
    uses = _dsl_names(needed)
    as_dsl = uses or not python or entry == ENTRY or SOLVER_NAME.fullmatch(entry)
    if entry == ENTRY and (program := _as_it_stands(code)):
        yield Reading(program, needed.lines, entry)
    elif as_dsl and isinstance(solver := read_solver(module, entry), Solver):
        yield Reading(solver.program, solver.file_lines, entry)
    if not all(block.statement for block in needed.blocks):
        try:
            parse_python(code)
        except ProgramError as error:
            raise ProgramError(error.cause, file_line(needed.lines, error.line)) from None
    imports_names = any(is_foreign_star(block.statement) for block in needed.blocks)
    if uses and not needed.modules and not imports_names:
        with suppress(RecursionError):
            code = rewrite(code, parse_python(code), detect_dialect(uses), {})
    for convention in _conventions(entry, code, needed, bool(uses)):
        yield Reading(PythonProgram(code, entry, convention, needed.modules), needed.lines, entry)


def _as_it_stands(code: str) -> Program | None:
    with suppress(ProgramError):
        program = Program(code)
        return program if program.length <= MAX_STATEMENTS else None
    return None


def _dsl_names(needed: Slice) -> list[str]:
    """Return each use of a name of the DSL, in any dialect, that the code does not define."""
    defined = frozenset().union(*(block.defines for block in needed.blocks))
    suspects = (block for block in needed.blocks if any(map(is_dsl_name, block.mentions - defined)))
    return [
        use for block in suspects for use in block.uses if use not in defined and is_dsl_name(use)
    ]


def _conventions(entry: str, code: str, needed: Slice, uses_dsl: bool) -> list[Convention]:
    """Return the conventions to try, the likeliest first.

    Transposing can make a wrong program right, so it is tried only on a sign that it is meant:
    BARC's `main`, or arrays indexed by x first.
    """
    ways = [Convention.LISTS, Convention.ARRAY]
    if entry == "main" or _INDEXED_BY_X.search(code):
        ways.append(Convention.TRANSPOSED)
    if uses_dsl:
        return [Convention.TUPLES, *ways]
    may_want_tuples = (
        needed.modules or SOLVER_NAME.fullmatch(entry) or entry == ENTRY or "cache" in code
    )
    return [*ways, Convention.TUPLES] if may_want_tuples else ways
