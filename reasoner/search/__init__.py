"""The key-free search: strategies under one budget, their programs verified and ranked."""

from reasoner.search.entry import VERSION, SearchResult, search
from reasoner.search.ranking import TRUSTED

__all__ = ["TRUSTED", "VERSION", "SearchResult", "search"]
