"""One model at one address: its keys, its retries and its prices."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from reasoner.models import failures, prices
from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed, KeyProblem, ModelUnavailable
from reasoner.models.keys import Key, KeyPool, keys_in
from reasoner.models.ledger import Estimate
from reasoner.models.messages import Reply, Request, Status, Usage
from reasoner.models.providers import Provider, ProviderSpec, resolve
from reasoner.models.threads import CancelToken

_LONGEST_DETAIL = 300


class Endpoint:
    """Turns a request into a reply. It knows nothing of saved replies or budgets."""

    def __init__(
        self, settings: Settings, providers: Mapping[str, ProviderSpec], halt: CancelToken
    ) -> None:
        self.spec, self.settings = resolve(settings, providers)
        self._variables = (settings.key_env,) if settings.key_env else self.spec.key_variables
        self._found = keys_in(self._variables)
        absent = Key(f"a call without {' or '.join(self._variables) or 'a key'}", "")
        self.keys = KeyPool(self._found or [absent])
        self.slots = threading.Semaphore(settings.concurrency)
        self._halt = halt
        self._provider: Provider | None = None
        self._loading = threading.Lock()
        self._unsupported: set[str] = set()
        self._reached = False
        self._unavailable = ""

    @property
    def name(self) -> str:
        """The model as rows record it. A folder goes by its own name, since rows get published."""
        if self.spec.stores_replies:
            return f"{self.settings.provider}:{Path(self.settings.name).name}"
        return self.settings.model

    @property
    def provider(self) -> Provider:
        """The provider, imported on first use."""
        with self._loading:
            self._provider = self._provider or self.spec.connect(self.settings)
            return self._provider

    def check_key(self) -> None:
        """Raise `KeyProblem` unless every key needed is there and could be sent."""
        if not self._found and (self.settings.key_env or self.spec.needs_key):
            raise KeyProblem(f"{self.name} needs a key: set {' or '.join(self._variables)}")
        for key in self._found:
            if not (key.secret.isascii() and key.secret.isprintable()):
                raise KeyProblem(f"{key.label} holds a character that no key has")

    def check_available(self) -> None:
        """Raise `ModelUnavailable` if an earlier call did, sparing fallbacks the wait."""
        if self._unavailable:
            raise ModelUnavailable(self._unavailable) from None

    def tuned(self, request: Request) -> Request:
        """Return the request at the user's temperature, if they set one."""
        chosen = self.settings.temperature
        return request if chosen is None else replace(request, temperature=chosen)

    def price(self, usage: Usage) -> float | None:
        """Return what these tokens cost, or `None` if that is unknown."""
        return prices.price(usage, self.settings, self.spec.price_list)

    def greatest_cost(self, request: Request) -> float:
        """Return the most that a call can cost."""
        return self.price(prices.greatest_usage(request, self.settings)) or 0.0

    def estimate(self, request: Request, rate: float = 1.0) -> Estimate:
        """Return the likely size of a call, and the range of its cost at a share of the price."""
        tokens = prices.likely_input_tokens(request)
        least = self.price(Usage(tokens))
        most = self.price(Usage(tokens, self.settings.max_tokens))
        return Estimate(1, tokens, rate * (least or 0.0), rate * (most or 0.0), int(least is None))

    def complete(self, request: Request) -> Reply:
        """Return the model's reply, or a failed one once trying again is of no use."""
        attempt = 0
        while True:
            key, rest = self.keys.take()
            self._halt.pause(rest)
            sent = failures.without(request, self._unsupported)
            try:
                reply = self.provider.complete(sent, key.secret)
            except CallFailed as failure:
                self._reached |= failure.status is not None
                self.check_not_rejected(failure, key)
                if field := failures.unsupported_field(failure, sent):
                    self._unsupported.add(field)
                elif self._wait_to_retry(failure, key, attempt):
                    attempt += 1
                else:
                    return self._give_up(failure)
            else:
                self._reached = True
                return self.tidied(reply)

    def check_not_rejected(self, failure: CallFailed, key: Key) -> None:
        """Stop the whole run if the key is why an attempt failed."""
        # The server's words stay out, because they tend to quote part of the key.
        if fault := failures.key_fault(failure):
            self._halt.give(KeyProblem(f"{self.name}: {key.label} {fault} (HTTP {failure.status})"))
            self._halt.pause()

    def tidied(self, reply: Reply) -> Reply:
        """Return a provider's reply fit to record: named, free of keys, and not `ok` if blank."""
        text = self.keys.scrub(reply.text).encode(errors="replace").decode()
        detail = " ".join(self.keys.scrub(reply.detail).split())[:_LONGEST_DETAIL]
        status = Status.EMPTY if reply.ok and not text.strip() else reply.status
        return Reply(text, status, self.name, reply.usage, detail.encode(errors="replace").decode())

    def _wait_to_retry(self, failure: CallFailed, key: Key, attempt: int) -> bool:
        asked = failures.retry_after(failure)
        if not failures.is_transient(failure) or asked > failures.LONGEST_REST:
            return False
        self.keys.rest(key, asked)
        if attempt >= self.settings.retries:
            return False
        self._halt.pause(failures.backoff(attempt))
        return True

    def _give_up(self, failure: CallFailed) -> Reply:
        reply = self.tidied(Reply("", Status.FAILED, detail=str(failure)))
        if failure.status == 404 or not self._reached:
            self._unavailable = f"{self.name} is unavailable: {reply.detail}"
        self.check_available()
        return reply
