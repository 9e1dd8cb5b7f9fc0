"""Productions, grammars, and the default grammar in `default.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import resources
from typing import Literal, Self

from dsl import ir
from dsl.errors import ArcmineError
from dsl.ir import Type

STAGE = "stage"

OPERANDS: Mapping[str, Type] = {
    "pieces": Type.PATCHES,
    "obj": Type.PATCH,
    "patch": Type.PATCH,
    "piece": Type.PATCH,
    "grid": Type.GRID,
    "other": Type.PATCH,
    "target": Type.PATCH,
    "motif": Type.GRID,
    "number": Type.NUMBER,
    "color": Type.COLOR,
    "dims": Type.VECTOR,
    STAGE: Type.GRID,
}
"""The names that stand for operands in a production, in the order in which a kernel takes them.

`obj` and `other` need their colors, `patch` and `target` only their locations, and `piece` has
colors if the result needs them. `stage` is always the grid being worked on.
"""

RESULTS = (Type.GRID, Type.PATCH, Type.PATCHES, Type.COLOR, Type.NUMBER)


@dataclass(frozen=True)
class Production:
    """One way to make a value from one or two others. The first three fields are enough.

    One from a patch to a patch is also mapped over lists of patches.
    """

    call: str
    """A DSL expression over the names of `OPERANDS`."""
    type: Type
    cost: int
    """Its share of a program's description length, in bits: rare productions cost more."""
    family: str = "seeing"
    keep: tuple[int | str, ...] = ()
    """Makes it a filter of lists, with `call` as the measure of one patch. Each value is one to
    keep or to drop: a number, or the list's `highest`, `lowest`, `rarest` or `commonest`."""
    tint: Literal["own", "given", ""] = ""
    """If `call` gives only locations: whether they take the patch's color, or the `color` given."""
    mapped: int = 0
    """What mapping it over a list adds to its cost, where that gives much the same as the whole."""
    kernel: str = ""
    """Its compiled twin and that one's options. Without one, the DSL itself is called, slowly."""
    weight: int = 1
    """About how many simple passes over its first operand the kernel is worth."""

    def __post_init__(self) -> None:
        if self.type not in RESULTS or self.cost < 1:
            raise ArcmineError(f"{self.call}: needs a cost of 1 or more, and a type in {_NAMES}")
        if sum(name in OPERANDS for name in self.expression.reads) > 2:
            raise ArcmineError(f"{self.call}: a production has at most two operands")

    @property
    def name(self) -> str:
        """What tells it from the others of its grammar."""
        return f"{self.call} is {'/'.join(map(str, self.keep))}" if self.keep else self.call

    @cached_property
    def expression(self) -> ir.Node:
        """The tree of `call`."""
        return ir.parse_expression(self.call)

    @cached_property
    def operands(self) -> tuple[str, str]:
        """The names of its two operands. The stage takes the place of one that it lacks."""
        first, second, *_ = *(n for n in OPERANDS if n in self.expression.reads), STAGE, STAGE
        return first, second


@dataclass(frozen=True, eq=False)
class Grammar:
    """Productions in order of precedence, and how a puzzle shifts their costs."""

    productions: tuple[Production, ...]
    surcharges: Mapping[str, Mapping[str, int]]
    """For puzzles of the `same_size` and of an `other_size`: what each family costs more."""
    shifts: Mapping[str, int] = field(default_factory=dict)
    """What similar tasks add to the costs of productions, by name."""

    def extended(self, *productions: Production) -> Self:
        """Return the grammar with more productions."""
        return replace(self, productions=(*self.productions, *productions))


@cache
def default_grammar() -> Grammar:
    """Return the grammar that a search uses unless it is given another."""
    families = tomllib.loads(
        resources.files(__package__).joinpath("default.toml").read_text("utf-8")
    )
    surcharges = families.pop("surcharges")
    productions = (
        Production(
            **{**row, "type": Type(row["type"]), "keep": tuple(row.get("keep", ()))}, family=name
        )
        for name, rows in families.items()
        for row in rows
    )
    return Grammar(tuple(productions), surcharges)


_NAMES = ", ".join(RESULTS)
