"""Ranking the answers of the search and of every model solver, by the evidence for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from dsl.extensions.selection import box_area
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.checking import PairResult
from reasoner.llm_solvers.drafts import DOUBTED, Draft, candidates_of
from reasoner.search import TRUSTED, SearchResult
from reasoner.solution import Candidate

NEAR_COPY = 0.1
"""A near copy differs from an answer in at most this share of the cells that the answer drew."""


@dataclass
class Answers:
    """What the solvers have offered for one puzzle."""

    found: SearchResult
    drafts: list[Draft] = field(default_factory=list)
    grids: list[list[Candidate]] = field(default_factory=list)
    """The answers of each solver that draws grids."""
    chosen: list[Candidate] = field(default_factory=list)
    """The selector's picks."""

    @property
    def trusted(self) -> list[Candidate]:
        """The search's best program if it is trusted, and the drafts that are not in doubt."""
        searched = self.found.candidates[:1] if self.found.trusted else ()
        written = (one for one in self._programs if one.confidence >= TRUSTED)
        return [one for one in (*searched, *written) if one.verified]

    @property
    def settled(self) -> bool:
        """Whether every test input has an answer from a trusted program."""
        answers = [one.outputs for one in self.trusted]
        return bool(answers) and all(map(any, zip(*answers, strict=True)))

    @property
    def options(self) -> list[Candidate]:
        """What the selector chooses from."""
        return [*merged(self._untrusted, self._drawn), *self._near_misses[:1]]

    def ranked(self, puzzle: Puzzle, *, varied: bool) -> tuple[Candidate, ...]:
        """Return trusted programs, other verified ones among the model's grids, then near misses.

        If `varied`, unverified near copies of the best answer go after the model's other answers.
        """
        trusted, untrusted = self.trusted, merged(self._untrusted, (*self.chosen, *self._drawn))
        ranked = [*trusted, *untrusted, *self._near_misses]
        if len({one.outputs for one in trusted if all(one.outputs)}) > 1:
            # Two readings fit the pairs. Both are submitted, and neither can be relied on.
            ranked[: len(trusted)] = (replace(one, confidence=DOUBTED) for one in trusted)
        if varied:
            ranked = sorted(ranked, key=lambda one: _is_near_copy(one, ranked, puzzle))
        return tuple(dict.fromkeys((*ranked, *self.found.candidates)))

    @property
    def _searched(self) -> list[Candidate]:
        return [one for one in self.found.candidates if one.verified]

    @property
    def _programs(self) -> list[Candidate]:
        return candidates_of(self.drafts, [one.outputs for one in self._searched])

    @property
    def _untrusted(self) -> list[Candidate]:
        doubted = (one for one in self._programs if one.verified and one.confidence < TRUSTED)
        return [*self._searched, *doubted]

    @property
    def _near_misses(self) -> list[Candidate]:
        return [one for one in self._programs if not one.verified]

    @property
    def _drawn(self) -> list[Candidate]:
        return [*filter(None, chain.from_iterable(zip_longest(*self.grids)))]


def merged(programs: Sequence[Candidate], grids: Sequence[Candidate]) -> list[Candidate]:
    """Return both lists as one, best first.

    A program whose outputs a model drew too has two independent solvers behind it, and leads.
    Any other goes before the first grid that has no more confidence than it has.
    """
    drawn = {grid.outputs for grid in grids if not grid.verified}
    ranked = [program for program in programs if program.outputs in drawn]
    waiting = sorted(programs, key=lambda program: -program.confidence)
    for grid in grids:
        ranked += [*(one for one in waiting if one.confidence >= grid.confidence), grid]
    return list(dict.fromkeys((*ranked, *waiting)))


def _is_near_copy(candidate: Candidate, ranked: Sequence[Candidate], puzzle: Puzzle) -> bool:
    """Return whether an unverified answer is the best one again, with a slip or two."""
    verdicts = []
    for index, (given, grid) in enumerate(zip(puzzle.test_inputs, candidate.outputs, strict=True)):
        leader = next((one for one in ranked if one.outputs[index]), candidate)
        if grid and (best := leader.outputs[index]):
            near = _distance(grid, best) <= NEAR_COPY * _distance(given, best)
            verdicts.append(near and leader is not candidate)
    return not candidate.verified and all(verdicts)


def _distance(grid: Grid, target: Grid) -> int:
    """Return how many cells of `target` the grid gets wrong: all, if its size differs."""
    result = PairResult(Pair(grid, target), grid)
    return len(result.wrong_cells) if result.has_right_shape else box_area(target)
