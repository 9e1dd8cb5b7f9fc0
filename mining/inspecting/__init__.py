"""Read-only reports on a store: `show` for one task, and `status` for the whole."""
