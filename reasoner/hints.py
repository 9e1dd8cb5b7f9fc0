"""Hints retrieved from other tasks, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod, tanh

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

    @property
    def title(self) -> str:
        """The heading, or nothing if it is only the description's opening words."""
        opening = self.heading.removesuffix(" …").casefold()
        return "" if self.description.casefold().startswith(opening) else self.heading

    @property
    def advice(self) -> str:
        """The title and the description."""
        return f"{self.title}: {self.description}" if self.title else self.description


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


@dataclass(frozen=True)
class Hint:
    """What one stored task has to offer, and why it was chosen."""

    source: str
    """The stored task's id."""
    score: float
    """The log-odds that it is relevant."""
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
    fingerprint: str | None = None
    """That of the stored task, whose id may stand for another task in another store."""

    @property
    def trusted(self) -> bool:
        """Whether its program may run in this process. Any other belongs in the sandbox."""
        return is_meterable(self.program)

    @property
    def probability(self) -> float:
        """How likely its solution is to have much in common with the task's own."""
        return probability_of(self.score)


@dataclass(frozen=True)
class TacticHint:
    """One tactic, retrieved without the rest of its task's solution."""

    source: str
    probability: float
    """How likely the task's own solution is to have a tactic in the same cluster."""
    cluster: str
    tactic: Tactic
    credit: str = ""


@dataclass(frozen=True)
class PatternChance:
    """A pattern detected in the task, and how likely it is to be relevant."""

    pattern: str
    probability: float


@dataclass(frozen=True)
class Theme:
    """A broad family of tactics."""

    name: str
    use_when: str


@dataclass(frozen=True)
class ProductionUsage:
    """How often the stored tasks' derivations use each production of the grammar, by name."""

    tasks: int
    overall: Mapping[str, float]
    near: Mapping[str, float]
    """The share of tasks that use it, each weighted by its likeness to the puzzle."""
    nearest: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The productions of each of the most similar tasks, by its id and in order."""


@dataclass(frozen=True)
class Hints:
    """The hints retrieved for one task, best first."""

    items: tuple[Hint, ...] = ()
    """The few worked examples that are likely to be relevant, and fit a prompt."""
    withheld: int = 0
    """How many stored tasks were left out as copies of the task, or as derived from one."""
    leads: tuple[Hint, ...] = field(default=(), repr=False)
    """The best 100, uncut and however unlikely, for the search to refit and recombine."""
    functions: tuple[str, ...] = ()
    """The DSL functions that similar tasks used, the likeliest to be needed first."""
    clusters: tuple[str, ...] = ()
    """The names of the clusters of tactics that similar tasks used, likewise."""
    work: int = 0
    """What retrieval spent, in the units of `Budget`."""
    usage: ProductionUsage | None = field(default=None, repr=False)
    """What the search's grammar is fitted to, once `arcmine learn` has run."""
    abstractions: tuple[Abstraction, ...] = field(default=(), repr=False)
    """The abstractions that similar tasks used, the likeliest to be needed first."""
    tactics: tuple[TacticHint, ...] = ()
    """Likely tactics that the examples lack, each from a different cluster."""
    patterns: tuple[PatternChance, ...] | None = None
    """The detected patterns that are likely to be relevant, or `None` if no store judged them."""
    themes: tuple[Theme, ...] = ()
    """The likeliest themes, to fall back on when there is no good hint."""

    @property
    def sources(self) -> tuple[str, ...]:
        """The ids of the tasks that the hints came from."""
        shown: tuple[Hint | TacticHint, ...] = (*self.items, *self.tactics)
        return tuple(dict.fromkeys(hint.source for hint in shown))

    @property
    def promise(self) -> float:
        """The probability that any of the leads is relevant, taking them to be independent."""
        return 1 - prod(1 - lead.probability for lead in self.leads)

    def text(self, tokens: int = 3_000) -> str:
        """Return the hints as text for any model's prompt, within so many tokens, or nothing."""
        from reasoner.hint_text import hint_text

        return hint_text(self, tokens).text

    def _repr_html_(self) -> str:
        from dsl.drawing import pairs_svg

        return _TEMPLATES.render("hints.html", hints=self, pairs_svg=pairs_svg)


def probability_of(log_odds: float) -> float:
    """Return the probability that has these log-odds, to four places."""
    return round((1 + tanh(log_odds / 2)) / 2, 4)
