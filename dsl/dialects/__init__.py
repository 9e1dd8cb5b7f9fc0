"""Reading solver files written for arc-dsl or arc-dsl-llm. They are parsed, never imported."""

from dsl.dialects.names import Dialect
from dsl.dialects.solvers import Solver, SolverFile, UnreadableSolver, read_solvers

__all__ = ["Dialect", "Solver", "SolverFile", "UnreadableSolver", "read_solvers"]
