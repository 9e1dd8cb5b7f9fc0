"""The loopback server."""

import gzip
import json
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from mining.browser import BrowserError, serve_page
from tests.support import pages


@pytest.fixture(scope="module")
def store(showcase):
    return showcase.path.with_name("showcase.duckdb")


@pytest.fixture(scope="module")
def url(store):
    with serve_page(db=store) as address:
        yield address


def fetch(url, body=None):
    with build_opener(ProxyHandler({})).open(url, body) as response:
        return response.read()


def test_it_makes_the_parts_that_a_file_holds_and_passes_over_unknown_names(url, showcase):
    in_file = {
        (name, "") if isinstance(name, str) else name: part
        for name, part in pages.parts_of(showcase.path).items()
    }
    names = [*in_file, ("task", "absent"), ("result", "no", "such"), ("comparison", "x", "y"), ()]
    served = json.loads(gzip.decompress(fetch(url, json.dumps(names).encode())))
    assert {tuple(name): part for name, part in served} == in_file


@pytest.mark.parametrize(
    ("path", "body", "code"), [("/", None, 404), ("/x/", b"[]", 404), ("", b"{", 400)]
)
def test_it_answers_only_at_its_own_address_and_refuses_nonsense(url, path, body, code):
    assert urlsplit(url).hostname == "127.0.0.1"
    with pytest.raises(HTTPError) as refusal:
        fetch(urljoin(url, path), body)
    assert refusal.value.code == code


def test_a_port_that_is_taken_is_named(url, store):
    port = urlsplit(url).port
    with pytest.raises(BrowserError, match=f"port {port}"), serve_page(db=store, port=port):
        pass
