"""The 22 unit patterns, each an operator from grid to grid."""
