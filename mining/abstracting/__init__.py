"""Abstractions: functions that several tasks' programs spell out, found by anti-unification."""

from mining.abstracting.catalog import abstractions
from mining.abstracting.updating import update_abstractions

__all__ = ["abstractions", "update_abstractions"]
