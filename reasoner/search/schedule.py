"""The schedule: which strategy runs when, on the puzzle or on reductions of it, and for how long.

Cheap steps come before dear ones. A new strategy is registered here, and nowhere else.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from reasoner.analysis import Analysis
from reasoner.hints import Hints
from reasoner.search import reductions
from reasoner.search.reductions import Reduction
from reasoner.strategies import adaptation, enumeration, focusing, patterns, reuse, rules, symmetry
from reasoner.strategies.interface import Strategy

ENUMERATION = Strategy("enumeration", "search", enumeration.propose)
FOCUSING = Strategy("enumeration", "search", focusing.propose)
PATTERNS = Strategy("patterns", "patterns", patterns.propose)
SYMMETRY = Strategy("symmetry", "jigsaw", symmetry.propose)
SUMMARIES = Strategy("summaries", "induction", rules.propose_summaries)
SIMPLE_RULES = Strategy("simple rules", "induction", rules.propose_simple_rules)
CANVAS_RULES = Strategy("canvas rules", "induction", rules.propose_on_canvas)
RULES = Strategy("rules", "induction", rules.propose_rules)
ADAPTATION = Strategy("adaptation", reuse.SOLVER, adaptation.propose)
REUSE = Strategy("reuse", reuse.SOLVER, reuse.propose)


@dataclass(frozen=True)
class Run:
    """One turn of a strategy."""

    strategy: Strategy
    share: float = 0.0
    work: int = 0
    """It may spend this and `share` of the allowance, but at most `of_rest` of what is left."""
    of_rest: float = 1.0
    least: int = 0
    """With less work than this it seldom finds anything, so it is passed over."""
    first_steps: int = 0
    """How many of its partial programs are queued, to be searched on from."""
    on_hints: Callable[[Hints], float] | None = None
    """If it works from the hints: how much of that work they deserve, from 0 to 1."""


def _by_promise(hints: Hints) -> float:
    return hints.promise


def _by_best_lead(hints: Hints) -> float:
    """A short turn gets through few leads, and seldom pays unless one of them is close."""
    return min(1.0, 2 * max((lead.probability for lead in hints.leads), default=0.0))


def _if_derived(hints: Hints) -> float:
    return hints.usage is not None


@dataclass(frozen=True)
class Reduce:
    """`ON_REDUCTIONS` for each of some reductions. Finding them takes `passes` over the inputs."""

    find: Callable[[Analysis], Iterable[Reduction]]
    passes: int


@dataclass(frozen=True)
class Follow:
    """`ON_REDUCTIONS` for what is left after each of the next few queued first steps."""

    count: int
    only_if_resized: bool = False


@dataclass(frozen=True)
class Detect:
    """The pattern that explains the most goes to the head of the queue of first steps."""


REPAIR, SUMMARY = Run(SYMMETRY, 0.3, least=100_000), Run(SUMMARIES, 0.1, least=30_000)
"""These see at once whether a puzzle is of their kind."""

PATTERN_SHARE = 0.22
GENERAL = (Run(PATTERNS, PATTERN_SHARE, least=65_000), Run(SIMPLE_RULES, 0.16, least=20_000))

SCHEDULE: tuple[Run | Reduce | Follow | Detect, ...] = (
    REPAIR,  # First, or a single mirror that happens to fit would end the search.
    Run(ENUMERATION, work=25_000),  # Enough for most puzzles that it can solve.
    SUMMARY,
    Follow(2),  # The only first steps so far are a model's suggestions.
    # A near program may confirm the answer, which ends the search sooner, or offer a rival to it.
    Run(REUSE, work=25_000, on_hints=_by_promise),
    Run(ADAPTATION, work=80_000, on_hints=_by_best_lead),
    Run(ENUMERATION, 0.17, first_steps=6),
    Reduce(reductions.folded, passes=1),
    Follow(3, only_if_resized=True),
    *GENERAL,
    Run(CANVAS_RULES, 0.2, least=100_000),
    Detect(),
    Reduce(reductions.aligned, passes=8),
    Reduce(reductions.by_piece, passes=5),
    Follow(2),
    Run(FOCUSING, 0.042, least=100_000, on_hints=_if_derived),
    Run(REUSE, 0.1, on_hints=_by_promise),
    Run(ADAPTATION, 0.3, of_rest=0.65, on_hints=_by_promise),
    Run(RULES, 0.3, least=500_000),
    Run(FOCUSING, 0.15, of_rest=0.7, least=100_000, on_hints=_if_derived),
    Follow(5),
    Run(ENUMERATION, 1.0, of_rest=0.8, first_steps=3),
    Follow(5),
)

REDUCTION_WORK, REDUCTION_SHARE = 12_500, 0.02
"""A reduction's allowance: this much work, and this share of the whole."""

RESIZED_FACTOR = 3.5
"""The other strategies cope with turns and part-done work, but not with size: on a reduction of
another size they get this many times the allowance."""

ON_REDUCTIONS = (Run(ENUMERATION, 1.0, first_steps=1), REPAIR, SUMMARY, *GENERAL)
