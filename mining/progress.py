"""How long jobs report their progress. Remarks go to the `mining` logger."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


class Progress:
    """Shows nothing. The command line has a subclass that draws bars."""

    def track(self, items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
        """Yield the items, counting each as done. `total` may be an estimate."""
        yield from items


class Labelled(Progress):
    """Another display, with a name put before each of its labels."""

    def __init__(self, inner: Progress, name: str) -> None:
        self._inner, self._name = inner, name

    def track(self, items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
        return self._inner.track(items, f"{self._name}: {label.lower()}", total)


SILENT = Progress()
