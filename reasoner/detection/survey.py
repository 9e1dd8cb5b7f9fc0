"""Stages 2 and 3 of the reasoner: propose calls, run them on every pair, and improve the best."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from dsl.task import Puzzle
from reasoner.detection.detectors import proposals
from reasoner.detection.proposal import Call, Proposal
from reasoner.detection.study import Study, backgrounds
from reasoner.detection.trials import Bench, Trial
from reasoner.effort import Budget

ALLOWANCE = 250_000
"""The work that a survey usually may take."""
SEEDING = 0.65
"""The part of it that may go into seeds, so that some is always left to refine them."""
WORK_PER_CLIMB = 16_000
"""One lead is refined for each such part of the allowance."""
CLIMBS_AFTER_SUCCESS = 2


@dataclass(frozen=True)
class Lead:
    """A promising trial and where it came from."""

    trial: Trial
    proposal: Proposal
    study: Study


def survey(puzzle: Puzzle, budget: Budget, allowance: int | None = None) -> tuple[Trial, ...]:
    """Return the calls that explain something of a puzzle, best first, and charge for them.

    Unless told otherwise, it takes `ALLOWANCE`, or a quarter of a budget that is much larger.
    """
    if budget.exhausted or all(pair.input == pair.output for pair in puzzle.train):
        return ()
    left = budget.allowed - budget.spent
    trials, work = _survey(puzzle, min(allowance or max(ALLOWANCE, left // 4), left))
    budget.spend(work)
    return trials


@lru_cache(maxsize=4)
def _survey(puzzle: Puzzle, allowance: int) -> tuple[tuple[Trial, ...], int]:
    budget = Budget(int(allowance * SEEDING))
    bench = Bench(puzzle.train, budget)
    leads = sorted(_leads(puzzle, bench), key=lambda lead: lead.trial.standing)
    budget.allowed = allowance
    successes = 0
    for lead in _distinct(leads)[: 4 + allowance // WORK_PER_CLIMB]:
        if successes > CLIMBS_AFTER_SUCCESS or budget.exhausted:
            break
        successes += _climb(lead, bench).survived or successes > 0
    useful = (t for t in bench.trials.values() if any(mark.fixed for mark in t.marks))
    return tuple(sorted(useful, key=lambda trial: trial.standing)), budget.spent


def _leads(puzzle: Puzzle, bench: Bench) -> Iterator[Lead]:
    """Yield the best seed of each proposal that explains anything."""
    studies = [Study(puzzle, background, bench.budget) for background in backgrounds(puzzle)]
    for study, proposal in proposals(studies):
        trials = []
        for call in proposal.calls(study.background):
            if bench.budget.exhausted:
                break
            if (trial := bench.run(call, proposal.evidence)) and trial.merit > 0:
                trials.append(trial)
        if trials:
            yield Lead(min(trials, key=lambda trial: trial.standing), proposal, study)
        if bench.budget.exhausted:
            return


def _distinct(leads: list[Lead]) -> list[Lead]:
    """Return the leads with each pattern's best first, less those that repeat another's results."""
    unique: dict[object, Lead] = {}
    for lead in leads:
        unique.setdefault((lead.trial.call.pattern, lead.trial.marks), lead)
    rivals: dict[str, int] = {}
    ranked: list[tuple[float, int, Lead]] = []
    for lead in unique.values():
        rivals[lead.trial.call.pattern] = rank = rivals.get(lead.trial.call.pattern, -1) + 1
        ranked.append((-lead.trial.merit / (1 + rank / 2), len(ranked), lead))
    return [lead for *_, lead in sorted(ranked)]


def _climb(lead: Lead, bench: Bench) -> Trial:
    """Return the best trial that changing one argument at a time leads to.

    The last round also runs the survivor's neighbors, which are the rival readings of the pairs.
    """
    best, moves = lead.trial, list(_moves(lead))
    position = unimproved = 0
    while unimproved < len(moves) and not bench.budget.exhausted:
        trial = bench.run(best.call.but(moves[position]), best.evidence, best)
        position, unimproved = (position + 1) % len(moves), unimproved + 1
        if trial and trial.standing < best.standing:
            best, unimproved = trial, 0
    return best


def _moves(lead: Lead) -> Iterator[Mapping[str, object]]:
    proposal, plain = lead.proposal, Call(lead.trial.call.pattern)
    for name, values in proposal.refinements.items():
        yield from ({name: value} for value in values)
    yield from ({name: plain.value(name)} for name in (*proposal.seeds, *proposal.refinements))
    yield from (pick.arguments for pick in lead.study.alternatives(proposal.pick))
