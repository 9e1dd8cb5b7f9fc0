"""Views: simpler puzzles whose solutions carry over to the real one."""

from reasoner.search.views.normal import aligned_views, shrunk_views
from reasoner.search.views.pieces import piece_views
from reasoner.search.views.view import View

__all__ = ["View", "aligned_views", "piece_views", "shrunk_views"]
