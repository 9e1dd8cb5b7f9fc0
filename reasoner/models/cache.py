"""The reply cache: raw replies on disk, one file each, shared by every store and every run."""

import hashlib
import json
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from reasoner.files import write_atomically
from reasoner.models.config import Settings
from reasoner.models.messages import Reply, Request
from reasoner.models.tools import in_text

_REPLY = TypeAdapter(Reply)
_ANY_LIMIT = 16_000
"""Stands for `max_tokens` in a complete reply's key. Changing it would orphan saved replies."""


def digest(*facts: object) -> str:
    """Return a hash of some values that is the same in every process."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def request_digest(request: Request, *context: object) -> str:
    """Return a digest of all in a request that bears on its reply, and of any context."""
    messages = [(message.role, message.text) for message in request.messages]
    schema = request.schema.model_json_schema() if request.schema else None
    if request.tools:
        calls = [[(one.name, one.argument) for one in turn.calls] for turn in request.messages]
        context = (*context, list(map(vars, request.tools)), calls)
    return digest(messages, schema, request.temperature, request.sample, *context)


def reply_key(request: Request, settings: Settings, max_tokens: int = _ANY_LIMIT) -> str:
    """Return the name of a model's complete reply, or of what it says within `max_tokens`."""
    address = (settings.base_url or "").rstrip("/")
    sent = request if settings.tool_calling else in_text(request)
    return request_digest(
        sent, address, settings.model, max_tokens, settings.effort, settings.extra
    )


class ReplyCache:
    """A folder of replies. Any number of threads and processes may use it at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> Reply | None:
        """Return the saved reply, or `None` if there is none or its file is damaged."""
        try:
            return _REPLY.validate_json(self._path(key).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def put(self, key: str, reply: Reply) -> None:
        """Save a reply."""
        write_atomically(self._path(key), _REPLY.dump_json(reply))

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key}.json"
