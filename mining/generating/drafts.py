"""What one attempt gives: a draft of a task, or the cause of its rejection."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from dsl.errors import ArcmineError
from dsl.task import Pair, Task
from mining.generating.parents import Parent

ARC_SIDE = 30
PARENTS_CACHED = 2048

Given = TypeVarTuple("Given")
Result = TypeVar("Result")


class Kind(StrEnum):
    """What is new in a generated task."""

    VARIANTS = "variants"
    INPUTS = "inputs"
    RULES = "rules"


class Cause(StrEnum):
    """Why an attempt gave no task."""

    PASSED_OVER = "the parent has stopped giving tasks, and misses its turn"
    DIFFICULTY = "outside the range of difficulty"
    NOTHING_FITS = "no part of the programs can be exchanged"
    PROGRAM_FAILS = "the program fails"
    TOO_LARGE = "a grid is too large"
    UNCHANGED = "an output equals its input"
    SAME_OUTPUTS = "two outputs are equal"
    NO_INPUTS = "too few inputs suit the program"
    OLD_RULE = "the rule is not new"
    TOO_LONG = "the program is too long"
    ILLEGIBLE = "the rule is hard to see"
    IDLE_STEP = "a step does not matter"
    AMBIGUOUS = "a simpler program fits and disagrees on the test"
    COPY = "a copy of a parent or an earlier task"
    EVALUATION = "a copy of an evaluation task"
    UNUSABLE_REPLY = "the model's reply is unusable"
    NO_AGREEMENT = "no independent solution agrees"
    CRASH = "crash"


class Rejected(Exception):
    """Ends an attempt."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


def settled_once(function: Callable[[*Given], Result]) -> Callable[[*Given], Result]:
    """Cache a function of a parent, and its rejections too, which may take long to reach."""

    @lru_cache(maxsize=PARENTS_CACHED)
    def verdict(*given: *Given) -> Result | Cause:
        try:
            return function(*given)
        except Rejected as rejection:
            return rejection.cause

    @wraps(function)
    def cached(*given: *Given) -> Result:
        if isinstance(result := verdict(*given), Cause):
            raise Rejected(result)
        return result

    return cached


@dataclass(frozen=True)
class Draft:
    """A task that has passed the checks of its kind. The last pair is its test."""

    pairs: tuple[Pair, ...]
    source: str
    difficulty: int
    parents: tuple[Parent, ...]
    behavior: str = ""
    """For a new rule: a digest that programs share if they act alike on the parent's inputs."""
    samplers: tuple[str, ...] = ()
    """The names of those that drew the inputs."""
    model: str = ""
    description: str = ""

    @property
    def task(self) -> Task:
        """The task, with no id."""
        return task_of(self.pairs)


@dataclass(frozen=True)
class Earlier:
    """What an attempt knows of the tasks that its parent has given."""

    marks: frozenset[int] = frozenset()
    """Those of their inputs, reduced pairs and rules, which a new task should not have."""
    samplers: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Limits:
    """What the user asks of every task."""

    max_side: int = ARC_SIDE
    easiest: int = 0
    hardest: int | None = None

    def __post_init__(self) -> None:
        if self.hardest is not None and self.hardest < self.easiest:
            raise ArcmineError(f"the range of difficulty {self.easiest}-{self.hardest} is empty")

    def require_difficulty(self, difficulty: int) -> None:
        """Reject a difficulty that is out of range."""
        if difficulty < self.easiest or (self.hardest is not None and difficulty > self.hardest):
            raise Rejected(Cause.DIFFICULTY)

    def fits(self, pair: Pair) -> bool:
        """Return whether both grids are small enough."""
        sides = (len(part) for grid in (pair.input, pair.output) for part in (grid, grid[0]))
        return max(sides) <= self.max_side


def task_of(pairs: tuple[Pair, ...], tests: int = 1) -> Task:
    """Return the task, with no id, whose tests are the last of some pairs."""
    train, test = pairs[: len(pairs) - tests], pairs[len(pairs) - tests :]
    return Task("", train, tuple(one.input for one in test), tuple(one.output for one in test))


@lru_cache(maxsize=4096)
def difficulty_of(source: str) -> int:
    """Return how many calls a program's text holds."""
    return sum(isinstance(node, ast.Call) for node in ast.walk(ast.parse(source)))
