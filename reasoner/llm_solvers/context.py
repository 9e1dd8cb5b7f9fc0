"""The context of a solver's prompt: the puzzle, its pattern hints and its retrieved hints."""

from dataclasses import dataclass, field

from dsl.programs import AnyProgram
from dsl.task import Puzzle
from reasoner.hints import Hints
from reasoner.llm_solvers.chunks import offered_chunks
from reasoner.prompts import render


@dataclass(frozen=True)
class PatternHint:
    """A pattern that recurs in the puzzle's own pairs."""

    pattern: str
    summary: str
    calls: tuple[str, ...]
    """The parameters found for it, as calls, each with how well it did."""
    evidence: str


@dataclass(frozen=True)
class PromptContext:
    """A puzzle and the hints to show with it."""

    puzzle: Puzzle
    hints: Hints = field(default_factory=Hints)
    patterns: tuple[PatternHint, ...] = ()
    partial: AnyProgram | None = None
    """The program that came closest in the search."""
    test_scenes: tuple[str, ...] = ()

    @property
    def advice(self) -> str:
        """Both kinds of hint, for a prompt. Empty if there are none."""
        own = render("pattern_hints", context=self)
        return "\n\n".join(filter(None, (own, hints_text(self.hints))))


def hints_text(hints: Hints) -> str:
    """Return retrieved hints as a model reads them. The ids of their tasks are left out."""
    chunks = list(offered_chunks(hints).values())
    return render("retrieved_hints", hints=hints.items, tactics=hints.tactics, chunks=chunks)
