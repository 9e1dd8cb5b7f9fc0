"""Prompts and replies as files, so that any model or person can answer."""

import json
from dataclasses import dataclass
from pathlib import Path

from reasoner.files import open_text, write_atomically
from reasoner.models.cache import request_digest
from reasoner.models.config import Settings
from reasoner.models.errors import AwaitingReplies, ConfigError
from reasoner.models.messages import Reply, Request
from reasoner.prompts import render


@dataclass(frozen=True)
class Folder:
    """`folder:DIR`. Files are named by the request alone, so the folder can be moved."""

    settings: Settings

    def complete(self, request: Request, key: str) -> Reply:
        folder, name = Path(self.settings.name).expanduser(), request_digest(request)
        prompt, reply = folder / f"{name}.prompt.md", folder / f"{name}.reply.md"
        try:
            if reply.exists():
                with open_text(reply) as file:
                    return Reply(file.read())
            if not prompt.exists():
                write_atomically(prompt, _prompt_text(request))
        except OSError as error:
            raise ConfigError(f"cannot use {folder} for prompts: {error.strerror}") from None
        raise AwaitingReplies


def _prompt_text(request: Request) -> str:
    schema = json.dumps(request.schema.model_json_schema()) if request.schema else None
    return render("folder", messages=request.messages, schema=schema) + "\n"
