"""The solvers that ask a model, one to a file. `reasoner.ensemble` puts them in order."""
