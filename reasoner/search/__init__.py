"""The key-free search: strategies under one budget, their programs verified and ranked."""

from reasoner.search.entry import VERSION, SearchResult, search

__all__ = ["VERSION", "SearchResult", "search"]
