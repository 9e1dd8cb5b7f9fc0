"""Models for tests: a scripted provider behind the real `Models`.

    models, provider = scripted_models(["first reply", Reply("cut", Status.TRUNCATED)])
    models, provider = scripted_models(lambda request: request.purpose, max_calls=3)

For a server that the real SDKs and the command line can call, see `model_server`.
"""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace

from reasoner.models import Message, Models, ProviderSpec, Reply, Request, Role, Usage

Answer = str | Reply | Exception
USAGE = Usage(input_tokens=100, output_tokens=10)


class ScriptedProvider:
    """Answers from a list or a function, and keeps the requests that reached it."""

    def __init__(self, script: Iterable[Answer] | Callable[[Request], Answer]):
        self.requests: list[Request] = []
        self.keys: list[str] = []
        self._script = script if callable(script) else _in_order(script)
        self._lock = threading.Lock()

    def complete(self, request, key):
        with self._lock:
            self.requests.append(request)
            self.keys.append(key)
        answer = self._script(request)
        if isinstance(answer, Exception):
            raise answer
        reply = Reply(answer) if isinstance(answer, str) else answer
        return reply if reply.usage != Usage() else replace(reply, usage=USAGE)

    def prompts(self, purpose=None):
        """The whole text of each request, or of each with this purpose."""
        chosen = [asked for asked in self.requests if purpose in (None, asked.purpose)]
        return ["\n".join(message.text for message in asked.messages) for asked in chosen]


def scripted_models(script, *, model="scripted:model", config=None, **options):
    """Return `(models, provider)`. Calls go one at a time unless `concurrency` says otherwise."""
    provider = ScriptedProvider(script)
    providers = {"scripted": ProviderSpec(lambda settings: provider)}
    options = {"concurrency": 1, **options}
    return Models.open(model, config, providers=providers, **options), provider


def question(text="Hello", role=Role.SOLVER, **fields):
    """A request of one message."""
    return Request(role, (Message("user", text),), **fields)


def _in_order(answers):
    remaining = list(answers)

    def answer(request):
        assert remaining, f"the script has no reply left for {request.purpose!r}"
        return remaining.pop(0)

    return answer
