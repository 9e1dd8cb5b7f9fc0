"""Views: simpler puzzles whose solutions carry over to the real one."""

from reasoner.search.views.normal import aligned_views, shrunk_views
from reasoner.search.views.pieces import piece_views
from reasoner.search.views.view import View, keeps_size

__all__ = ["View", "aligned_views", "keeps_size", "piece_views", "shrunk_views"]
