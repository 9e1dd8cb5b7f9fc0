"""Filling the store: `build`, which does only what is missing or stale, and its stages."""
