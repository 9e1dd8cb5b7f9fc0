"""Digests that tell whether stored work is still up to date."""

import hashlib

from dsl.task import Puzzle


def fingerprint(*parts: object) -> str:
    """Return a short digest of values whose `repr` is the same in every process (so, no sets)."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def puzzle_fingerprint(puzzle: Puzzle) -> str:
    """Return the digest of what a solver sees, which is its task's less the test outputs."""
    return puzzle.fingerprint
