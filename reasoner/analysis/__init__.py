"""The analysis of a puzzle: what the strategies and retrieval all need to know, computed once."""

from reasoner.analysis.puzzle import Analysis, analysis_of
from reasoner.analysis.sampling import sampled

__all__ = ["Analysis", "analysis_of", "sampled"]
