"""The page from a loopback server, which makes each part of the data when it is asked for."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic import TypeAdapter

from dsl.errors import ArcmineError
from mining.browser.contents import Contents, Name
from mining.browser.errors import BrowserError
from mining.browser.page import packed, page
from mining.common.defaults import DEFAULT_DB, DEFAULT_PAGE_TASKS
from mining.store import Store, StoreLike, open_store

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 2**20

_NAMES = TypeAdapter(list[Name])

log = logging.getLogger(__name__)


@contextmanager
def serve_page(*, db: StoreLike = DEFAULT_DB, port: int = 0) -> Iterator[str]:
    """Serve the store's page to this machine alone, with every task in full. Yield its address.

    With no `port`, any free one is taken. Reloading the page shows what the store has gained.
    """
    store = open_store(db)
    try:
        server = _Server(store, port)
    except (OSError, OverflowError) as error:
        raise BrowserError(f"cannot serve on port {port}: {error}") from None
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}{server.path}"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    def __init__(self, store: Store, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.path = f"/{secrets.token_urlsafe(12)}/"
        """Neither another user of the machine nor a web site can guess it."""
        self.contents = Contents(store, DEFAULT_PAGE_TASKS)


class _Handler(BaseHTTPRequestHandler):
    """A GET is for the page, and a POST for the parts that its body names."""

    server: _Server

    def do_GET(self) -> None:
        if self._is_for_the_page():
            store = self.server.contents.store
            self.server.contents = Contents(store, DEFAULT_PAGE_TASKS)
            self._send(HTTPStatus.OK, page(store.path.name, served=True), "text/html")

    def do_POST(self) -> None:
        if not self._is_for_the_page():
            return
        try:
            length = int(self.headers.get("Content-Length", ""))
            if not 0 < length <= MAX_REQUEST_BYTES:
                raise ValueError(length)
            names = sorted(filter(None, _NAMES.validate_json(self.rfile.read(length))))
        except ValueError:
            self._send(HTTPStatus.BAD_REQUEST, b"The request should list names of parts.")
            return
        try:
            parts = list(self.server.contents.parts(names))
        except ArcmineError as error:
            self._send(HTTPStatus.SERVICE_UNAVAILABLE, str(error).encode(errors="replace"))
        else:
            self._send(HTTPStatus.OK, packed(parts), "application/gzip")

    def log_message(self, format: str, *arguments: object) -> None:
        log.debug(format, *arguments)

    def _is_for_the_page(self) -> bool:
        if not (known := secrets.compare_digest(self.path.encode(), self.server.path.encode())):
            self._send(HTTPStatus.NOT_FOUND, b"Open the address that `arcmine browse` printed.")
        return known

    def _send(self, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> None:
        with suppress(ConnectionError):  # The user has gone on to something else.
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)
