"""Checking a reply before it is saved, and again before a saved one is reused."""

from dataclasses import dataclass, replace

from reasoner.models.cache import ReplyCache, reply_key
from reasoner.models.cleaning import cleaned
from reasoner.models.config import Settings
from reasoner.models.messages import SAVED, Reply, Request, Status
from reasoner.models.prices import greatest_output, likely_input_tokens
from reasoner.models.tools import calls_in

_CONTEXT_STEP, _SMALLEST_CONTEXT = 1024, 2048


@dataclass(frozen=True)
class ReplyKeys:
    """Where a reply is saved: a complete one serves any token limit, a cut-off one only its own."""

    complete: str
    at_limit: str

    @classmethod
    def of(cls, request: Request, settings: Settings) -> "ReplyKeys":
        """Return the keys of a model's reply to a request."""
        return cls(reply_key(request, settings), reply_key(request, settings, settings.max_tokens))


def checked(reply: Reply, request: Request, settings: Settings) -> Reply:
    """Return the reply cleaned and with its calls, or failed if the prompt was cut short."""
    read = reply.usage.input_tokens
    self_hosted = settings.provider == "openai" and settings.api == "chat"
    # Our count is rough, so it is believed only where the server's stops at a round context size.
    fills_context = read >= _SMALLEST_CONTEXT - 4 and (read + 4) % _CONTEXT_STEP <= 8
    if self_hosted and fills_context and (sent := likely_input_tokens(request)) > 1.1 * read:
        detail = (
            f"the server read {read:,} tokens of a prompt of about {sent:,}: "
            "raise its context length (OLLAMA_CONTEXT_LENGTH, for Ollama)"
        )
        return replace(reply, text="", status=Status.FAILED, detail=detail)
    reply = cleaned(reply)
    return replace(reply, calls=reply.calls or calls_in(reply.text, request.tools))


def save(cache: ReplyCache, keys: ReplyKeys, raw: Reply, status: Status) -> None:
    """Save a raw reply whose check gave `status`, unless asking again could do better."""
    if status in SAVED:
        cache.put(keys.at_limit if status is Status.TRUNCATED else keys.complete, raw)


def saved_reply(cache: ReplyCache, request: Request, settings: Settings) -> Reply | None:
    """Return the checked reply that these settings could have bought, if one is saved."""
    keys = ReplyKeys.of(request, settings)
    for key in dict.fromkeys((keys.complete, keys.at_limit)):
        raw = cache.get(key)
        if raw and (reply := checked(raw, request, settings)).status in SAVED:
            fits = reply.usage.output_tokens <= greatest_output(settings)
            if key == keys.at_limit or (fits and reply.status is not Status.TRUNCATED):
                return reply
    return None
