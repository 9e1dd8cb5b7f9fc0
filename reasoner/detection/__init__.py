"""Which patterns a puzzle shows: proposed from its differences, run exactly, then intersected."""

from reasoner.detection.chains import pattern_programs
from reasoner.detection.consensus import detect, recurring_patterns
from reasoner.detection.record import Detection

__all__ = ["Detection", "detect", "pattern_programs", "recurring_patterns"]
