"""Prompts and replies as files, so that any model or person can answer."""

import json
import re
import threading
from functools import cached_property
from pathlib import Path

from reasoner.files import open_text, write_atomically
from reasoner.models.cache import request_digest
from reasoner.models.config import Settings
from reasoner.models.errors import AwaitingReplies, ConfigError
from reasoner.models.messages import Reply, Request
from reasoner.prompts import render

_KEY_LENGTH, _LONGEST_LABEL = 12, 60
_NAME = re.compile(r"(?P<stem>(?:.*\.)?(?P<key>[0-9a-f]{12,}))\.(?:prompt|reply)\.md")


class Folder:
    """`folder:DIR`. A file is named `TASK.STAGE.KEY`, and is found again by its key alone."""

    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.name).expanduser()
        self._lock = threading.Lock()

    def complete(self, request: Request, key: str) -> Reply:
        try:
            stem = self._stem(request)
            prompt, reply = (self._folder / f"{stem}.{kind}.md" for kind in ("prompt", "reply"))
            if reply.exists():
                with open_text(reply) as file:
                    return Reply(file.read())
            if not prompt.exists():
                write_atomically(prompt, _prompt_text(request))
        except OSError as error:
            raise ConfigError(f"cannot use {self._folder} for prompts: {error.strerror}") from None
        raise AwaitingReplies(prompt_file=prompt)

    def _stem(self, request: Request) -> str:
        key = request_digest(request)[:_KEY_LENGTH]
        turn = 1 + sum(message.role == "assistant" for message in request.messages)
        labels = (request.task, request.purpose, f"turn{turn}" if turn > 1 else "")
        safe = (re.sub(r"[^\w-]+", "_", one, flags=re.ASCII)[:_LONGEST_LABEL] for one in labels)
        with self._lock:
            return self._stems.setdefault(key, ".".join(filter(None, (*safe, key))))

    @cached_property
    def _stems(self) -> dict[str, str]:
        """The files' names by key, less their endings."""
        found = map(_NAME.fullmatch, sorted(path.name for path in self._folder.glob("*.md")))
        return {name["key"][:_KEY_LENGTH]: name["stem"] for name in found if name}


def _prompt_text(request: Request) -> str:
    schema = json.dumps(request.schema.model_json_schema()) if request.schema else None
    return render("folder", messages=request.messages, schema=schema) + "\n"
