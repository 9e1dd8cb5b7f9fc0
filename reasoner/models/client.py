"""`Models`: the one object through which every stage asks every model."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from reasoner.files import cache_dir
from reasoner.models.batches import Batches
from reasoner.models.budget import Budget
from reasoner.models.cache import ReplyCache
from reasoner.models.cached_client import CachedClient
from reasoner.models.config import settings_by_role
from reasoner.models.consent import check_consent, config_file
from reasoner.models.endpoint import Endpoint
from reasoner.models.errors import AwaitingReplies, BudgetReached, Cancelled, ConfigError
from reasoner.models.estimates import Estimate
from reasoner.models.ledger import Call, Ledger, Spending
from reasoner.models.messages import Forecast, Reply, Request, Role
from reasoner.models.providers import PROVIDERS, ProviderSpec
from reasoner.models.threads import CancelToken, run_all


@dataclass(frozen=True)
class Models:
    """The models of one run, by role. Safe to share between threads.

    Use it in a `with` block, which submits any batch at the end and cancels on Ctrl-C.
    """

    _chains: Mapping[Role, tuple[Endpoint, ...]]
    _client: CachedClient
    _task: str = ""
    _forecast: Forecast | None = None

    @classmethod
    def open(
        cls,
        model: str | None,
        config: str | os.PathLike[str] | None = None,
        *,
        max_cost: float | None = None,
        max_calls: int | None = None,
        dry_run: bool = False,
        batch: bool = False,
        on_call: Callable[[Call, Spending], None] | None = None,
        providers: Mapping[str, ProviderSpec] | None = None,
        **settings: object,
    ) -> Self:
        """Return the models named by `PROVIDER:NAME` and by `config`, or else `$ARCMINE_CONFIG`.

        With neither file, `./arcmine.toml` is read, but may not use a key or choose a server.
        `settings` are any fields of `Settings`, such as `base_url`. `on_call` hears of each call
        and the totals so far. `providers` adds to the built-in ones. Nothing is sent yet, but a
        missing key is an error already.
        """
        token, ledger, cache = CancelToken(), Ledger(on_call), ReplyCache(cache_dir() / "replies")
        known = {**PROVIDERS, **(providers or {})}
        # Roles with equal settings share an endpoint, and so its keys and its bound on concurrency.
        shared: dict[str, Endpoint] = {}
        file, named = config_file(config)
        chains = {
            role: tuple(shared.setdefault(repr(one), Endpoint(one, known, token)) for one in chain)
            for role, chain in settings_by_role(model, file, settings).items()
        }
        if not dry_run:
            if file and not named:
                given = settings_by_role(model, None, settings).get(Role.SOLVER)
                check_consent(shared.values(), Endpoint(given[0], known, token) if given else None)
            _check_ready(shared.values(), cache, max_cost)
        batches = _batches(chains.get(Role.COMMENTARY, ()), cache, ledger, batch)
        budget = Budget(max_cost, max_calls)
        return cls(chains, CachedClient(cache, ledger, budget, token, batches, dry_run))

    def has(self, role: Role) -> bool:
        """Return whether a model fills this role."""
        return role in self._chains

    def name(self, role: Role) -> str:
        """Return the `PROVIDER:NAME` of the role's first model."""
        return self._chain(role)[0].name

    def sampling_settings(self, role: Role) -> str:
        """Return, as publishable text, all else that bears on the role's replies. Often empty."""
        first, *fallbacks = self._chain(role)
        others = (f"fallback={one.name} {one.sampling_settings}" for one in fallbacks)
        return " ".join((first.sampling_settings, *others)).strip()

    def for_task(self, task_id: str) -> Self:
        """Return a view of the same models that books its calls to a task."""
        return replace(self, _task=task_id)

    def expecting(self, forecast: Forecast) -> Self:
        """Return a view of the same models whose unanswered requests are estimated this way."""
        return replace(self, _forecast=forecast)

    def ask(self, request: Request) -> Reply:
        """Return the reply to one request."""
        return self.ask_all([request])[0]

    def ask_all(self, requests: Iterable[Request]) -> list[Reply]:
        """Return the replies in order, asking concurrently.

        An error is raised only when the other calls have ended, so all that was paid for is saved.
        """
        labelled = [
            replace(one, task=one.task or self._task, forecast=one.forecast or self._forecast)
            for one in requests
        ]
        roles = {request.role for request in labelled}
        width = sum(self._chain(role)[0].settings.concurrency for role in roles)
        try:
            futures = run_all(self._answer, labelled, width, self._client.cancel_token)
        except KeyboardInterrupt:
            self.cancel()
            raise
        errors = [error for future in futures if (error := future.exception())]
        for error in errors:
            if not isinstance(error, AwaitingReplies):
                raise error
        if errors:
            raise AwaitingReplies(len(errors))
        return [future.result() for future in futures]

    def drain_calls(self) -> list[Call]:
        """Return the calls of every task made since the last time."""
        return self._client.ledger.drain()

    @property
    def spending(self) -> Spending:
        """The totals of the run so far."""
        return self._client.ledger.spending

    @property
    def dry_run(self) -> bool:
        """Whether requests without a saved reply are only counted."""
        return self._client.dry_run

    @property
    def awaiting(self) -> int:
        """How many different requests are still unanswered."""
        return len(self._client.ledger.unanswered)

    @property
    def estimate(self) -> Estimate:
        """The size and cost of the unanswered requests, and of those that would follow them."""
        return Estimate.of(self._client.ledger.unanswered.copy().values())

    @property
    def waiting_prompts(self) -> list[Path]:
        """The prompt files in a folder that still lack a reply."""
        unanswered = self._client.ledger.unanswered.copy().values()
        return sorted(one.prompt_file for one in unanswered if one.prompt_file)

    def withdraw(self, task_id: str) -> None:
        """Stop awaiting the replies for a task that no longer needs them."""
        unanswered = self._client.ledger.unanswered
        for key, request in unanswered.copy().items():
            if request.task == task_id:
                unanswered.pop(key, None)

    def submit_batch(self) -> tuple[str, ...]:
        """Send the requests queued for a batch, and return the ids of the batches made."""
        return self._client.batches.submit() if self._client.batches else ()

    def cancel(self) -> None:
        """Make every thread that is waiting for a model raise `Cancelled` at once.

        The calls in flight may still be billed, so each is recorded at the most it could cost.
        """
        self._client.cancel_token.stop(Cancelled("interrupted"))
        self._client.ledger.abandon()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None or issubclass(kind, AwaitingReplies | BudgetReached):
            self.submit_batch()
        else:
            self.cancel()

    def _answer(self, request: Request) -> Reply:
        return self._client.answer(request, self._chain(request.role))

    def _chain(self, role: Role) -> tuple[Endpoint, ...]:
        if role not in self._chains:
            raise ConfigError(f"no model for {role}: pass --model, or name one in a --config file")
        return self._chains[role]


def _check_ready(endpoints: Iterable[Endpoint], cache: ReplyCache, max_cost: float | None) -> None:
    for endpoint in endpoints:
        endpoint.check_key()
        if max_cost is not None and not endpoint.is_priced:
            raise ConfigError(
                f"--max-cost cannot hold, as no price is known for {endpoint.name}: "
                "set input_price and output_price in arcmine.toml, or use --max-calls"
            )
        with suppress(OSError):
            cache.folder.mkdir(parents=True, exist_ok=True)
        if not os.access(cache.folder, os.W_OK):
            raise ConfigError(f"cannot save replies in {cache.folder}: set ARCMINE_CACHE")


def _batches(
    chain: tuple[Endpoint, ...], cache: ReplyCache, ledger: Ledger, accepting: bool
) -> Batches | None:
    # Even a run that makes no batches looks at earlier ones, or it would buy their replies again.
    if chain and chain[0].settings.provider == "openai":
        return Batches(chain[0], cache, ledger, accepting=accepting)
    if accepting:
        raise ConfigError("--batch needs an openai: model for commentary")
    return None
