"""The commands that retrieve: `hints`, `similar` and `chunks`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mining.cli import models as m
from mining.cli import options as o
from mining.cli.exits import conclude
from mining.cli.hint_prompts import PromptOptions, write_prompts
from mining.cli.inspecting import tactic_lines
from mining.cli.terminal import Bars, print_json, print_table, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from reasoner.hints import Hint, Hints

app = typer.Typer()

CLUSTERS_SHOWN = 5
FUNCTIONS_SHOWN = 20


@app.command()
@o.grouped
def hints(
    task: o.TaskArgument,
    query: Annotated[
        str | None, typer.Option("--query", metavar="TEXT", help="What you think it does.")
    ] = None,
    k: Annotated[int, typer.Option("-k", min=1, metavar="K", help="The most hints to give.")] = 3,
    tokens: Annotated[
        int | None, typer.Option("--tokens", min=1, metavar="N", help="Their room in a prompt.")
    ] = None,
    threshold: Annotated[
        float,
        typer.Option(
            "--threshold", min=0, max=1, metavar="P", help="The least probability to show."
        ),
    ] = 0.3,
    db: o.Db = Path(DEFAULT_DB),
    model: m.Model = None,
    config: m.Config = None,
    base_url: m.BaseUrl = None,
    max_cost: m.MaxCost = None,
    max_calls: m.MaxCalls = None,
    as_json: o.Json = False,
    *,
    prompts: PromptOptions,
) -> None:
    """Show what would be retrieved for a task, and why; or write a corpus's hints as prompts."""
    from mining import retrieval
    from mining.retrieval.retriever import DEFAULT_TOKENS

    if prompts.are_wanted:
        steering = {"query": query, "model": model, "config": config}
        write_prompts(
            task, prompts, db, k, tokens, threshold=threshold, as_json=as_json, **steering
        )
        return
    tokens = tokens or DEFAULT_TOKENS
    limits = {"base_url": base_url, "max_cost": max_cost, "max_calls": max_calls}
    with m.opened_models(Bars(), model, config, **limits) as models:
        found = retrieval.hints(
            task,
            db=db,
            query=query,
            models=models,
            k=k,
            tokens=tokens,
            threshold=threshold,
            leads=None if as_json else 1,
        )
    if as_json:
        print_json(_hints_json(found))
    else:
        _print_hints(found, threshold)
    conclude(models)


@app.command()
def similar(
    corpus: o.CorpusArgument,
    k: Annotated[int, typer.Option("-k", min=1, metavar="K", help="Neighbours for each.")] = 5,
    db: o.Db = Path(DEFAULT_DB),
    limit: o.Limit = None,
    as_json: o.Json = False,
) -> None:
    """List the stored tasks nearest to each task of a corpus, solved or not."""
    from mining import retrieval

    found = retrieval.similar(corpus, k, db=db, limit=limit, progress=Bars())
    if as_json:
        print_json(found)
    else:
        print_table(("task", "nearest first"), [(id, " ".join(ids)) for id, ids in found.items()])


@app.command()
def chunks(
    db: o.Db = Path(DEFAULT_DB),
    limit: o.Limit = None,
    code: Annotated[bool, typer.Option("--code", help="Print each chunk's source.")] = False,
    as_json: o.Json = False,
) -> None:
    """List the chunks, merged by behavior, those that serve most tasks first."""
    from mining.chunks import merged_chunks
    from mining.cli.pictures import print_code

    groups = merged_chunks(db=db, limit=limit, progress=Bars())
    if as_json:
        print_json({"chunks": groups})
    elif not groups:
        say("No chunks are stored. Run `arcmine build` to get them.")
    elif code:
        for group in groups:
            say(f"{group.name}, from {', '.join(group.task_ids)}", "bold")
            print_code(group.source)
            say()
    else:
        rows = [(len(group.task_ids), group.name, group.goal) for group in groups]
        print_table(("tasks", "chunk", "goal"), rows)


def _hints_json(found: "Hints") -> dict[str, object]:
    shown = ["source", "score", "probability", "reasons", "pair", "tactics", "steps", "chunks"]
    shown += ["trusted", "credits"]
    return {
        "sources": found.sources,
        "withheld": found.withheld,
        "hints": [
            {name: getattr(hint, name) for name in shown}
            | {"program": hint.program and hint.program.source}
            for hint in found.items
        ],
        "tactics": found.tactics,
        "patterns": found.patterns or (),
        "themes": found.themes,
        "abstractions": [one.name for one in found.abstractions],
        "leads": [lead.source for lead in found.leads],
        "clusters": found.clusters[:CLUSTERS_SHOWN],
        "functions": found.functions[:FUNCTIONS_SHOWN],
        "work": found.work,
    }


def _print_hints(found: "Hints", threshold: float) -> None:
    for number, hint in enumerate(found.items, 1):
        _print_hint(number, hint)
    if found.tactics:
        say("Tactics from other tasks", "bold")
    for one in found.tactics:
        say(f"  - {tactic_lines(one.tactic, indent=4)}")
        origin = "; ".join(filter(None, (one.source, one.credit)))
        say(f"    {one.probability:.0%} likely; cluster: {one.cluster}; from {origin}", "dim")
    if found.patterns:
        listed = ", ".join(f"{one.pattern} ({one.probability:.0%})" for one in found.patterns)
        say(f"Likely patterns: {listed}")
    if found.leads and not found.items:
        _print_why_no_example(found, threshold)
    if found.clusters:
        say(f"Likely clusters: {'; '.join(found.clusters[:CLUSTERS_SHOWN])}")
    if found.functions:
        say(f"Likely functions: {', '.join(found.functions[:FUNCTIONS_SHOWN])}")
    say(f"Sources withheld as copies of this task, or as derived from one: {found.withheld}")


def _print_why_no_example(found: "Hints", threshold: float) -> None:
    best = found.leads[0].probability
    if best >= threshold:
        say("No worked example fits in so few tokens; raise --tokens.")
        return
    lack = "worked example" if found.tactics or found.patterns else "hint"
    say(
        f"No good {lack}: the best is {best:.0%} likely to be relevant (--threshold {threshold:g})."
    )
    if found.themes:
        say("The likeliest themes", "bold")
    for theme in found.themes:
        say(f"  - {theme.name}" + (f"\n    Use when {theme.use_when}." if theme.use_when else ""))


def _print_hint(number: int, hint: "Hint") -> None:
    from mining.cli.pictures import print_code, print_grids

    say(f"{number}. {hint.source} ({hint.probability:.0%} likely to be relevant)", "bold")
    for reason in hint.reasons:
        say(f"   {reason}", "dim")
    for credit in hint.credits:
        say(f"   from {credit}", "dim")
    print_grids([("input", hint.pair.input), ("output", hint.pair.output)])
    if hint.program:
        print_code(hint.program.source)
    sections = {
        "Tactics": [tactic_lines(tactic, indent=4) for tactic in hint.tactics],
        "Steps": hint.steps,
        "Chunks": [f"{chunk.name}: {chunk.goal}" for chunk in hint.chunks],
    }
    for title, lines in sections.items():
        if lines:
            say(title, "bold")
        for line in lines:
            say(f"  - {line}")
    say()
