"""Compiled twins of DSL functions. The operator tables say which call each one computes."""
