"""One model at one address: its keys, its retry policy and its prices."""

import logging
import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from reasoner.models import failures, prices
from reasoner.models.budget import CostBound
from reasoner.models.cache import digest
from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed, KeyProblem, ModelUnavailable
from reasoner.models.estimates import Cases, Unanswered
from reasoner.models.features import known_unsupported
from reasoner.models.keys import Key, KeyPool, keys_in
from reasoner.models.messages import (
    Feature,
    Forecast,
    NativeTurn,
    Reply,
    Request,
    Status,
    ToolCall,
    Usage,
)
from reasoner.models.providers import Provider, ProviderSpec, resolve
from reasoner.models.threads import CancelToken
from reasoner.models.tools import in_text

_LONGEST_DETAIL = 300

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """How one attempt ended."""

    reply: Reply
    billed: bool = True
    """Whether it may have been charged for."""
    retry: bool = False


class Endpoint:
    """Makes single attempts at requests. It knows nothing of saved replies or budgets."""

    def __init__(
        self, settings: Settings, providers: Mapping[str, ProviderSpec], cancel_token: CancelToken
    ) -> None:
        self.spec, self.settings = resolve(settings, providers)
        self._given = settings
        self._variables = (settings.key_env,) if settings.key_env else self.spec.key_variables
        self._found = keys_in(self._variables)
        absent = Key(f"a call without {' or '.join(self._variables) or 'a key'}", "")
        self.keys = KeyPool(self._found or [absent])
        self.slots = threading.Semaphore(settings.concurrency)
        self._cancel_token = cancel_token
        self._provider: Provider | None = None
        self._lock = threading.Lock()
        self._unsupported = known_unsupported(self.settings)
        self._served_by: frozenset[str] = frozenset()
        self._reached = False
        self._unavailable = ""
        self._author = digest(self.settings.model, self.settings.base_url, self.settings.api)

    @property
    def name(self) -> str:
        """The model as rows record it. A folder goes by its own name, since rows get published."""
        if self.spec.stores_replies:
            return f"{self.settings.provider}:{Path(self.settings.name).name}"
        return self.settings.model

    @property
    def sampling_settings(self) -> str:
        """The settings that the user chose and that bear on replies. Private ones are hashed."""
        shown = {"temperature", "effort", "max_tokens", "tool_calling"}
        chosen = self._given.model_dump(include=shown, exclude_unset=True)
        if self.settings.extra:
            chosen["extra"] = digest(self.settings.extra)[:8]
        if (url := (self.settings.base_url or "").rstrip("/")) != (self.spec.url or ""):
            chosen["server"] = digest(url)[:8]
        return " ".join(f"{name}={value}" for name, value in chosen.items())

    @property
    def key_label(self) -> str:
        """Words for the first key that calls would carry. Empty if there is none."""
        return self._found[0].label if self._found else ""

    @property
    def is_priced(self) -> bool:
        """Whether the model's price is known."""
        return self.price(Usage(1, 1)) is not None

    def check_key(self) -> None:
        """Raise `KeyProblem` unless every key needed is there and could be sent."""
        if not self._found and (self.settings.key_env or self.spec.needs_key):
            raise KeyProblem(f"{self.name} needs a key: set {' or '.join(self._variables)}")
        for key in self._found:
            if not (key.secret.isascii() and key.secret.isprintable()):
                raise KeyProblem(f"{key.label} holds a character that no key has")

    def check_available(self) -> None:
        """Raise `ModelUnavailable` if an earlier call found it so, sparing fallbacks the wait."""
        if self._unavailable:
            raise ModelUnavailable(self._unavailable) from None

    def check_not_rejected(self, failure: CallFailed, key: Key) -> None:
        """Stop the whole run if the key is why an attempt failed."""
        # The server's words stay out, because they tend to quote part of the key.
        if fault := failures.key_fault(failure):
            problem = KeyProblem(f"{self.name}: {key.label} {fault} (HTTP {failure.status})")
            self._cancel_token.stop(problem)
            self._cancel_token.check()

    def tuned(self, request: Request) -> Request:
        """Return the request at the user's temperature, if they set one."""
        chosen = self.settings.temperature
        return request if chosen is None else replace(request, temperature=chosen)

    def adapted(self, request: Request) -> Request:
        """Return the request less the features that this model does not take."""
        unsupported = self._unsupported
        # A fallback cannot take up another model's tool calls, except as text.
        callers = {turn.native and turn.native.author for turn in request.turns if turn.calls}
        takes_tools = self.spec.calls_tools and Feature.TOOLS not in unsupported
        return replace(
            request if takes_tools and callers <= {self._author} else in_text(request),
            temperature=None if Feature.TEMPERATURE in unsupported else request.temperature,
            schema=None if Feature.SCHEMA in unsupported else request.schema,
            unsupported=unsupported,
        )

    def sanitized(self, reply: Reply) -> Reply:
        """Return a provider's reply fit to record: named, valid Unicode, and free of keys."""

        def safe(text: str) -> str:
            return self.keys.scrub(text).encode(errors="replace").decode()

        return replace(
            reply,
            text=safe(reply.text),
            model=self.name,
            detail=" ".join(safe(reply.detail).split())[:_LONGEST_DETAIL],
            served_by=safe(reply.served_by),
            calls=tuple(ToolCall(*map(safe, vars(call).values())) for call in reply.calls),
            native=reply.native and NativeTurn(safe(reply.native.json), self._author),
        )

    def price(self, usage: Usage, served_by: str = "") -> float | None:
        """Return what these tokens cost, or `None` if that is unknown."""
        return prices.price(usage, self.settings, self.spec.price_list, served_by)

    def cost(self, reply: Reply) -> float | None:
        """Return what a reply cost, or `None` if that is unknown."""
        return self.price(reply.usage, reply.served_by)

    def cost_bound(self, request: Request, rate: float = 1.0) -> CostBound:
        """Return the most that a call can cost at a share of the price, whoever answers it."""
        read, names = prices.greatest_input(request), {"", *self._served_by}
        written = max(prices.greatest_output(self.settings, name) for name in names)
        worst = Usage(read, written, cache_write_tokens=read)
        dollars = max(self.price(worst, name) or 0.0 for name in names)
        return CostBound(rate * dollars, written, confirmed=bool(self._served_by))

    def unanswered(self, request: Request, rate: float, prompt_file: Path | None) -> Unanswered:
        """Return a request's likely size, and what it leads to at a share of the price."""
        tokens, forecast = prices.likely_input_tokens(request), request.forecast or Forecast()
        longest = prices.greatest_output(self.settings)
        cases = Cases.of(forecast, tokens, longest, lambda used: rate * (self.price(used) or 0.0))
        stage = forecast.stage or request.purpose
        return Unanswered(request.task, stage, tokens, cases, self.is_priced, prompt_file)

    def next_key(self, retries: int = 0) -> Key:
        """Return the key for an attempt, after the pause that earlier failures call for."""
        self._cancel_token.sleep(failures.backoff(retries - 1) if retries else 0.0)
        self.check_available()
        key, rest = self.keys.take()
        self._cancel_token.sleep(rest)
        return key

    def attempt(self, request: Request, key: Key, retries: int = 0) -> Outcome:
        """Ask once, or again at once without a feature that the model rejects."""
        sent = self.adapted(request)
        with self._lock:
            self._provider = self._provider or self.spec.connect(self.settings)
        try:
            reply = self.sanitized(self._provider.complete(sent, key.secret))
        except CallFailed as failure:
            self._reached |= failure.status is not None
            self.check_not_rejected(failure, key)
            if feature := failures.rejected_feature(failure, sent):
                self._drop(feature)
                return self.attempt(request, key, retries)
            return self._failed(failure, key, retries)
        self._reached = True
        self._note_model(reply.served_by)
        return Outcome(reply)

    def _drop(self, feature: Feature) -> None:
        with self._lock:
            chosen = feature is Feature.TEMPERATURE and self.settings.temperature is not None
            if chosen and feature not in self._unsupported:
                log.warning("%s takes no temperature, so it runs at its own.", self.name)
            self._unsupported |= {feature}

    def _note_model(self, served_by: str) -> None:
        with self._lock:
            is_new = served_by not in self._served_by
            self._served_by |= {served_by}
        usage = Usage(1000, 1000)
        if is_new and self.is_priced and self.price(usage, served_by) != self.price(usage):
            log.warning("%s is answered by %r, at that model's price.", self.name, served_by)

    def _failed(self, failure: CallFailed, key: Key, retries: int) -> Outcome:
        status = Status.REFUSED if failures.is_flagged(failure) else Status.FAILED
        reply = self.sanitized(Reply("", status, detail=str(failure)))
        rest = failures.key_rest(failure, retries)
        if failures.is_transient(failure) and rest <= failures.LONGEST_REST:
            self.keys.rest(key, rest)
            if retries < self.settings.retries:
                return Outcome(reply, failure.billed, retry=True)
        if failure.status == 404 or not self._reached:
            self._unavailable = f"{self.name} is unavailable: {reply.detail}"
        return Outcome(reply, failure.billed)
