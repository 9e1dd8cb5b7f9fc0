"""Plain first-order functions for what ARC solutions keep needing, at any grid size."""
