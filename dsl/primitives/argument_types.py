"""The types of the primitives' arguments, and how they are told apart at run time.

Solvers are loose with types (a tuple may stand for a patch, a boolean for a number), so the
primitives look at a value only as closely as they must.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any, TypeAlias, TypeGuard, TypeVar

from dsl.color import Color
from dsl.types import Element, Grid, Object, Patch, Piece, Vector

AnyColor: TypeAlias = Annotated[int, Color]
"""A `Color` or its number. The importer and the reference find color parameters by this mark."""

Numeric: TypeAlias = int | Vector
Function: TypeAlias = Callable[..., Any]
Container: TypeAlias = Collection[Any]

T = TypeVar("T")
U = TypeVar("U")

# A result of one of these types is of the same kind as the argument.
SameContainer = TypeVar("SameContainer", bound=Container)
SamePatch = TypeVar("SamePatch", bound=Patch)
SameElement = TypeVar("SameElement", bound=Element)
SamePiece = TypeVar("SamePiece", bound=Piece)


def is_grid(piece: object) -> TypeGuard[Grid]:
    """Return whether a value that may be a grid or a patch is read as a grid."""
    return isinstance(piece, tuple | list)


def is_object(patch: Iterable[Any]) -> TypeGuard[Object]:
    """Return whether a patch holds cells rather than bare locations."""
    for member in patch:
        return isinstance(member[1], tuple)
    return False


def like(container: object, items: Iterable[Any]) -> Any:
    """Return `items` in a container of the same type; a range or a generator gives a tuple."""
    kind: Any = type(container)
    return kind(items) if kind in (frozenset, set, list) else tuple(items)


def plain(color: int) -> int:
    """Return a color as grids and cells hold it: a bare integer."""
    # `color_at_location` gives None off the grid, and solvers pass that along unchecked.
    return int(color) if isinstance(color, int) else color
