"""Generating new, verified tasks from the stored ones. `docs/generating.md` is the guide."""
