"""The stock: what the leads have to graft into one another, learnt by running them.

A *part* computes something from the input, such as the largest object. A *step* turns a value into
another of its kind, such as its halo. The more leads agree on either, the sooner it is tried.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from dsl.programs import Program
from reasoner.replay.grafts import SUBJECT, Graft
from reasoner.replay.kinds import Kind, kind_of
from reasoner.replay.lines import Line, names_in, needed_for, renamed
from reasoner.replay.machine import Value
from reasoner.replay.sketches import sketch_of
from reasoner.replay.variants import Variant

MAX_CHUNKS = 6


@dataclass
class _Entry:
    """A graft, and the ranks of the leads that have it."""

    kind: Kind
    graft: Graft
    ranks: set[int] = field(default_factory=set)

    @property
    def support(self) -> float:
        return sum(1 / (8 + rank) for rank in sorted(self.ranks)) / len(self.graft.lines)


class Stock:
    """Parts, steps and chunks. Fill it first: the order is fixed when it is first read."""

    def __init__(self, given: Value) -> None:
        self._given = given
        self._parts: dict[Hashable, _Entry] = {}
        self._steps: dict[Hashable, _Entry] = {}
        self.chunks: list[Graft] = []
        """The nearest leads' chunks that turn a grid into a grid, as steps."""

    @cached_property
    def parts(self) -> Mapping[Kind, Sequence[Graft]]:
        """The shortest way to each distinct value, the best supported first."""
        return _ranked(self._parts)

    @cached_property
    def steps(self) -> Mapping[Kind, Sequence[Graft]]:
        """The lines that changed a value without changing its kind, likewise."""
        return _ranked(self._steps)

    def add(self, variant: Variant, values: Mapping[tuple[int, str], Value]) -> None:
        """Take in an unedited variant, given what its lines computed."""
        lines, held = variant.lines, {"I": self._given}
        for (number, name), value in values.items():
            if value.number != self._given.number and (kind := kind_of(value.content)):
                part = Graft(variant.sources, needed_for(name, lines[: number + 1]), name)
                _vote(self._parts, value.number, _Entry(kind, part), variant.rank)
                if step := _as_step(lines[number], value, held):
                    entry = _Entry(kind, Graft.of(step, *variant.sources))
                    _vote(self._steps, (kind, step), entry, variant.rank)
            held[name] = value

    def add_chunks(self, variant: Variant) -> None:
        """Take in a lead's chunks, with colors cast as in this variant, while there is room."""
        for chunk, call in product(variant.lead.chunks, variant.lead.calls):
            if call.startswith(f"{chunk.name}(") and len(self.chunks) < MAX_CHUNKS:
                lines = sketch_of(Program(chunk.applied(call))).filled(variant.filling)
                on_subject = tuple(renamed(line, {"I": SUBJECT}) for line in lines)
                self.chunks.append(Graft(variant.sources, on_subject, "O"))


def _vote(entries: dict[Hashable, _Entry], key: Hashable, offered: _Entry, rank: int) -> None:
    entry = entries.setdefault(key, offered)
    entry.ranks.add(rank)
    if len(offered.graft.lines) < len(entry.graft.lines):
        entry.graft = offered.graft


def _ranked(entries: Mapping[Hashable, _Entry]) -> Mapping[Kind, Sequence[Graft]]:
    ranked = defaultdict(list)
    for entry in sorted(entries.values(), key=lambda entry: -entry.support):
        ranked[entry.kind].append(entry.graft)
    return ranked


def _as_step(line: Line, value: Value, held: Mapping[str, Value]) -> str | None:
    """Return the line's expression of `SUBJECT`, if it changes one variable besides the input."""
    target, _, expression = line.text.partition(" = ")
    read = [name for name in names_in(expression) if name in held]
    subject, *others = [name for name in read if name != "I"] or ["I"]
    before = held[subject]
    if others or not read or not target.isidentifier() or before.number == value.number:
        return None
    if kind_of(before.content) is not kind_of(value.content):
        return None
    return renamed(Line(expression, ()), {subject: SUBJECT}).text
