"""`hints --format prompt`: hints as text for a solver of the user's own."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dsl.errors import ArcmineError
from mining.cli import options as o
from mining.cli.terminal import Bars, print_json, remark, say


class Format(StrEnum):
    """How `hints` gives its result."""

    REPORT = "report"
    PROMPT = "prompt"


@dataclass(frozen=True)
class PromptOptions:
    """Whether to write prompts, and where."""

    format: Annotated[Format, typer.Option(help="With prompt, TASK may be a whole corpus.")] = (
        Format.REPORT
    )
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the prompts here, as JSON Lines.")
    ] = None
    limit: o.Limit = None
    workers: o.Workers = None

    @property
    def are_wanted(self) -> bool:
        """Whether prompts are asked for. Their other options are refused if not."""
        if self.format is Format.REPORT and (self.out or self.limit or self.workers):
            raise ArcmineError("--out, --limit and --workers need --format prompt")
        return self.format is Format.PROMPT


def write_prompts(
    corpus: str,
    options: PromptOptions,
    db: Path,
    k: int,
    tokens: int | None,
    *,
    threshold: float,
    as_json: bool,
    **steering: object,
) -> None:
    """Write the prompts to a file; or else print one task's as text, and several as JSON Lines."""
    from mining.retrieval import hint_prompts
    from reasoner.hint_text import DEFAULT_TOKENS

    for name in (name for name, given in steering.items() if given):
        raise ArcmineError(f"--{name} cannot be used with --format prompt")
    prompts = hint_prompts(
        corpus,
        options.out,
        db=db,
        k=k,
        tokens=tokens or DEFAULT_TOKENS,
        threshold=threshold,
        limit=options.limit,
        workers=options.workers,
        progress=Bars(),
    )
    hinted = sum(bool(one.prompt) for one in prompts)
    if as_json:
        print_json({"tasks": len(prompts), "hinted": hinted, "prompts": prompts})
    elif options.out:
        say(f"Wrote {options.out}: {hinted} of {len(prompts)} tasks have relevant hints.")
    elif len(prompts) != 1:
        print("".join(one.line for one in prompts), end="")
    elif hinted:
        say(prompts[0].prompt)
    else:
        remark("No hint is relevant to this task, or none fits in so few tokens.")
