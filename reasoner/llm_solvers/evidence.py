"""The reasons not to believe a program that reproduces every training pair."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from dsl.extensions.selection import box_area
from dsl.programs import PythonProgram
from dsl.programs.syntax import parse_python
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.analysis import analysis_of, sampled
from reasoner.checking import Check
from reasoner.sandbox import shared_sandbox
from reasoner.sandbox.memorization import TELLING_CELLS, memorization

_TELLING_INPUT_CELLS = 6
"""A literal with fewer cells than this may equal a training input by chance."""


def lookup_sign(check: Check, puzzle: Puzzle) -> str | None:
    """Return why a verified program seems to look up its outputs, if it does."""
    inputs = {pair.input for pair in puzzle.train if box_area(pair.input) >= _TELLING_INPUT_CELLS}
    outputs, literals = {pair.output for pair in puzzle.train}, set(_literal_grids(check))
    if inputs & literals:
        return "a training input is written into it"
    # A classifier spells out its outputs too, but then it answers the test with one of them.
    if len(outputs) > 1 and outputs <= literals and not literals.issuperset(check.outputs):
        return "every training output is written into it"
    return memorization(check.program, puzzle.train, shared_sandbox())


def doubts(check: Check, puzzle: Puzzle) -> Iterator[str]:
    """Yield what is implausible about a verified program's outputs for the test inputs."""
    if len(puzzle.train) < 2:
        yield "one training pair is little evidence"
    analysis = analysis_of(sampled(puzzle))
    for number, given, output in _answers(check, puzzle):
        if analysis.invariants.departure(analysis.pair(given, output)).broken:
            yield (
                f"its output for test input {number} lacks something that all training pairs "
                "share: their sizes, the colors gained or lost, or a symmetry"
            )


def evasions(check: Check, puzzle: Puzzle) -> Iterator[str]:
    """Yield each test input on which a verified program did nothing, or repeated an old answer.

    Wrong programs agree on such outputs all the time, so agreement does not excuse them.
    """
    always_changes = all(pair.input != pair.output for pair in puzzle.train)
    # Where outputs recur or are small, as in a classification, repeating one is to be expected.
    telling = {pair.output: pair.input for pair in puzzle.train}
    if len(telling) < len(puzzle.train) or any(box_area(one) <= TELLING_CELLS for one in telling):
        telling = {}
    for number, given, output in _answers(check, puzzle):
        if always_changes and output == given:
            yield f"it leaves test input {number} unchanged"
        elif telling.get(output, given) != given:
            yield f"it answers test input {number} with a training output"


def _answers(check: Check, puzzle: Puzzle) -> Iterator[tuple[int, Grid, Grid]]:
    both = enumerate(zip(puzzle.test_inputs, check.outputs, strict=True), 1)
    return ((number, given, output) for number, (given, output) in both if output)


def _literal_grids(check: Check) -> Iterator[object]:
    program = check.program
    code = program.code if isinstance(program, PythonProgram) else program.source
    for node in ast.walk(parse_python(code)):
        if isinstance(node, ast.List | ast.Tuple):
            with suppress(ValueError, TypeError):
                hash(rows := tuple(map(tuple, ast.literal_eval(node))))
                yield rows
