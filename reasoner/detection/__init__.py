"""Which patterns a puzzle shows: proposed pair by pair, run exactly, then intersected."""

from reasoner.detection.record import Detection

__all__ = ["Detection"]
