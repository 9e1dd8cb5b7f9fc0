"""Reading solver files in arc-dsl, arc-dsl-llm or ordinary Python. They are parsed, never run."""

from dsl.dialects.names import Dialect
from dsl.dialects.readings import programs_in
from dsl.dialects.solvers import Solver, SolverFile, UnreadableSolver, read_solvers

__all__ = ["Dialect", "Solver", "SolverFile", "UnreadableSolver", "programs_in", "read_solvers"]
