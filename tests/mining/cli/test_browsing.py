import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import pages
from tests.support.commands import run


@pytest.fixture
def opened(monkeypatch):
    """The addresses handed to the web browser of a Linux machine with a screen."""
    urls = []
    monkeypatch.setattr("webbrowser.open", lambda url: urls.append(url) or True)
    monkeypatch.setenv("DISPLAY", ":0")
    return urls


def test_the_page_is_written_beside_the_store_and_opened(capsys, db, opened):
    pages.store_with(db, ())
    ran = run(capsys, "browse", "--db", db)
    page = db.with_name("store.duckdb.html")
    assert opened == [page.resolve().as_uri()]
    assert f"Opened {opened[0]}" in ran.out
    assert page.read_text("utf-8").startswith("<!doctype html>")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_a_machine_with_no_screen_is_told_where_the_page_is(capsys, db, opened, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    pages.store_with(db, ())
    ran = run(capsys, "browse", "--db", db)
    assert f"Open it in a web browser: {db.resolve().as_uri()}.html" in ran.out
    assert opened == []


def test_out_writes_one_file_and_opens_nothing(capsys, db, tmp_path, opened):
    pages.store_with(db, pages.crowd(tasks=3, per_task=2, clusters=1))
    out = tmp_path / "site" / "index.html"
    report = run(capsys, "browse", "--db", db, "--out", out, "--limit", 1, "--json").json
    assert (report["path"], report["opened"]) == (str(out), False)
    assert (report["tasks"], report["tasks_left_out"], report["tactics"]) == (1, 2, 6)
    assert list(out.parent.iterdir()) == [out]
    assert opened == []


def test_serve_opens_its_address_and_runs_until_interrupted(capsys, db, opened, monkeypatch):
    def fetch_and_interrupt(seconds):
        with build_opener(ProxyHandler({})).open(opened[0]) as response:
            assert b"data-served" in response.read()
        raise KeyboardInterrupt

    monkeypatch.setattr("mining.cli.browsing.sleep", fetch_and_interrupt)
    pages.store_with(db, ())
    ran = run(capsys, "browse", "--db", db, "--serve")
    assert (ran.code, f"Serving {opened[0]}" in ran.out) == (130, True)
    assert run(capsys, "browse", "--db", db, "--serve", "--out", "x.html").code == 2


def test_a_missing_store_is_one_line_that_says_what_to_run(capsys, db):
    ran = run(capsys, "browse", "--db", db)
    assert ran.code == 1
    assert ran.err.count("\n") == 1
    assert "arcmine build" in ran.err
