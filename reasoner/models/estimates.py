"""What the requests that a run left unanswered would cost: in the best, likely and worst case."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from reasoner.models.messages import Forecast, Usage

SHORT_REPLY, LIKELY_REPLY = 500, 4_000
"""The output tokens of a call, reasoning included, in the best case and in the likely one."""
LIKELY_RESULT, LONGEST_RESULT = 1_500, 8_000
"""The tokens that the tools' results add to a conversation in each turn."""


@dataclass(frozen=True)
class Case:
    """One way that things may go. `cost` is in US dollars, and leaves out unpriced calls."""

    calls: float = 0.0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0

    def __add__(self, other: Self) -> Self:
        return type(self)(*(mine + vars(other)[name] for name, mine in vars(self).items()))


@dataclass(frozen=True)
class Cases:
    """The best, the likely and the worst case."""

    best: Case = Case()
    likely: Case = Case()
    worst: Case = Case()

    @classmethod
    def of(
        cls, forecast: Forecast, prompt: int, longest: int, price: Callable[[Usage], float]
    ) -> Self:
        """Return the cases of a prompt of so many tokens, whose reply has at most `longest`."""

        def case(share: float, calls: float, reply: int, result: int) -> Case:
            written = min(reply, longest)
            carried = (written + result) * (calls - 1) / 2 if forecast.accumulates else 0
            read, count = round(prompt + carried), share * calls
            cost = count * price(Usage(read, written))
            return Case(count, round(count * read), round(count * written), cost)

        return cls(
            case(forecast.is_certain, forecast.fewest, SHORT_REPLY, 0),
            case(forecast.chance, forecast.likely, LIKELY_REPLY, LIKELY_RESULT),
            case(1, forecast.most, longest, LONGEST_RESULT),
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(*(mine + vars(other)[name] for name, mine in vars(self).items()))


@dataclass(frozen=True)
class Unanswered:
    """A request that awaits its reply."""

    task: str
    stage: str
    input_tokens: int
    cases: Cases
    is_priced: bool
    prompt_file: Path | None = None


@dataclass(frozen=True)
class Estimate:
    """The prompts that a dry run met, and all the calls that they would lead to."""

    calls: int = 0
    input_tokens: int = 0
    unpriced: int = 0
    """These three count only the prompts that could be written without a reply."""
    stages: Mapping[str, Cases] = field(default_factory=dict)
    total: Cases = Cases()

    @classmethod
    def of(cls, requests: Iterable[Unanswered]) -> Self:
        """Return the sums over some requests."""
        requests, stages = list(requests), dict[str, Cases]()
        for one in requests:
            stages[one.stage] = stages.get(one.stage, Cases()) + one.cases
        tokens = sum(one.input_tokens for one in requests)
        unpriced = sum(not one.is_priced for one in requests)
        return cls(len(requests), tokens, unpriced, stages, sum(stages.values(), Cases()))
