"""Headless Chromium with no network, for the page's tests and its benchmark."""

import shutil
from contextlib import contextmanager

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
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


def settled(page):
    """Return the page, once it has drawn the view of its address."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector("main:not([aria-busy]) > :is(.sheet, .explorer)")
    return page


def press(page, *keys):
    """Press keys in turn, each once the last has had its effect."""
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def _is_own(request):
    if request.is_navigation_request():
        return request.url.startswith(("file:", "http://127.0.0.1:"))
    return request.url.startswith("data:") or request.url == request.frame.url.partition("#")[0]
