"""Clusters of tactics, search by meaning, and the user's edits to both.

The embedding model, UMAP and HDBSCAN are imported only when there is work for them.
"""

from mining.clusters.catalog import Catalog, ClusterView, show_cluster, tactics
from mining.clusters.embedding import Embedder
from mining.clusters.errors import ClusterError, EmbeddingError
from mining.clusters.excluding import Exclusions, exclude, exclusions
from mining.clusters.naming import rename
from mining.clusters.searching import Match, TextIndex
from mining.clusters.settings import PRESETS
from mining.clusters.stages import Stages
from mining.clusters.texts import TextKind
from mining.clusters.updating import cluster, update_clusters

__all__ = [
    "PRESETS",
    "Catalog",
    "ClusterError",
    "ClusterView",
    "Embedder",
    "EmbeddingError",
    "Exclusions",
    "Match",
    "Stages",
    "TextIndex",
    "TextKind",
    "cluster",
    "exclude",
    "exclusions",
    "rename",
    "show_cluster",
    "tactics",
    "update_clusters",
]
