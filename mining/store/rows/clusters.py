"""Rows for embeddings, clusters of tactics, and the user's edits."""

from dataclasses import dataclass

from mining.store.table import Row


@dataclass(frozen=True)
class EmbeddingRow(Row, table="embeddings", key=("model", "text")):
    """A text's unit vector. `mining.store.vectors` moves many at once, as a matrix."""

    model: str
    text: str
    vector: tuple[float, ...]


@dataclass(frozen=True)
class Exemplar:
    """A tactic that stands for its cluster."""

    tactic_id: str
    task_id: str
    heading: str
    description: str


@dataclass(frozen=True)
class ClusterRow(Row, table="clusters", key=("id",)):
    """Tactics that give much the same advice. Ids count from 1, the largest cluster first."""

    id: int
    name: str
    named_by: str
    """`label`, `user` or a model's name."""
    label: str
    """The name drawn from its tactics, which stands until someone gives another."""
    size: int
    """Its tactics, not counting noise."""
    exemplars: tuple[Exemplar, ...]
    """Up to five central tactics with different headings."""
    dsl_functions: tuple[str, ...]
    """Up to six that a tenth of its tactics list, and no more rarely than tactics at large."""
    patterns: tuple[str, ...]
    """Likewise over its tasks: patterns that a program calls, or that reproduce every pair."""
    task_ids: tuple[str, ...]
    """The most central first."""
    x: float
    """With `y`, its median on the map."""
    y: float
    summary: str = ""
    """Up to seven key phrases, each with the share of its tactics that use it."""
    use_when: str = ""
    """What sets its tasks' grids apart, as the end of the sentence "Use when ..."."""


@dataclass(frozen=True)
class ThemeRow(Row, table="themes", key=("id",)):
    """Clusters on one subject. Ids count from 1, the theme with most tactics first."""

    id: int
    name: str
    summary: str
    use_when: str
    size: int
    cluster_ids: tuple[int, ...]


@dataclass(frozen=True)
class TacticClusterRow(Row, table="tactic_clusters", key=("tactic_id",)):
    """Where a tactic lies: in which cluster, and where on the map."""

    tactic_id: str
    task_id: str
    cluster_id: int | None
    """`None` for noise."""
    nearest_cluster_id: int
    """The tactic's own cluster or, for noise, the one it is most like."""
    similarity: float
    """The cosine between the tactic and that cluster's center."""
    x: float
    y: float


@dataclass(frozen=True)
class Recipe:
    """How texts, once embedded, become clusters."""

    neighbors: int
    dimensions: int
    min_distance: float
    runs: int
    """How many UMAP layouts, each from its own seed, are pooled."""
    min_cluster_size: int | None
    """In distinct texts. `None` lets it grow with their number."""
    min_samples: int | None
    """`None` makes it equal to the minimum size."""
    function_weight: float = 0.0
    """How much a tactic's DSL functions count, against 1 for its text."""
    smoothing: int = 0
    """How many times each vector is drawn toward its neighbors."""
    classic_layout: bool = False
    """Whether to lay out as UMAP did before version 0.6."""
    word_weight: float = 0.0
    """How much the very words of a tactic and its cue count, against 1 for its embedding."""
    refine: bool = False
    """Whether like clusters then merge, and each text joins the one with the nearest center."""


@dataclass(frozen=True)
class ClusteringRow(Row, table="clusterings", key=("fingerprint",)):
    """The settings behind the stored clusters. There is at most one such row."""

    embedding_model: str
    seed: int
    recipe: Recipe
    custom_stages: bool
    fingerprint: str
    """Of the tactics that were clustered, and their tasks' patterns."""


@dataclass(frozen=True)
class ClusterNameRow(Row, table="cluster_names", key=("id",)):
    """A name from the user or a model, and the texts it was given to, which it follows."""

    id: str
    name: str
    origin: str
    """`user` or a model's name."""
    texts: tuple[str, ...]


@dataclass(frozen=True)
class ExclusionRow(Row, table="exclusions", key=("kind", "value")):
    """Something kept out of hints: a `tactic` by its text, a `task` by its id, or an `origin`."""

    kind: str
    value: str
