"""Reductions: simpler puzzles whose solutions carry over to the real one."""

from reasoner.search.reductions.normalizing import aligned, folded
from reasoner.search.reductions.pieces import by_piece
from reasoner.search.reductions.reduction import Reduction

__all__ = ["Reduction", "aligned", "by_piece", "folded"]
