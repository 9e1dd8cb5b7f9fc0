"""The strategies that propose programs. `reasoner.search.schedule` says when each one runs."""
