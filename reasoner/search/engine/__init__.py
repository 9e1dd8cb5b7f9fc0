"""Bottom-up enumeration over all of a puzzle's grids at once, on compact arrays."""
