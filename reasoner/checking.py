"""Running code of any style on a puzzle, and saying where its outputs are wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from dsl.dialects.readings import readings_of
from dsl.dialects.slicing import FindModule, Module
from dsl.dialects.solvers import file_line
from dsl.primitives.patches import get_shape
from dsl.programs import AnyProgram, Program, ProgramError
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.sandbox import Failure, Outcome, confinement, shared_sandbox

_CELLS_LISTED = 30


@dataclass(frozen=True)
class WrongCell:
    """A cell of a result, and the color that it should have."""

    row: int
    column: int
    got: int
    expected: int

    def __str__(self) -> str:
        return f"({self.row}, {self.column}) is {self.got:d} but should be {self.expected:d}"


@dataclass(frozen=True)
class PairResult:
    """What a program or a rule made of one pair's input: a grid, or else an error."""

    pair: Pair
    result: Grid | None
    error: str | None = None

    @property
    def exact(self) -> bool:
        """Whether the result is the pair's output."""
        return self.result == self.pair.output

    @property
    def has_right_shape(self) -> bool:
        """Whether there is a result as large as the pair's output."""
        return self.result is not None and get_shape(self.result) == get_shape(self.pair.output)

    @property
    def wrong_cells(self) -> list[WrongCell]:
        """Where a result of the right shape differs from the pair's output."""
        rows = (
            zip(self.result or (), self.pair.output, strict=False) if self.has_right_shape else ()
        )
        return [
            WrongCell(row, column, int(got), int(wanted))
            for row, both in enumerate(rows)
            for column, (got, wanted) in enumerate(zip(*both, strict=True))
            if got != wanted
        ]

    @property
    def score(self) -> float:
        """The share of cells that are right: zero without a result of the right shape."""
        height, width = get_shape(self.pair.output)
        return 1 - len(self.wrong_cells) / (height * width) if self.has_right_shape else 0.0

    @property
    def fault(self) -> str:
        """What is wrong, in one line. Empty if nothing is."""
        if self.result is None:
            return self.error or "there was no result"
        if not self.has_right_shape:
            got, wanted = ("{}x{}".format(*get_shape(g)) for g in (self.result, self.pair.output))
            return f"the result is {got} but should be {wanted}"
        wrong = self.wrong_cells
        more = f"; and {len(wrong) - _CELLS_LISTED} more" if len(wrong) > _CELLS_LISTED else ""
        return "; ".join(map(str, wrong[:_CELLS_LISTED])) + more


def rank_key(results: Sequence[PairResult]) -> tuple[int, float]:
    """Return a key that ranks by pairs reproduced, and then by cells right."""
    return sum(one.exact for one in results), fmean([one.score for one in results] or [0])


@dataclass(frozen=True)
class Check:
    """What a program made of a puzzle's training pairs and of its test inputs."""

    program: AnyProgram
    pairs: tuple[PairResult, ...]
    tests: tuple[Outcome, ...]

    @property
    def ok(self) -> bool:
        """Whether it reproduces every training pair."""
        return bool(self.pairs) and all(one.exact for one in self.pairs)

    @property
    def outputs(self) -> tuple[Grid | None, ...]:
        """Its output for each test input, or `None` where it fails."""
        return tuple(one.grid for one in self.tests)


def check_code(
    code: str, puzzle: Puzzle, entry: str | None = None, find: FindModule = lambda _: None
) -> Check:
    """Run DSL code or ordinary Python in the sandbox, finding its entry and how to call it.

    `find` gives its helper modules. Errors name the lines of `code`.
    Raise `ProgramError` if it cannot be run at all.
    """
    readings = readings_of(Module(code), entry, find, python=not confinement.missing())
    choice = shared_sandbox().choose((one.program for one in readings), puzzle.train)
    if choice.failure is Failure.NO_CONFINEMENT:
        try:
            return check_program(Program(code), puzzle)
        except ProgramError as error:
            raise ProgramError(f"{choice.reason}. As a DSL program: {error}") from None
    lines = next(one.file_lines for one in readings if one.program is choice.program)
    return check_program(choice.program, puzzle, lines)


def check_program(program: AnyProgram, puzzle: Puzzle, file_lines: tuple[int, ...] = ()) -> Check:
    """Run a program in the sandbox. `file_lines` says where each of its lines stood in a file."""

    def in_file(found: re.Match[str]) -> str:
        return f"line {file_line(file_lines, int(found[1])) or found[1]}"

    outcomes = [
        Outcome(one.grid, one.error and re.sub(r"^line (\d+)", in_file, one.error))
        for one in shared_sandbox().run(program, puzzle.inputs)
    ]
    on_pairs = zip(puzzle.train, outcomes, strict=False)
    pairs = tuple(PairResult(pair, one.grid, one.error) for pair, one in on_pairs)
    return Check(program, pairs, tuple(outcomes[len(pairs) :]))
