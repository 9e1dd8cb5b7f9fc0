"""Fragments: subexpressions collected from retrieved programs as they run, for reuse in others.

A *part* computes something from the input, such as the largest object. A *step* turns a value into
another of its type, such as its halo. The more programs agree on either, the sooner it is tried.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from dsl import ir
from dsl.ir import Type
from dsl.programs import Program
from reasoner.interpreter import Value, is_meterable
from reasoner.strategies.adaptation.variants import Variant, filled, sketch_of

SUBJECT = "__subject__"
"""In a fragment, the variable that it is applied to. No program can spell it."""

TYPES = (Type.GRID, Type.GRIDS, Type.PATCH, Type.PATCHES)
MAX_CHUNKS = 6


@dataclass(frozen=True)
class Fragment:
    """Lines that make `variable` of the input and perhaps of `SUBJECT`, and the tasks they owe."""

    sources: tuple[str, ...]
    lines: ir.Body
    variable: str

    @classmethod
    def of(cls, expression: ir.Node, *sources: str) -> "Fragment":
        """Return the fragment that computes one expression."""
        return cls(sources, (ir.assign(SUBJECT, expression),), SUBJECT)

    def setting(self, target: str, taken: set[str]) -> ir.Body:
        """Return lines that set `target`. Their other variables get names not yet `taken`."""
        names = {SUBJECT: target, self.variable: target}
        for name in (name for line in self.lines for name in line.binds):
            if name not in names and name != "_":
                names[name] = ir.fresh_name(name, taken)
                taken.add(names[name])
        return tuple(ir.rename(line, names) for line in self.lines)


@dataclass
class _Entry:
    """A fragment, and the ranks of the programs that have it."""

    type: Type
    fragment: Fragment
    ranks: set[int] = field(default_factory=set)

    @property
    def support(self) -> float:
        return sum(1 / (8 + rank) for rank in sorted(self.ranks)) / len(self.fragment.lines)


class FragmentPool:
    """Parts, steps and chunks. Fill it first: the order is fixed when it is first read."""

    def __init__(self, given: Value) -> None:
        self._given = given
        self._parts: dict[Hashable, _Entry] = {}
        self._steps: dict[Hashable, _Entry] = {}
        self.chunks: list[Fragment] = []
        """The nearest tasks' chunks that turn a grid into a grid, as steps."""

    @cached_property
    def parts(self) -> Mapping[Type | None, Sequence[Fragment]]:
        """By type, the shortest way to each distinct value, the best supported first."""
        return _ranked(self._parts)

    @cached_property
    def steps(self) -> Mapping[Type | None, Sequence[Fragment]]:
        """The lines that changed a value without changing its type, likewise."""
        return _ranked(self._steps)

    def add(self, variant: Variant, values: Mapping[tuple[int, str], Value]) -> None:
        """Take in an unedited variant, given what its lines computed."""
        lines, held = variant.lines, {ir.INPUT.id: self._given}
        for (number, name), value in values.items():
            type = ir.type_of_value(value.content)
            if value.number != self._given.number and type and type in TYPES:
                part = Fragment(variant.sources, ir.needed_for(name, lines[: number + 1]), name)
                _vote(self._parts, value.number, _Entry(type, part), variant.rank)
                if step := _as_step(lines[number], value, held):
                    entry = _Entry(type, Fragment.of(step, *variant.sources))
                    _vote(self._steps, (type, step), entry, variant.rank)
            held[name] = value

    def add_chunks(self, variant: Variant) -> None:
        """Take in a task's chunks, with colors assigned as in this variant, while there is room."""
        for chunk, call in product(variant.hint.chunks, variant.hint.calls):
            wanted = call.startswith(f"{chunk.name}(") and len(self.chunks) < MAX_CHUNKS
            if wanted and is_meterable(source := chunk.applied(call)):
                lines = filled(sketch_of(Program(source)), variant.colors)
                on_subject = tuple(ir.rename(line, {ir.INPUT.id: SUBJECT}) for line in lines)
                self.chunks.append(Fragment(variant.sources, on_subject, ir.OUTPUT.id))


def _vote(entries: dict[Hashable, _Entry], key: Hashable, offered: _Entry, rank: int) -> None:
    entry = entries.setdefault(key, offered)
    entry.ranks.add(rank)
    if len(offered.fragment.lines) < len(entry.fragment.lines):
        entry.fragment = offered.fragment


def _ranked(entries: Mapping[Hashable, _Entry]) -> Mapping[Type | None, Sequence[Fragment]]:
    ranked = sorted(entries.values(), key=lambda entry: -entry.support)
    return {type: [entry.fragment for entry in ranked if entry.type is type] for type in TYPES}


def _as_step(line: ir.Node, value: Value, held: Mapping[str, Value]) -> ir.Node | None:
    """Return the line's expression of `SUBJECT`, if it changes one variable besides the input."""
    read = [name for name in line.reads if name in held]
    subject, *others = [name for name in read if name != ir.INPUT.id] or [ir.INPUT.id]
    before = held[subject]
    if others or not read or not isinstance(line, ir.Assign) or before.number == value.number:
        return None
    same_type = ir.type_of_value(before.content) is ir.type_of_value(value.content)
    return ir.substitute(line.value, {subject: ir.Name(SUBJECT)}) if same_type else None
