"""Everything that `solve` needs on a machine with no network, such as a Kaggle notebook."""

import shutil
from importlib import metadata, resources
from pathlib import Path

from mining.exporting.publishing import public_copy
from mining.exporting.rendering import render
from mining.store import Store

PACKAGES = ("dsl", "reasoner", "mining")
NOT_FOR_HINTS = ("embeddings", "scenes", "detections", "runs")
NOT_FOR_SOLVING = (
    *("anthropic", "genai-prices", "google-genai", "httpx2", "openai"),
    *("hdbscan", "scikit-learn", "sentence-transformers", "transformers", "umap-learn"),
    *("arckit", "datasets", "huggingface-hub"),
)
"""The dependencies that a key-free `solve` of a file does without."""


def write_bundle(store: Store, folder: Path) -> None:
    """Write the store's hints, arcmine's own source, and a script that runs them."""
    folder.mkdir()
    public_copy(store, folder / "hints.duckdb", without=NOT_FOR_HINTS)
    for package in PACKAGES:
        with resources.as_file(resources.files(package)) as source:
            unwanted = shutil.ignore_patterns("__pycache__", "arc?-train*")
            shutil.copytree(source, folder / "source" / package, ignore=unwanted)
    requirements = [
        line
        for line in metadata.requires("arcmine") or ()
        if not line.startswith(NOT_FOR_SOLVING) and "extra" not in line
    ]
    (folder / "requirements.txt").write_text("\n".join(requirements) + "\n", "utf-8")
    for name in ("solve.py", "README.md"):
        (folder / name).write_text(render(f"bundle/{name}"), "utf-8")
