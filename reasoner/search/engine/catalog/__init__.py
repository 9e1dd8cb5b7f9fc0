"""The engine's operators: one line each, giving its DSL call, its kernel and its cost."""

from reasoner.search.engine.catalog.table import Family, catalog

__all__ = ["Family", "catalog"]
