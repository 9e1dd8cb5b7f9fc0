"""The options that bring models into a command, and the account given of them afterwards."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.box import SIMPLE_HEAD
from rich.table import Table

from dsl.errors import ArcmineError
from mining.cli.terminal import Bars, err, remark

if TYPE_CHECKING:
    from reasoner.models import Estimate, Models
    from reasoner.models.estimates import Case

PROMPTS_LISTED = 20


def _option(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Models", **more)


Model = Annotated[str | None, _option("--model", "The model to ask.", metavar="PROVIDER:NAME")]
Config = Annotated[
    Path | None, _option("--config", "Models by role; by default $ARCMINE_CONFIG.", metavar="FILE")
]
BaseUrl = Annotated[
    str | None,
    _option("--base-url", "An OpenAI-compatible server, for openai:NAME.", metavar="URL"),
]
MaxTokens = Annotated[int | None, _option("--max-tokens", "The longest reply.", min=1, metavar="N")]
MaxCost = Annotated[
    float | None, _option("--max-cost", "Never spend more than this.", min=0, metavar="DOLLARS")
]
MaxCalls = Annotated[
    int | None, _option("--max-calls", "Never buy more replies.", min=0, metavar="N")
]
DryRun = Annotated[bool, _option("--dry-run", "Ask nothing; estimate the calls and their cost.")]
Batch = Annotated[bool, _option("--batch", "Send commentary through OpenAI's batch API.")]
Recomment = Annotated[bool, _option("--recomment", "Have the model comment on every program.")]
Repairs = Annotated[
    int, _option("--repairs", "Tries at repairing a commentary.", min=0, metavar="N")
]
RecipeName = Annotated[
    str | None,
    _option("--recipe", "The model stages: escalating (default), paper or full.", metavar="NAME"),
]
Samples = Annotated[
    int | None, _option("--samples", "Grids to sample and vote on.", min=1, max=10, metavar="N")
]


@dataclass(frozen=True)
class ModelOptions:
    """Which models a command asks, and how much."""

    model: Model = None
    config: Config = None
    base_url: BaseUrl = None
    max_tokens: MaxTokens = None
    max_cost: MaxCost = None
    max_calls: MaxCalls = None
    dry_run: DryRun = False

    def opened(self, bars: Bars, **more: Any) -> AbstractContextManager["Models | None"]:
        """Hold the models that these options name."""
        return opened_models(bars, **vars(self), **more)


def require_models(models: "Models | None", **options: object) -> None:
    """Refuse any of these options that was given, if there are no models for it to act on."""
    for name, value in options.items():
        if models is None and value is not None and value is not False:
            raise ArcmineError(f"--{name.replace('_', '-')} needs --model, or a --config file")


@contextmanager
def opened_models(
    bars: Bars, model: str | None, config: Path | None, **options: Any
) -> Iterator["Models | None"]:
    """Hold the models that the options name, if any, and say at the end what they cost."""
    from reasoner.models.consent import config_file

    if model is None and config_file(config)[0] is None:  # Most commands then start sooner.
        require_models(None, **options)
        yield None
        return
    from reasoner.models import Models, Role

    models = Models.open(model, config, on_call=lambda _, total: bars.show(str(total)), **options)
    if not any(map(models.has, Role)):
        require_models(None, **options)
        yield None
        return
    try:
        with models:
            yield models
    except BaseException:
        if models.spending.calls:
            remark(f"Models: {models.spending}")
        raise
    remark(f"Models: {models.spending}")
    if models.dry_run:
        _print_estimate(models.estimate)
    elif awaits_replies(models):
        _print_waiting(models)


def _print_estimate(estimate: "Estimate") -> None:
    def spelled(case: "Case") -> str:
        tokens = f"{case.input_tokens / 1000:,.0f}k in, {case.output_tokens / 1000:,.0f}k out"
        cost = "" if estimate.unpriced == estimate.calls else f"${case.cost:,.2f}\n"
        return f"{cost}{round(case.calls, 1):,g} calls\n{tokens}"

    if not estimate.calls:
        remark("Dry run: no model would be asked.")
        return
    remark("Dry run. What the models would take, before any discount for cached prompts:")
    table = Table("stage", "best", "likely", "worst", box=SIMPLE_HEAD, pad_edge=False, leading=1)
    for stage, cases in (*estimate.stages.items(), ("total", estimate.total)):
        table.add_row(stage, *map(spelled, vars(cases).values()))
    err.print(table)
    if estimate.unpriced:
        remark("A model has no known price: set input_price and output_price in arcmine.toml.")


def _print_waiting(models: "Models") -> None:
    replies = "1 reply" if models.awaiting == 1 else f"{models.awaiting} replies"
    remark(f"Awaiting {replies}. Run the same command again to go on.")
    if prompts := models.waiting_prompts:
        remark("Answer each of these in a file of the same name that ends in .reply.md:")
    for prompt in prompts[:PROMPTS_LISTED]:
        remark(f"  {prompt}")
    if len(prompts) > PROMPTS_LISTED:
        remark(f"  and {len(prompts) - PROMPTS_LISTED} more, which --json lists.")


def awaits_replies(models: "Models | None") -> bool:
    """Return whether a folder or a batch still owes replies. A dry run waits for none."""
    return models is not None and not models.dry_run and models.awaiting > 0


def models_json(models: "Models | None") -> dict[str, object]:
    """Return what the models spent and still owe, for a command's JSON."""
    if models is None:
        return {}
    return {
        "spending": models.spending,
        "awaiting": models.awaiting,
        "waiting_prompts": models.waiting_prompts,
        "estimate": models.estimate,
    }
