"""Everything that `solve` needs on a machine with no network, such as a Kaggle notebook."""

import shutil
from importlib import metadata, resources
from pathlib import Path

from mining.exporting.rendering import render
from mining.store import Row, Store, bulk
from mining.store.rows.clusters import EmbeddingRow
from mining.store.rows.programs import RejectionRow
from mining.store.rows.runs import CallRow, RunRow, RunTaskRow, SolutionRow
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, StageRow

PACKAGES = ("dsl", "reasoner", "mining")
NOT_FOR_HINTS = (
    *(EmbeddingRow, SceneRow, DetectionRow),
    *(StageRow, SearchRow, RejectionRow),
    *(RunRow, RunTaskRow, SolutionRow, CallRow),
)
NOT_FOR_SOLVING = (
    *("anthropic", "genai-prices", "google-genai", "httpx2", "openai"),
    *("hdbscan", "scikit-learn", "sentence-transformers", "transformers", "umap-learn"),
    *("arckit", "datasets", "huggingface-hub"),
)
"""The dependencies that a key-free `solve` of a file does without."""


def write_bundle(tables: dict[type[Row], Path], folder: Path) -> None:
    """Write a store of the exported hints, arcmine's own source, and a script that runs them."""
    hints = Store(folder / "hints.duckdb", create=True)
    bulk.load(hints, {table: path for table, path in tables.items() if table not in NOT_FOR_HINTS})
    for package in PACKAGES:
        with resources.as_file(resources.files(package)) as source:
            unwanted = shutil.ignore_patterns("__pycache__", "arc1-train")
            shutil.copytree(source, folder / "source" / package, ignore=unwanted)
    requirements = [
        line
        for line in metadata.requires("arcmine") or ()
        if not line.startswith(NOT_FOR_SOLVING) and "extra" not in line
    ]
    (folder / "requirements.txt").write_text("\n".join(requirements) + "\n", "utf-8")
    for name in ("solve.py", "README.md"):
        (folder / name).write_text(render(f"bundle/{name}"), "utf-8")
