"""Ranking the search's untrusted programs among a model's grids, by the evidence for each."""

from collections.abc import Sequence

from reasoner.solution import Candidate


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
