import pytest

from mining.browser import browse
from tests.support import chromium, pages


@pytest.fixture(scope="session")
def rows():
    return pages.showcase()


@pytest.fixture(scope="session")
def showcase(rows, tmp_path_factory):
    """The report on the page of the showcase store."""
    folder = tmp_path_factory.mktemp("showcase")
    return browse(folder / "page.html", db=pages.store_with(folder / "showcase.duckdb", rows))


@pytest.fixture
def page_of(db, tmp_path):
    """Makes the page of a store that holds some rows."""
    out = tmp_path / "page.html"
    return lambda rows, **options: browse(out, db=pages.store_with(db, rows), **options)


# Playwright keeps an event loop running, which must not outlive a module's tests.
@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    if chromium.find_chromium() is None:
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with chromium.chromium() as running:
        yield running


@pytest.fixture
def tab(browser):
    with chromium.tab(browser) as page:
        yield page


@pytest.fixture
def visit(tab, showcase):
    """Opens an address of the showcase page. Only the first in a test loads the file."""

    def visit(address=""):
        tab.goto(f"{showcase.url}#/{address}")
        return chromium.settled(tab)

    return visit
