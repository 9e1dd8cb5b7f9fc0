"""`rules`: a new program is tried on its parent's inputs, and those pairs guide the new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import TypeAlias

import numpy as np

from dsl import ir
from dsl.geometry.components import background_of
from dsl.programs import ProgramError
from dsl.programs.palette import Palette
from dsl.task import Pair, keeps_shape
from mining.common.fingerprints import fingerprint
from mining.generating import recombining
from mining.generating.drafts import Cause, Draft, Earlier, Limits, Rejected, difficulty_of
from mining.generating.inputs import sampler_for
from mining.generating.novelty import rule_mark
from mining.generating.parents import Parent
from mining.generating.quality import (
    Tolerance,
    named_colors,
    program_of,
    shows_every_part,
    with_test_last,
)
from mining.generating.recombining import Donor, donor_of
from mining.generating.running import MeteredRunner, body_of, reproduces
from mining.generating.sampling.examples import CLEAR, Cells, count_parts
from mining.generating.symmetries import (
    HALF_TURNED,
    SAME_COLORS,
    UPRIGHT,
    Orientation,
    color_names,
    renamed,
    transformed_pair,
)
from mining.retrieval.marks import mark_of

LONGEST = 10
"""A new program may have this many calls, or as many as its parent's, unless more are asked for."""
SHORT, SHORT_AFTER_RESIZING = 5, 2
"""The most calls in a program that is run after another. A resized stage is harder to picture."""
WORK = 40_000
DISGUISES = ((HALF_TURNED, SAME_COLORS), (UPRIGHT, (0, *range(9, 0, -1))))
CHANGES = 20
"""A rule may change this many separate areas of a grid, or as many as its parent does."""
CLUTTER = 2.5
"""How many times as many parts as the parent's grids an output may have."""


_Disguise: TypeAlias = tuple[Orientation, Palette]


@dataclass(frozen=True)
class _Proposal:
    body: ir.Body
    donor: Parent | None = None
    donor_body: ir.Body = ()
    """The donor's program in the host's colors, which the new one must not merely repeat."""


@dataclass(frozen=True)
class RuleMaker:
    """Makes tasks with new rules. Any parent may give a part to another's program."""

    parents: Sequence[Parent]
    abstractions: Mapping[str, Sequence[Parent]]
    """The source of each abstraction, with the parents that use it."""

    def __call__(self, parent: Parent, rng: Random, limits: Limits, earlier: Earlier) -> Draft:
        if not (host := donor_of(parent)):
            raise Rejected(Cause.NOTHING_FITS)
        proposal = self._propose(host, rng)
        difficulty = difficulty_of(source := ir.source_of(proposal.body))
        limits.require_difficulty(difficulty)
        longest = max(LONGEST, difficulty_of(parent.source), limits.hardest or limits.easiest + 5)
        if difficulty > longest:
            raise Rejected(Cause.TOO_LONG)
        trial = _tried(proposal.body, parent, limits)
        behavior = fingerprint(*(mark_of(pair.input, pair.output).pair for pair in trial))
        if rule_mark(behavior) in earlier.marks:
            raise Rejected(Cause.OLD_RULE)
        _require_new_and_legible(proposal, parent, trial)
        try:  # From here on it is the printed program that runs.
            body = body_of(ir.program_of(proposal.body))
        except ProgramError:
            body = None
        if not body:
            raise Rejected(Cause.PROGRAM_FAILS)
        drawn = sampler_for(body, trial, limits).pairs(rng, earlier)
        pairs = with_test_last(body, list(drawn), difficulty)
        parents = tuple(dict.fromkeys((parent, proposal.donor or parent)))
        return Draft(
            pairs, source, difficulty, parents, behavior=behavior, samplers=tuple(drawn.values())
        )

    def _propose(self, host: Donor, rng: Random) -> _Proposal:
        body = program_of(host.parent)[0] or ()
        # A long program with one part changed looks like its parent with a bug.
        mutate = 3 if difficulty_of(host.parent.source) <= LONGEST else 0
        (way,) = rng.choices(("mutate", "chain", "cross", "abstract"), (mutate, 1.5, 4, 3))
        if way == "mutate":
            return _Proposal(recombining.mutated(host, body, rng))
        if way == "abstract" and self.abstractions:
            source, users = rng.choice(list(self.abstractions.items()))
            return _Proposal(recombining.with_abstraction(host, source, rng), rng.choice(users))
        longest = SHORT if keeps_shape(host.parent.task.puzzle) else SHORT_AFTER_RESIZING
        if not (
            donor := donor_of(rng.choice(self._short[longest] if way == "chain" else self.parents))
        ):
            raise Rejected(Cause.NOTHING_FITS)
        colors = donor.bound_to(host.background, host.made if way == "chain" else host.given, rng)
        own = renamed(program_of(donor.parent)[0] or (), colors)
        if way == "chain":
            made = recombining.chained(body, own)
        elif rng.random() < 0.5:
            made = recombining.crossed(host, donor, ({}, colors), rng)
        else:
            made = recombining.crossed(donor, host, (colors, {}), rng)
        return _Proposal(made, donor.parent, own)

    @cached_property
    def _short(self) -> Mapping[int, Sequence[Parent]]:
        return {
            most: [one for one in self.parents if difficulty_of(one.source) <= most] or self.parents
            for most in (SHORT, SHORT_AFTER_RESIZING)
        }


def _tried(body: ir.Body, parent: Parent, limits: Limits) -> tuple[Pair, ...]:
    """Return a program's pairs on its parent's inputs, if none is dull."""
    pairs: list[Pair] = []
    try:
        runner = MeteredRunner(body)
    except ProgramError:
        raise Rejected(Cause.PROGRAM_FAILS) from None
    for example in parent.task.pairs:
        if not (run := runner(example.input, WORK)):
            raise Rejected(Cause.PROGRAM_FAILS)
        if cause := Tolerance().fault(run.pair, pairs, limits):
            raise Rejected(cause)
        pairs.append(run.pair)
    return tuple(pairs)


def _require_new_and_legible(proposal: _Proposal, parent: Parent, new: Sequence[Pair]) -> None:
    old = parent.task.pairs
    if 2 * len(set(old) & set(new)) >= len(new):
        raise Rejected(Cause.OLD_RULE)
    if proposal.donor_body and reproduces(MeteredRunner(proposal.donor_body), new, WORK):
        raise Rejected(Cause.OLD_RULE)
    resized = {np.shape(pair.input) != np.shape(pair.output) for pair in new}
    if len(resized) > 1 or not all(map(_is_legible, new, old)):
        raise Rejected(Cause.ILLEGIBLE)
    added = set(named_colors(proposal.body)) - set(named_colors(program_of(parent)[0] or ()))
    if not all(_has_one_role(color, new) for color in added):
        raise Rejected(Cause.ILLEGIBLE)
    if not all(_holds_in(disguise, proposal.body, new) for disguise in _disguises_of(parent)):
        raise Rejected(Cause.ILLEGIBLE)
    if not shows_every_part(proposal.body, new):
        raise Rejected(Cause.IDLE_STEP)


def _is_legible(pair: Pair, old: Pair) -> bool:
    """Return whether an output shows something, and is not cluttered or mostly painted over."""
    given, made, usual = (np.array(one, np.int8) for one in (pair.input, pair.output, old.output))
    if not np.ptp(made) and (np.ptp(usual) or made.size > 2 * usual.size):
        return False
    if given.shape == made.shape:
        share, parts = _change(given, made)
        usual_share, usual_parts = _change(given, usual) if given.shape == usual.shape else (0, 0)
        if share > max(0.5, 1.2 * usual_share) or parts > max(CHANGES, usual_parts):
            return False
    scale = max(1, made.size / max(given.size, usual.size))
    return count_parts(made) <= CLUTTER * scale * max(count_parts(given), count_parts(usual))


def _change(given: Cells, made: Cells) -> tuple[float, int]:
    """Return the share of the cells that change, and how many areas of one color they form."""
    return float((given != made).mean()), count_parts(np.where(given != made, made, CLEAR))


def _has_one_role(color: int, pairs: Sequence[Pair]) -> bool:
    """Return whether a color is the background of every input, a figure in each, or in none."""
    grids = [pair.input for pair in pairs]
    return len({(color == background_of(g), any(color in row for row in g)) for g in grids}) == 1


def _holds_in(disguise: _Disguise, body: ir.Body, pairs: Sequence[Pair]) -> bool:
    """Return whether a rule holds in a disguise, once its names follow suit.

    It does not if it picks among equals by reading order or by color number, which no one could
    tell from the grids.
    """
    turn, palette = disguise
    runner = MeteredRunner(renamed(body, {**turn.names, **color_names(palette)}))
    return reproduces(runner, (transformed_pair(pair, turn, palette) for pair in pairs), WORK)


@lru_cache(maxsize=4096)
def _disguises_of(parent: Parent) -> list[_Disguise]:
    body = program_of(parent)[0] or ()
    return [one for one in DISGUISES if _holds_in(one, body, parent.task.pairs)]
