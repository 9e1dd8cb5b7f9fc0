"""The commands that list, search, recluster and edit tactics."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from mining.cli import models as model_options
from mining.cli.exits import conclude
from mining.cli.options import Db, EmbeddingModel, Json, Limit, Seed
from mining.cli.terminal import Bars, print_json, print_table, remark, say
from mining.common.defaults import DEFAULT_DB

if TYPE_CHECKING:
    from mining.clusters import Catalog, ClusterView, Match
    from mining.store.rows.clusters import ClusterRow

app = typer.Typer()

MATCHES = 10
TASKS_NAMED = 3


def _setting(name: str, help: str, metavar: str = "N") -> Any:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Recipe")


def _several(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


@app.command()
def tactics(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="Words to search for by meaning.")
    ] = None,
    kind: Annotated[
        Literal["tactics", "chunks", "goals", "descriptions"] | None,
        typer.Option("--in", help="What to search; by default, tactics."),
    ] = None,
    show: Annotated[
        str | None, typer.Option("--cluster", metavar="CLUSTER", help="Show one, by id or name.")
    ] = None,
    limit: Limit = None,
    db: Db = Path(DEFAULT_DB),
    json: Json = False,
) -> None:
    """List the themes and clusters of tactics, show one cluster, or search by meaning."""
    from mining import clusters

    if query is None and kind:
        raise clusters.ClusterError("--in needs a QUERY to search for")
    if query is not None and show is not None:
        raise clusters.ClusterError("give a QUERY or --cluster, not both")
    if query is not None:
        matches = clusters.tactics(
            query, db=db, kind=kind or "tactics", limit=limit or MATCHES, progress=Bars()
        )
        print_json({"query": query, "matches": matches}) if json else _print_matches(matches)
    elif show is not None:
        view = clusters.show_cluster(show, db=db)
        view = replace(view, members=view.members[:limit], nearby=view.nearby[:limit])
        print_json(view) if json else _print_cluster(view)
    else:
        catalog = clusters.tactics(db=db)
        catalog = catalog.largest(limit)
        print_json(catalog) if json else _print_catalog(catalog)


@app.command()
def cluster(
    preset: Annotated[
        Literal["default", "paper"] | None,
        typer.Option("--preset", help="Start from these settings, not the last ones."),
    ] = None,
    embedding_model: EmbeddingModel = None,
    seed: Seed = None,
    neighbors: Annotated[int | None, _setting("--neighbors", "UMAP's neighborhood.")] = None,
    dimensions: Annotated[int | None, _setting("--dimensions", "Of each UMAP layout.")] = None,
    min_distance: Annotated[
        float | None, _setting("--min-distance", "How tightly UMAP packs points.", "0..1")
    ] = None,
    runs: Annotated[int | None, _setting("--runs", "UMAP layouts to pool.")] = None,
    min_cluster_size: Annotated[
        int | None, _setting("--min-cluster-size", "In distinct texts.")
    ] = None,
    min_samples: Annotated[int | None, _setting("--min-samples", "More makes more noise.")] = None,
    function_weight: Annotated[
        float | None,
        _setting("--function-weight", "Of DSL functions, against 1 for the text.", "WEIGHT"),
    ] = None,
    word_weight: Annotated[
        float | None,
        _setting("--word-weight", "Of the very words, against 1 for the embedding.", "WEIGHT"),
    ] = None,
    smoothing: Annotated[int | None, _setting("--smoothing", "Pulls toward neighbors.")] = None,
    model: model_options.Model = None,
    config: model_options.Config = None,
    base_url: model_options.BaseUrl = None,
    max_cost: model_options.MaxCost = None,
    max_calls: model_options.MaxCalls = None,
    dry_run: model_options.DryRun = False,
    db: Db = Path(DEFAULT_DB),
    json: Json = False,
) -> None:
    """Cluster the tactics with other settings, or have a model name the clusters.

    A setting that is not given stays as it was last time.
    """
    from mining import clusters

    bars = Bars()
    with model_options.opened_models(
        bars,
        model,
        config,
        base_url=base_url,
        max_cost=max_cost,
        max_calls=max_calls,
        dry_run=dry_run,
    ) as models:
        catalog = clusters.cluster(
            db=db,
            preset=preset,
            embedding_model=embedding_model,
            seed=seed,
            neighbors=neighbors,
            dimensions=dimensions,
            min_distance=min_distance,
            runs=runs,
            min_cluster_size=min_cluster_size,
            min_samples=min_samples,
            function_weight=function_weight,
            word_weight=word_weight,
            smoothing=smoothing,
            models=models,
            progress=bars,
        )
        if json:
            print_json(vars(catalog) | model_options.models_json(models))
        else:
            _print_catalog(catalog)
    conclude(models)


@app.command()
def rename(
    cluster: Annotated[str, typer.Argument(metavar="CLUSTER", help="Its id or its name.")],
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Its new name.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the name you gave.")] = False,
    db: Db = Path(DEFAULT_DB),
    json: Json = False,
) -> None:
    """Name a cluster. The name follows its tactics through reclustering."""
    from mining import clusters

    if undo == (name is not None):
        raise clusters.ClusterError("give either a NAME or --undo")
    row = clusters.rename(cluster, name, db=db)
    print_json(row) if json else say(f"Cluster {row.id} is now: {row.name}")


@app.command()
def exclude(
    tactic: Annotated[
        list[str] | None, _several("--tactic", "TACTIC", "A tactic's id, text or heading.")
    ] = None,
    task: Annotated[list[str] | None, _several("--task", "ID", "A stored task.")] = None,
    origin: Annotated[
        list[str] | None,
        _several("--origin", "ORIGIN", "library, search, trace, import or PROVIDER:NAME."),
    ] = None,
    source: Annotated[
        list[str] | None, _several("--source", "NAME", "An import's source, or its id.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let these in again.")] = False,
    db: Db = Path(DEFAULT_DB),
    json: Json = False,
) -> None:
    """Keep tactics, tasks, origins or imports out of hints, and list all that is excluded."""
    from mining import clusters

    if undo and not (tactic or task or origin or source):
        raise clusters.ClusterError("--undo needs a --tactic, --task, --origin or --source")
    found = clusters.exclude(
        tactics=tactic or (),
        tasks=task or (),
        origins=origin or (),
        sources=source or (),
        undo=undo,
        db=db,
    )
    kinds = {
        "tactic": found.tactics,
        "task": found.task_ids,
        "origin": found.origins,
        "import": found.import_ids,
    }
    if json:
        print_json(found)
    elif rows := [(kind, value) for kind, values in kinds.items() for value in values]:
        print_table(("Kind", "Excluded from hints"), rows)
    else:
        say("Nothing is excluded from hints.")


def _print_catalog(catalog: "Catalog") -> None:
    if not catalog.tactics:
        say("The store has no tactics. `arcmine build` mines them from solved tasks.")
        return
    if catalog.clusters:
        _print_themes(catalog)
        _print_clusters(catalog.clusters)
        say(f"\nTactics: {catalog.tactics:,}, with {catalog.noise:,} in no cluster.")
        say(f"Clustered with {catalog.settings}.", "dim")
        remark('Next: `arcmine tactics --cluster 1`, or `arcmine tactics "fill enclosed areas"`')
    if catalog.unclustered:
        remark(f"Not clustered yet: {catalog.unclustered:,} of the tactics. Run `arcmine cluster`.")


def _print_themes(catalog: "Catalog") -> None:
    if len(catalog.themes) in (0, len(catalog.clusters)):  # They would only repeat the clusters.
        return
    for theme in catalog.themes:
        say(theme.name, "bold")
        if theme.use_when:
            say(f"  Use when {theme.use_when}.")
        ids = ", ".join(map(str, theme.cluster_ids))
        say(f"  {theme.size:,} tactics, in clusters {ids}", "dim")
    say()


def _print_clusters(clusters: Sequence["ClusterRow"]) -> None:
    print_table(
        ("Id", "Cluster", "Tactics", "Tasks", "Typical functions"),
        (
            (row.id, row.name, row.size, len(row.task_ids), ", ".join(row.dsl_functions[:2]))
            for row in clusters
        ),
    )


def _print_cluster(view: "ClusterView") -> None:
    from reasoner.hints import Tactic

    row = view.cluster
    say(f"Cluster {row.id}: {row.name}", "bold")
    if row.summary:
        say(row.summary)
    if row.use_when:
        say(f"Use when {row.use_when}.")
    say(f"Tactics: {row.size:,}")
    say(f"Typical functions: {', '.join(row.dsl_functions) or 'none'}")
    say(f"Typical patterns: {', '.join(row.patterns) or 'none'}")
    say(f"Tasks: {' '.join(row.task_ids)}")
    for title, found in (("Its tactics", view.members), ("Noise that lies nearest", view.nearby)):
        if found:
            say(f"\n{title}, the most typical first", "bold")
        for tactic in found:
            say(Tactic(tactic.heading, tactic.description).advice)
            say(f"  tactic {tactic.id}, task {tactic.task_id}, from {tactic.origin}", "dim")


def _print_matches(matches: Sequence["Match"]) -> None:
    if not matches:
        say("The store has no such texts. `arcmine build` mines them from solved tasks.")
    for match in matches:
        named, more = match.task_ids[:TASKS_NAMED], len(match.task_ids) - TASKS_NAMED
        place = f"from {', '.join(named)}" + (f" and {more:,} more" if more > 0 else "")
        if match.cluster:
            place += f"; tactic {match.sources[0].id}; cluster: {match.cluster}"
        say(f"{match.score:5.2f}  {match.text}")
        say(f"       {place}", "dim")
