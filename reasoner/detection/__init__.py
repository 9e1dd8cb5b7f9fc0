"""Pattern detection: calls are proposed from a puzzle's differences, run, and then compared."""

from reasoner.detection.consensus import detect, recurring_patterns
from reasoner.detection.record import Detection

__all__ = ["Detection", "detect", "recurring_patterns"]
