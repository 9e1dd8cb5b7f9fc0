"""The dataset card: what an export holds, who made it, and how to make it again."""

import shlex
from collections.abc import Mapping
from importlib import metadata

from mining import origins
from mining.corpora.bundled import SPLITS
from mining.exporting.rendering import render
from mining.store import Store
from mining.store.rows.clusters import ClusteringRow
from mining.store.rows.runs import RunRow
from mining.summary import status

_FLAGS = {
    ("library", "False"): ["--no-library"],
    ("effort", "None"): ["--no-search"],
    ("effort", "normal"): [],
    ("recomment", "True"): ["--recomment"],
    ("hints_from_eval", "True"): ["--hints-from-eval"],
    ("hints", "none"): ["--no-hints"],
}
_VALUED = {"effort": "--effort", "limit": "--limit", "solver model": "--model"}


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
    for name, value in settings.items():
        if (name, value) in _FLAGS:
            words += _FLAGS[name, value]
        elif name in _VALUED and value != "None":
            words += [_VALUED[name], value]
    return words
