"""Chunks that behave alike, merged and ranked, and their use in new programs."""

from mining.chunks.catalog import ChunkGroup, merged_chunks
from mining.chunks.linking import link_chunks
from mining.chunks.updating import update_chunks

__all__ = ["ChunkGroup", "link_chunks", "merged_chunks", "update_chunks"]
