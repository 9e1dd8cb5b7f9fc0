"""Solving a corpus, scoring the answers, and comparing ways of solving."""
