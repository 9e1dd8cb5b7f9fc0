"""Hill climbing over pattern calls: the detectors' proposals are run, and the best refined."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from dsl.task import Puzzle
from reasoner.analysis import analysis_of
from reasoner.detection.detectors import proposals
from reasoner.detection.differences import Differences, backgrounds
from reasoner.detection.proposal import PatternCall, Proposal
from reasoner.detection.running import CallResult, CallRunner
from reasoner.effort import Budget

ALLOWANCE = 250_000
"""The work that this search usually may take."""
SEEDING = 0.65
"""The part of it that may go into seeds, so that some is always left to refine them."""
WORK_PER_CLIMB = 16_000
"""One start is refined for each such part of the allowance."""
CLIMBS_AFTER_SUCCESS = 2


@dataclass(frozen=True)
class Start:
    """A promising trial and where it came from."""

    trial: CallResult
    proposal: Proposal
    diffs: Differences


def best_calls(
    puzzle: Puzzle, budget: Budget, allowance: int | None = None
) -> tuple[CallResult, ...]:
    """Return the calls that explain something of a puzzle, best first, and charge for them.

    Unless told otherwise, it takes `ALLOWANCE`, or a quarter of a budget that is much larger.
    """
    if budget.exhausted or all(pair.input == pair.output for pair in puzzle.train):
        return ()
    left = budget.allowed - budget.spent
    trials, work = _best_calls(puzzle, min(allowance or max(ALLOWANCE, left // 4), left))
    budget.spend(work)
    return trials


@lru_cache(maxsize=4)
def _best_calls(puzzle: Puzzle, allowance: int) -> tuple[tuple[CallResult, ...], int]:
    budget = Budget(int(allowance * SEEDING))
    runner = CallRunner(puzzle.train, budget)
    starts = sorted(_starts(puzzle, runner), key=lambda start: start.trial.standing)
    budget.allowed = allowance
    successes = 0
    for start in _distinct(starts)[: 4 + allowance // WORK_PER_CLIMB]:
        if successes > CLIMBS_AFTER_SUCCESS or budget.exhausted:
            break
        successes += _climb(start, runner).survived or successes > 0
    useful = (t for t in runner.trials.values() if any(mark.fixed for mark in t.marks))
    return tuple(sorted(useful, key=lambda trial: trial.standing)), budget.spent


def _starts(puzzle: Puzzle, runner: CallRunner) -> Iterator[Start]:
    """Yield the best seed of each proposal that explains anything."""
    grounds = backgrounds(analysis_of(puzzle))
    all_diffs = [Differences(puzzle, background, runner.budget) for background in grounds]
    for diffs, proposal in proposals(all_diffs):
        trials = []
        for call in proposal.calls(diffs.background):
            if runner.budget.exhausted:
                break
            if (trial := runner.run(call, proposal.evidence)) and trial.merit > 0:
                trials.append(trial)
        if trials:
            yield Start(min(trials, key=lambda trial: trial.standing), proposal, diffs)
        if runner.budget.exhausted:
            return


def _distinct(starts: list[Start]) -> list[Start]:
    """Return the starts, each pattern's best first, less those that repeat another's results."""
    unique: dict[object, Start] = {}
    for start in starts:
        unique.setdefault((start.trial.call.pattern, start.trial.marks), start)
    rivals: dict[str, int] = {}
    ranked: list[tuple[float, int, Start]] = []
    for start in unique.values():
        rivals[start.trial.call.pattern] = rank = rivals.get(start.trial.call.pattern, -1) + 1
        ranked.append((-start.trial.merit / (1 + rank / 2), len(ranked), start))
    return [start for *_, start in sorted(ranked)]


def _climb(start: Start, runner: CallRunner) -> CallResult:
    """Return the best trial that changing one argument at a time leads to.

    The last round also runs the survivor's neighbors, which are the rival readings of the pairs.
    """
    best, moves = start.trial, list(_moves(start))
    position = unimproved = 0
    while unimproved < len(moves) and not runner.budget.exhausted:
        trial = runner.run(best.call.but(moves[position]), best.evidence, best)
        position, unimproved = (position + 1) % len(moves), unimproved + 1
        if trial and trial.standing < best.standing:
            best, unimproved = trial, 0
    return best


def _moves(start: Start) -> Iterator[Mapping[str, object]]:
    proposal, plain = start.proposal, PatternCall(start.trial.call.pattern)
    for name, values in proposal.refinements.items():
        yield from ({name: value} for value in values)
    yield from ({name: plain.value(name)} for name in (*proposal.seeds, *proposal.refinements))
    yield from (pick.arguments for pick in start.diffs.alternatives(proposal.pick))
