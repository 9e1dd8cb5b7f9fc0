"""The dataset card: what an export holds, who made it, and how to make it again."""

import shlex
from collections.abc import Mapping
from importlib import metadata

from mining import origins
from mining.corpora.bundled import SPLITS
from mining.exporting.rendering import render
from mining.solving.ablate import ROWS
from mining.store import Store
from mining.store.rows.clusters import ClusteringRow
from mining.store.rows.runs import RunRow
from mining.summary import status

_FLAGS = {
    ("library", "False"): ["--no-library"],
    ("effort", "None"): ["--no-search"],
    ("recomment", "True"): ["--recomment"],
    ("hints_from_eval", "True"): ["--hints-from-eval"],
    ("hints", "none"): ["--no-hints"],
}
_VALUED = {"effort": "--effort", "limit": "--limit", "seed": "--seed", "solver model": "--model"}
_DEFAULTS = {("effort", "normal"), ("effort", "None"), ("limit", "None"), ("seed", "0")}


def card(store: Store, splits: Mapping[str, Mapping[str, str]], export_flags: list[str]) -> str:
    """Return the card. `splits` gives each configuration's files, by split."""
    found, clusterings = status(store), store.read(ClusteringRow)
    commands = [_command(run) for run in found.runs]
    for one in clusterings:
        commands.append(
            ["cluster", "--embedding-model", one.embedding_model, "--seed", str(one.seed)]
        )
    commands.append(["export", "dataset", *export_flags])
    authors = {*found.programs, *found.commentaries, *found.spending_by_model}
    return render(
        "card.md",
        status=found,
        splits=splits,
        models=sorted(authors - set(origins.KEY_FREE)),
        clusterings=clusterings,
        own_corpora=[name for name in found.corpora if name not in SPLITS],
        bundled_corpora=[name for name in found.corpora if name in SPLITS],
        commands=[" ".join(shlex.join(["arcmine", *words]).splitlines()) for words in commands],
        version=metadata.version("arcmine"),
    )


def _command(run: RunRow) -> list[str]:
    """Return the arguments that repeat a run."""
    settings = {one.name: one.value for one in run.settings}
    if run.command == "import":
        return ["import", settings["path"], "--corpus", run.corpus]
    words = [run.command, run.corpus]
    flags = _FLAGS
    if run.command == "solve" and (row := _ablation_row(settings)):
        words, flags = ["ablate", run.corpus, "--row", row], {}
    for name, value in settings.items():
        if (name, value) in flags:
            words += flags[name, value]
        elif name in _VALUED and (name, value) not in _DEFAULTS:
            words += [_VALUED[name], value]
    return words


def _ablation_row(settings: Mapping[str, str]) -> str | None:
    """Return the row that a run was, if only `ablate` can ask for it."""
    way = (settings.get("hints"), settings.get("recipe", "None"), float(settings.get("share", 1)))
    rows = (name for name, row in ROWS.items() if (row.hints, str(row.recipe), row.share) == way)
    return next((name for name in rows if name not in ("hints", "no-hints", "full")), None)
