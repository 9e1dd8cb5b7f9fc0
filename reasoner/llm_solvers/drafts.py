"""Drafts: the programs that a model wrote, what came of running them, and their rank."""

import ast
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from dsl.programs import ENTRY, ProgramError
from dsl.programs.syntax import parse_python
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.checking import Check, PairResult, check_code, rank_key
from reasoner.llm_solvers.chunks import with_chunks
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.evidence import doubts, evasions, lookup_sign
from reasoner.search import TRUSTED
from reasoner.solution import Candidate

AGREED, PLAUSIBLE, DOUBTED, EVASIVE = 0.98, TRUSTED, 0.5, 0.05
"""The confidence of a verified program, by the evidence for it. These rank; none is calibrated."""

Outputs = tuple[Grid | None, ...]


@dataclass(frozen=True)
class Draft:
    """A program's text, and what came of running it."""

    source: str
    solver: str
    hints: tuple[str, ...] = ()
    sample: int = 0
    """Drafts with different numbers were written apart, so their agreement is evidence."""
    check: Check | None = None
    refusal: str = ""
    """Why it could not be run, or is no solution even though it reproduces the pairs."""
    doubts: tuple[str, ...] = ()
    evasions: tuple[str, ...] = ()

    @classmethod
    def run(cls, source: str, solver: str, context: PromptContext, sample: int) -> Self:
        """Return the draft of a model's code, which may call the chunks in its hints."""
        draft = cls(source, solver, context.hints.sources, sample)
        try:
            draft = replace(draft, source=with_chunks(source, context.hints))
            return draft.judged(check_code(draft.source, context.puzzle), context.puzzle)
        except ProgramError as error:
            return replace(draft, refusal=str(error))

    def judged(self, check: Check, puzzle: Puzzle) -> Self:
        """Return the draft with its results, and all that speaks against them."""
        if not check.ok:
            return replace(self, check=check)
        if sign := lookup_sign(check, puzzle):
            return replace(self, check=check, refusal=f"it seems to look up its answers: {sign}")
        against = tuple(doubts(check, puzzle)), tuple(evasions(check, puzzle))
        return replace(self, check=check, doubts=against[0], evasions=against[1])

    @property
    def verified(self) -> bool:
        """Whether it computes every training output."""
        return self.check is not None and self.check.ok and not self.refusal

    @property
    def pairs(self) -> tuple[PairResult, ...]:
        """Its result on each training pair. There are none if it was refused."""
        return self.check.pairs if self.check and not self.refusal else ()

    @property
    def outputs(self) -> Outputs:
        """Its output for each test input. There are none if it could not be run."""
        return self.check.outputs if self.check else ()

    @property
    def test_faults(self) -> list[str]:
        """Each test input on which it fails or evades, with the cause."""
        tests = enumerate(self.check.tests if self.check else (), 1)
        errors = (f"it fails on test input {n}: {one.error}" for n, one in tests if one.error)
        return [*errors, *self.evasions]

    @property
    def fault(self) -> str:
        """The first thing wrong with it. Empty if nothing is."""
        wrong = (f"pair {n}: {one.fault}" for n, one in enumerate(self.pairs, 1) if not one.exact)
        return self.refusal or next(wrong, "") or next(iter(self.test_faults), "")

    @property
    def rule(self) -> str:
        """The rule as its author stated it, in the entry's docstring. Empty if there is none."""
        with suppress(ProgramError):
            for node in parse_python(self.source).body:
                if isinstance(node, ast.FunctionDef) and node.name == ENTRY:
                    return " ".join((ast.get_docstring(node) or "").split())
        return ""


def confidence(draft: Draft, drafts: Sequence[Draft], searched: Collection[Outputs]) -> float:
    """Return how far a verified draft is to be believed, given the search's verified outputs."""
    if draft.evasions:
        return EVASIVE
    others = (one.outputs for one in drafts if one.verified and one.sample != draft.sample)
    if draft.outputs in (*searched, *others):
        return AGREED
    return DOUBTED if draft.doubts else PLAUSIBLE


def closest(drafts: Sequence[Draft]) -> Draft | None:
    """Return the draft that answers a test input and gets most right, the latest of equals."""
    answering = [draft for draft in reversed(drafts) if any(draft.outputs)]
    return max(answering, key=lambda draft: rank_key(draft.pairs), default=None)


def candidates_of(drafts: Sequence[Draft], searched: Collection[Outputs] = ()) -> list[Candidate]:
    """Return the verified drafts, best first, and then the closest other one of each sample."""

    def candidate(draft: Draft) -> Candidate:
        belief = confidence(draft, drafts, searched) if draft.verified else 0.0
        program = draft.check.program if draft.check else None
        return Candidate(draft.solver, draft.outputs, program, draft.verified, draft.hints, belief)

    # Where two samples agree, the later one is what settled the puzzle.
    latest_first = sorted(drafts, key=lambda draft: -draft.sample)
    verified = [candidate(draft) for draft in latest_first if draft.verified]
    verified.sort(key=lambda one: (None in one.outputs, -one.confidence))
    unsolved = {one.sample for one in drafts} - {one.sample for one in drafts if one.verified}
    misses = (closest([one for one in drafts if one.sample == n]) for n in sorted(unsolved))
    ranked = sorted(filter(None, misses), key=lambda draft: rank_key(draft.pairs), reverse=True)
    return [*verified, *map(candidate, ranked)]
