"""The enumeration's nonterminals, and the ways an operator can treat its operands."""

from enum import IntEnum


class Nonterminal(IntEnum):
    """A type, refined by how the value was made, which limits what may be done with it next."""

    STAGE = 0
    """The grid being worked on: the input, or what a first step made of it."""
    GRID = 1
    OBJECT = 2
    PIECES = 3
    """What a grid or an object is cut into."""
    KEPT = 4
    """The pieces that pass a filter."""
    IMAGES = 5
    """The results of mapping over pieces, which can only be mapped again."""
    COLOR = 6
    NUMBER = 7
    SIZE = 8


class Mode(IntEnum):
    """What the bank does with an operator's kernel."""

    APPLY = 0
    """Run it on the operand, or on each piece of a list."""
    SPLIT = 1
    """Cut the operand into pieces, along the labels that the kernel draws."""
    KEEP = 2
    """Keep the pieces whose measure, as the kernel gives it, passes a `Selection`."""
    DROP = 3
    """Keep the others."""
    PICK = 4
    """Take the first that would be kept."""
    COUNT = 5
    """Count the pieces."""


class Selection(IntEnum):
    """Which value of a measure a filter looks for. A number from 0 up stands for itself."""

    HIGHEST = -1
    LOWEST = -2
    RAREST = -3
    COMMONEST = -4
