"""Cell rules: the cells that are in these sets, and not in those, take this color."""
