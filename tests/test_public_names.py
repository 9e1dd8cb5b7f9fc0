"""What `dsl` and `reasoner` promise. A name may be added here, and never taken away."""

import pkgutil

import dsl
import reasoner
from dsl.constants import CONSTANTS
from dsl.vocabulary import functions

REASONER = """
    Attempt AwaitingReplies Candidate Chunk Detection Effort Findings Hint Hints Limits Models
    Recipe RunStopped Sandbox SearchResult Tactic ask_models choose_attempts detect search
    Abstraction
"""
DSL_BESIDES_THE_REFERENCE = """
    ArcmineError Color Grid Indices Location Object Objects Pair Patch Program ProgramError Puzzle
    PythonProgram Scene SceneObject Task Trace Vector View scene_of
"""


def exported(package):
    return {name: getattr(package, name) for name in package.__all__}


def test_reasoner_exports_these_names():
    assert exported(reasoner).keys() == set(REASONER.split())


def test_dsl_exports_the_reference_and_these_names():
    assert exported(dsl).keys() == {*DSL_BESIDES_THE_REFERENCE.split(), *CONSTANTS, *functions()}


def test_no_module_of_dsl_hides_a_name_that_it_exports():
    assert not {module.name for module in pkgutil.iter_modules(dsl.__path__)} & set(dsl.__all__)
