"""The commands that would repeat what was done to a store."""

from collections.abc import Mapping

from mining.solving.ablate import ROWS
from mining.store.rows.clusters import ClusteringRow
from mining.store.rows.runs import RunRow

_FLAGS = {
    ("library", "False"): ["--no-library"],
    ("effort", "None"): ["--no-search"],
    ("recomment", "True"): ["--recomment"],
    ("hints_from_eval", "True"): ["--hints-from-eval"],
    ("dry_run", "True"): ["--dry-run"],
    ("hints", "none"): ["--no-hints"],
}
_OPTIONS = {
    "effort": "--effort",
    "limit": "--limit",
    "seed": "--seed",
    "solver model": "--model",
    "samples": "--samples",
    "repairs": "--repairs",
}
_DEFAULTS = {("effort", "normal"), ("limit", "None"), ("seed", "0")}
_SET_BY_A_ROW = {("effort", "None"), ("hints", "none")}


def run_arguments(run: RunRow) -> list[str]:
    """Return the arguments that repeat a run."""
    settings = {one.name: one.value for one in run.settings}
    corpus = f"{run.corpus}:{settings['task']}" if "task" in settings else run.corpus
    omitted = _DEFAULTS
    if run.command == "import":
        words = ["import", settings["path"], "--corpus", corpus]
    elif run.command == "generate":
        words = ["generate", "--kind", "rules", "--count", settings.pop("limit"), "--out", "FILE"]
    elif run.command == "cluster":
        words = ["cluster"]
    elif run.command == "solve" and (row := _ablation_row(settings)):
        words = ["ablate", corpus, "--row", row]
        omitted = omitted | _SET_BY_A_ROW | {("samples", settings.get("samples", ""))}
    else:
        words = [run.command, corpus]
    for name, value in settings.items():
        if (name, value) not in omitted:
            words += _FLAGS.get((name, value), [_OPTIONS[name], value] if name in _OPTIONS else [])
    return words


def clustering_arguments(clustering: ClusteringRow) -> list[str]:
    """Return the arguments that cluster with the same embeddings and seed."""
    model, seed = clustering.embedding_model, clustering.seed
    return ["cluster", "--embedding-model", model, "--seed", str(seed)]


def _ablation_row(settings: Mapping[str, str]) -> str | None:
    """Return the row that a run was, if only `ablate` can ask for it."""
    way = (settings.get("hints"), settings.get("recipe", "None"), float(settings.get("share", 1)))
    rows = (name for name, row in ROWS.items() if (row.hints, str(row.recipe), row.share) == way)
    return next((name for name in rows if name not in ("hints", "no-hints", "full")), None)
