"""Hints retrieved from other tasks, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from dsl.ir import Type
from dsl.programs import ENTRY, AnyProgram
from dsl.task import Pair
from dsl.templating import Templates
from reasoner.interpreter import is_meterable

_TEMPLATES = Templates("reasoner")


@dataclass(frozen=True)
class Tactic:
    """Advice for someone who does not know the solution: what to do, and when."""

    heading: str
    description: str
    dsl_functions: tuple[str, ...] = ()
    use_when: str = ""
    """What in a task's grids calls for it, as the end of the sentence "Use when ..."."""
    core_knowledge: tuple[str, ...] = ()
    """The kinds of Core Knowledge that it draws on."""


@dataclass(frozen=True)
class Chunk:
    """A self-contained function cut from a solution. `source` is its whole definition."""

    name: str
    source: str
    goal: str = ""

    def applied(self, call: str) -> str:
        """Return the source of a program that makes one call of it, such as `outline(I, RED)`."""
        return f"{self.source}\n\ndef {ENTRY}(I):\n    return {call}\n"


@dataclass(frozen=True)
class GrammarEntry:
    """A production that the default grammar lacks: the fields of `Production` but for its cost."""

    call: str
    type: Type
    tint: Literal["own", "given", ""] = ""


@dataclass(frozen=True)
class Abstraction:
    """A function that shortens several tasks' programs. `source` is its whole definition."""

    name: str
    signature: str
    docstring: str
    source: str
    example: str
    """A call that the first of its tasks made, and the result."""
    program: str
    """That task's program, rewritten to call it. It runs with `source` before it."""
    task_ids: tuple[str, ...]
    saved: int
    """The operations by which it shortens those tasks' programs, in all."""
    productions: tuple[GrammarEntry, ...] = ()
    """The ways in which those tasks called it that the search can use."""


@dataclass(frozen=True)
class Hint:
    """What one stored task has to offer, and why it was chosen."""

    source: str
    """The stored task's id."""
    score: float
    reasons: tuple[str, ...]
    program: AnyProgram | None
    """None if the task is only described, or its program is too long for the prompt."""
    pair: Pair
    """One of the stored task's pairs, which makes `program` a worked example."""
    tactics: tuple[Tactic, ...] = ()
    steps: tuple[str, ...] = ()
    chunks: tuple[Chunk, ...] = ()
    refactored_code: str = ""
    """The chunks, and a `solver_virtual_chunked` that calls them. Empty if there are none."""
    calls: tuple[str, ...] = ()
    """The chunks that turn a grid into a grid, as its task called them: `outline(I, RED)`."""
    credits: tuple[str, ...] = ()
    """The source and license of its program and of its words."""

    @property
    def trusted(self) -> bool:
        """Whether its program may run in this process. Any other belongs in the sandbox."""
        return is_meterable(self.program)


@dataclass(frozen=True)
class ProductionUsage:
    """How often the stored tasks' derivations use each production of the grammar, by name."""

    tasks: int
    overall: Mapping[str, float]
    near: Mapping[str, float]
    """The share of tasks that use it, each weighted by its likeness to the puzzle."""


@dataclass(frozen=True)
class Hints:
    """The hints retrieved for one task, best first."""

    items: tuple[Hint, ...] = ()
    """The few that fit a prompt."""
    withheld: int = 0
    """How many stored tasks were left out as copies of the task, or as derived from one."""
    leads: tuple[Hint, ...] = ()
    """A longer list, uncut, for the search to refit and recombine."""
    functions: tuple[str, ...] = ()
    """The DSL functions that similar tasks used, the likeliest to be needed first."""
    clusters: tuple[str, ...] = ()
    """The names of the clusters of tactics that similar tasks used, likewise."""
    work: int = 0
    """What retrieval spent, in the units of `Budget`."""
    usage: ProductionUsage | None = None
    """What the search's grammar is fitted to, once `arcmine learn` has run."""
    abstractions: tuple[Abstraction, ...] = ()
    """The abstractions that similar tasks used, the likeliest to be needed first."""
    productions: tuple[GrammarEntry, ...] = ()
    """What they used that the grammar lacks, be it an abstraction or one call, likewise."""

    @property
    def sources(self) -> tuple[str, ...]:
        """The ids of the tasks that the hints came from."""
        return tuple(hint.source for hint in self.items)

    def text(self, tokens: int = 3_000) -> str:
        """Return the hints as text for any model's prompt, within so many tokens, or nothing."""
        from reasoner.hint_text import hint_text

        return hint_text(self, tokens).text

    def _repr_html_(self) -> str:
        from dsl.drawing import pairs_svg

        return _TEMPLATES.render("hints.html", hints=self, pairs_svg=pairs_svg)
