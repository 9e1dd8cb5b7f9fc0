"""The dataset card: what an export holds, who made it, and how to make it again."""

import shlex
from collections import Counter
from collections.abc import Mapping
from importlib import metadata

from mining.common import origins
from mining.corpora.bundled import SPLITS
from mining.exporting.layout import CARD_TITLE
from mining.exporting.provenance import clustering_arguments, run_arguments
from mining.exporting.rendering import render
from mining.inspecting.status import status
from mining.store import Store
from mining.store.rows.clusters import ClusteringRow
from mining.store.rows.imports import ImportRow
from mining.store.rows.programs import CommentaryRow, ProgramRow
from mining.store.rows.tasks import TaskRow


def card(store: Store, splits: Mapping[str, Mapping[str, str]], export_flags: list[str]) -> str:
    """Return the card. `splits` gives each configuration's files, by split."""
    found, clusterings = status(store), store.read(ClusteringRow)
    commands = [
        *map(run_arguments, found.runs),
        *map(clustering_arguments, clusterings),
        ["export", "dataset", *export_flags],
    ]
    authors = {*found.programs, *found.commentaries, *found.spending_by_model}
    credits = {
        table: Counter(store.select(row, "source_name", "license", "written_by"))
        for table, row in {"programs": ProgramRow, "commentaries": CommentaryRow}.items()
    }
    added = {name for (name,) in store.select(ImportRow, "source_name") if ":" not in name}
    return render(
        "card.md",
        title=CARD_TITLE,
        status=found,
        splits=splits,
        models=sorted(authors - set(origins.KEY_FREE) - added),
        sources=sorted(credits["programs"] + credits["commentaries"]),
        credits=credits,
        imported=bool(store.counts()["imports"]),
        clusterings=clusterings,
        generated=Counter(name for (name,) in store.select(TaskRow, "license") if name),
        own_corpora=[name for name in found.corpora if name not in SPLITS],
        bundled_corpora=[name for name in found.corpora if name in SPLITS],
        commands=[" ".join(shlex.join(["arcmine", *words]).splitlines()) for words in commands],
        version=metadata.version("arcmine"),
    )
