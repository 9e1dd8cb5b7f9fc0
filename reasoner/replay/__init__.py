"""Refitting and recombining the programs of similar tasks. See `docs/replay.md`."""

from reasoner.replay.entry import replay
from reasoner.replay.record import SOLVER, Replayed

__all__ = ["SOLVER", "Replayed", "replay"]
