"""From the code in a commentary to programs, and back."""

import ast
import io
import re
import tokenize
from dataclasses import replace

from dsl.programs import AnyProgram, Program, PythonProgram
from dsl.programs.syntax import parse_python
from mining.commentary.errors import CommentaryError
from mining.common.records import Commentary

SOLVER = "solver_virtual"
CHUNKED_SOLVER = "solver_virtual_chunked"

# The paper's solvers end in `return dict(I=I, x1=x1, ..., O=O)`; the tracer makes that needless.
_DICT_OF_VARIABLES = re.compile(r"return dict\((?=[^()]*\bO *= *O\b)[^()]*\)$", re.MULTILINE)


def program_of(commentary: Commentary) -> Program:
    """Return Part 1 without its comments. Raises `ProgramError` if it is outside the language."""
    return Program(_plain_source(Program(commentary.commented_code)))


def presented(program: Program) -> Program:
    """Return `program` as Part 1 shows it: keyword arguments, no comments, the usual entry."""
    source = _plain_source(program.with_keywords())
    if program.entry != SOLVER:
        source = re.sub(rf"\b{SOLVER}\b", f"{SOLVER}_helper", source)
        source = re.sub(rf"\b{program.entry}\b", SOLVER, source)
    return Program(source)


def program_like(original: AnyProgram | None, code: str, entry: str | None = None) -> AnyProgram:
    """Return a commentary's code as a program of the same kind as the one that it explains."""
    if not isinstance(original, PythonProgram):
        return Program(code, entry or SOLVER)
    parse_python(code)
    return replace(original, code=code, entry=entry or original.entry)


def syntax_tree(code: str, what: str) -> ast.Module:
    """Return the parsed `code`, or raise a `CommentaryError` about `what`."""
    try:
        return ast.parse(code)
    except SyntaxError as error:
        where = f"line {error.lineno}: " if error.lineno else ""
        raise CommentaryError(f"{what} is not Python: {where}{error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise CommentaryError(f"{what} is not Python: {error or 'nested too deeply'}") from None


def last_line(node: ast.stmt) -> int:
    """Return the number of the line on which a statement ends."""
    return node.end_lineno or node.lineno


def _plain_source(program: Program) -> str:
    source = _without_comments(program.source)
    # A helper may return such a dict for its caller to take apart, so only the entry's goes.
    head, entry, rest = source.rpartition(f"def {program.entry}(")
    body, *later = re.split(r"(?m)^(?=def )", rest, maxsplit=1)
    return "".join([head, entry, _DICT_OF_VARIABLES.sub("return O", body), *later])


def _without_comments(code: str) -> str:
    lines = code.split("\n")
    dropped = set()
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        row, column = token.start
        if token.type == tokenize.COMMENT:
            lines[row - 1] = lines[row - 1][:column].rstrip()
        elif token.type == tokenize.NL and not lines[row - 1].strip():
            dropped.add(row - 1)
    kept = "\n".join(line for row, line in enumerate(lines) if row not in dropped)
    return kept.replace("\ndef ", "\n\n\ndef ").strip() + "\n"
