"""The model solvers in order, and the switches that turn each on and off."""

from reasoner.ensemble.pipeline import Findings, Pipeline, ask_for_program, ask_models
from reasoner.ensemble.recipe import ABLATIONS, RECIPES, Recipe, recipe_named
from reasoner.llm_solvers.attribution import author
from reasoner.llm_solvers.prompter import Rejection

__all__ = [
    "ABLATIONS",
    "RECIPES",
    "Findings",
    "Pipeline",
    "Recipe",
    "Rejection",
    "ask_for_program",
    "ask_models",
    "author",
    "recipe_named",
]
