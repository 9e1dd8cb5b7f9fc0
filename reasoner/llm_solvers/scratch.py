"""Running a model's exploratory code, confined, with the puzzle's grids at hand."""

import re
from functools import cache
from importlib import resources

from dsl.programs import ProgramError, PythonProgram
from dsl.task import Puzzle
from reasoner.sandbox import shared_sandbox

LONGEST_OUTPUT = 6_000

_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


def run_python(code: str, puzzle: Puzzle) -> str:
    """Return what the code prints, and the error that ends it, if one does."""
    pairs = tuple((pair.input, pair.output) for pair in puzzle.train)
    try:
        program = PythonProgram(f"{_harness()}\nCODE = {code!r}\n", "run")
        [returned] = shared_sandbox().call(program, "run", [(pairs, puzzle.test_inputs)])
    except ProgramError as error:
        return error.cause
    # The harness's line numbers mean nothing, and an address would change the prompt at each rerun.
    printed = re.sub(r"^line \d+: ", "", returned.error) if returned.error else str(returned.value)
    printed = _ADDRESS.sub("", printed).encode(errors="replace").decode().rstrip()
    if len(printed) > LONGEST_OUTPUT:
        half = LONGEST_OUTPUT // 2
        return f"{printed[:half]}\n[... too long: the middle is left out ...]\n{printed[-half:]}"
    return printed or "It printed nothing."


@cache
def _harness() -> str:
    return resources.files(__package__).joinpath("scratch_harness.txt").read_text("utf-8")
