"""Helpers and plain records that every layer of `mining` may import."""
