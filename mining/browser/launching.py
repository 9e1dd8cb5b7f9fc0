"""Where the page goes when no file is named, and showing it to the user."""

import os
import sys
import webbrowser
from pathlib import Path

from mining.common.fingerprints import fingerprint
from reasoner.files import cache_dir


def default_path(store: Path) -> Path:
    """Return `<store>.html`, or a file in the cache if the store's folder is read-only."""
    # Beside the store, because a confined browser (a snap, say) may not read the cache.
    if os.access(store.parent, os.W_OK):
        return store.with_name(f"{store.name}.html")
    return cache_dir() / "pages" / f"{fingerprint(str(store.resolve()))}.html"


def launch(url: str) -> bool:
    """Open a page in the user's web browser, and return whether there was one."""
    # With no screen, `webbrowser` would give the terminal to a text browser, which runs no scripts.
    screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return (screen or sys.platform in ("darwin", "win32")) and webbrowser.open(url)
