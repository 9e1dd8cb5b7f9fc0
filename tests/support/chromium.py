"""Headless Chromium with no network, for the page's tests and its benchmark."""

import shutil
from contextlib import contextmanager

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


def find_chromium():
    """Return the path of a Chromium on PATH, or `None`."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return next(filter(None, found), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, **options):
    """Yield a page that is offline, and fail if it logs an error or asks for anything outside."""
    options = {"viewport": {"width": 1440, "height": 900}, "offline": True} | options
    faults = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: _is_own(request) or faults.append(request.url))
        try:
            yield page
        finally:
            assert not faults, faults


def _is_own(request):
    is_the_page = request.is_navigation_request() and request.url.startswith("file:")
    return is_the_page or request.url.startswith("data:")
