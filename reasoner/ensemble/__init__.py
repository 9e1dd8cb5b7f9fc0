"""The model solvers in order, and the switches that turn each on and off."""

from reasoner.ensemble.pipeline import Findings, ask_for_program, ask_models
from reasoner.ensemble.recipe import ABLATIONS, Recipe
from reasoner.llm_solvers.attribution import author
from reasoner.llm_solvers.prompter import Rejection

__all__ = [
    "ABLATIONS",
    "Findings",
    "Recipe",
    "Rejection",
    "ask_for_program",
    "ask_models",
    "author",
]
