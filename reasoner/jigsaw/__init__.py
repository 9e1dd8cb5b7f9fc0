"""The jigsaw solver: puts back what a grid's own symmetry says is missing."""

from reasoner.jigsaw.solver import TRIGGER, jigsaw_programs, symmetry_score

__all__ = ["TRIGGER", "jigsaw_programs", "symmetry_score"]
