"""A store as one web page. `docs/browser.md` is its guide."""

from mining.browser.browsing import BrowseReport, browse
from mining.browser.errors import BrowserError

__all__ = ["BrowseReport", "BrowserError", "browse"]
