"""What can go wrong in clustering, searching and editing."""

from dsl.errors import ArcmineError


class ClusterError(ArcmineError):
    """A setting, a name or an edit makes no sense for this store."""


class EmbeddingError(ClusterError):
    """The embedding model cannot be loaded, or gave vectors that cannot be used."""
