"""A store as one web page. `docs/browser.md` is its guide."""

from mining.browser.browsing import BrowseReport, browse
from mining.browser.errors import BrowserError
from mining.browser.serving import serve_page

__all__ = ["BrowseReport", "BrowserError", "browse", "serve_page"]
