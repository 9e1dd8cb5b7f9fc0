"""The command that takes a store elsewhere: `export`."""

from pathlib import Path
from typing import Annotated

import typer

from mining.cli import options as o
from mining.cli.terminal import Bars, print_json, say
from mining.common.defaults import DEFAULT_DB

app = typer.Typer()


@app.command()
def export(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new folder, or an earlier export.")
    ],
    db: o.Db = Path(DEFAULT_DB),
    fine_tuning: Annotated[
        bool, typer.Option("--fine-tuning", help="Add chats for fine-tuning a local model.")
    ] = False,
    kaggle: Annotated[
        bool, typer.Option("--kaggle", help="Add a bundle that solves with no network.")
    ] = False,
    push: Annotated[
        str | None,
        typer.Option(metavar="REPO", help="Upload what gives hints to the Hugging Face Hub."),
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Make a new repository public.")] = False,
    push_all: Annotated[
        bool, typer.Option("--push-all", help="Upload every row, held-out and solved tasks too.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write the store as a Hugging Face dataset, and on request as other bundles."""
    import mining

    report = mining.export(
        folder,
        db=db,
        fine_tuning=fine_tuning,
        kaggle=kaggle,
        push=push,
        public=public,
        push_all=push_all,
        progress=Bars(),
    )
    if as_json:
        print_json(report)
        return
    say(f"Wrote {sum(report.counts.values()):,} rows to {folder}.", "bold")
    say(f"Configurations: {', '.join(report.configurations) or 'none'}")
    if "tactics" in report.configurations:
        say(f"Load one with: datasets.load_dataset({str(folder)!r}, 'tactics')")
    if kaggle:
        say(f"The offline bundle is {folder / 'kaggle'}; its README.md has the steps.")
    if report.url:
        say(f"Uploaded {'every row' if push_all else 'what gives hints'} to {report.url}")
