"""HTTP behavior that the SDKs lack: a deadline for a whole response, and optional streaming."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import httpx2

from reasoner.models.errors import CallFailed

_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)


def deadline_hooks(seconds: float) -> dict[str, list[Callable[..., Any]]]:
    """Return event hooks that end a response once it has taken so long.

    The client's own timeout is for each read, so keep-alive bytes would put it off for ever.
    """

    def start(request: httpx2.Request) -> None:
        request.extensions["deadline"] = time.monotonic() + seconds

    def watch(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _StreamWithDeadline(response.stream, response.request)

    return {"request": [start], "response": [watch]}


def network_failure(error: BaseException) -> CallFailed:
    """Return the failure for a transport's error. A request that arrived may have been billed."""
    if isinstance(error, _NEVER_SENT):
        return CallFailed(f"connection error: {error}")
    if isinstance(error, httpx2.TimeoutException):
        return CallFailed("the call timed out", 408)
    return CallFailed(f"the connection was lost: {error}", billed=True)


def unstreamed(response: httpx2.Response) -> Any | None:
    """Return the JSON from a server that was asked for events and sent its reply in one piece."""
    if "event-stream" in response.headers.get("content-type", ""):
        return None
    response.read()
    return response.json()


@dataclass
class _StreamWithDeadline(httpx2.SyncByteStream):
    stream: httpx2.SyncByteStream
    request: httpx2.Request

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self.stream:
            if time.monotonic() > self.request.extensions["deadline"]:
                raise httpx2.ReadTimeout("the deadline passed", request=self.request)
            yield chunk

    def close(self) -> None:
        self.stream.close()
