"""The arguments and options that commands share."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from reasoner.effort import Effort

CORPUS_HELP = (
    "arc1/train, arc1/eval, arc2/train, arc2/train-new or arc2/eval; a task file; a folder; "
    "a Kaggle challenges file; JSON Lines; Parquet; or hf:NAME."
)

CorpusArgument = Annotated[str, typer.Argument(metavar="CORPUS", help=CORPUS_HELP)]
TaskArgument = Annotated[str, typer.Argument(metavar="TASK", help="A task file, or CORPUS:ID.")]

Db = Annotated[Path, typer.Option("--db", metavar="FILE", help="The store.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Limit = Annotated[int | None, typer.Option("--limit", min=1, metavar="N", help="Take the first N.")]
Seed = Annotated[
    int | None, typer.Option("--seed", min=0, max=2**32 - 1, metavar="N", help="The random seed.")
]
EffortOption = Annotated[Effort, typer.Option("--effort", help="How much to search each task.")]
Workers = Annotated[
    int | None,
    typer.Option("--workers", min=1, metavar="N", help="Processes; by default one for each core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run tasks on this Dask cluster."),
]
EmbeddingModel = Annotated[
    str | None,
    typer.Option("--embedding-model", metavar="NAME", help="Any sentence-transformers model."),
]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass of options as one parameter. Typer sees them one by one."""
    shown: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            shown += inspect.signature(groups[name]).parameters.values()
        else:
            shown.append(parameter)

    @wraps(command)
    def gathering(**given: object) -> None:
        for name, group in groups.items():
            given[name] = group(*map(given.pop, inspect.signature(group).parameters))
        command(**given)

    keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shown]
    gathering.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return gathering
