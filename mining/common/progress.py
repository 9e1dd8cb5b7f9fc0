"""How long jobs report their progress. Remarks go to the `mining` logger."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Tick: TypeAlias = Callable[[], None]


class Progress:
    """Shows nothing. A subclass overrides `counting`, as the command line's does to draw bars."""

    def counting(self, label: str, total: int | None = None) -> AbstractContextManager[Tick]:
        """Hold a function that counts one item as done. `total` may be an estimate."""
        return nullcontext(lambda: None)

    def track(self, items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
        """Yield the items, counting each as done when the next is asked for."""
        with self.counting(label, total) as tick:
            for item in items:
                yield item
                tick()


class Labelled(Progress):
    """Another display, with a name put before each of its labels."""

    def __init__(self, inner: Progress, name: str) -> None:
        self._inner, self._name = inner, name

    def counting(self, label: str, total: int | None = None) -> AbstractContextManager[Tick]:
        return self._inner.counting(f"{self._name}: {label.lower()}", total)


SILENT = Progress()
