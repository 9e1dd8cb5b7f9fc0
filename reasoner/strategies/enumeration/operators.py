"""Compiling a grammar into operators: its productions, as applied to one value or over a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib import import_module
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dsl.constants import CONSTANTS
from dsl.errors import ArcmineError
from dsl.ir import Type
from reasoner.grammar import OPERANDS, Production
from reasoner.grammar.productions import STAGE
from reasoner.strategies.enumeration import kernels
from reasoner.strategies.enumeration.kernels import colors, figures, growth
from reasoner.strategies.enumeration.kernels.callback import callback
from reasoner.strategies.enumeration.kernels.nonterminals import Mode, Nonterminal, Selection
from reasoner.strategies.enumeration.kernels.sprite import STEPS, Kernel

SPLIT_LAG = 3
"""A list of pieces is no use until it is filtered or mapped. So this much of the cost of that
next step is charged to the split, which keeps the bank from making lists it has no time to use."""

INTERPRETED_WEIGHT = 100

NONTERMINALS = {
    Type.GRID: Nonterminal.GRID,
    Type.PATCH: Nonterminal.OBJECT,
    Type.PATCHES: Nonterminal.PIECES,
    Type.COLOR: Nonterminal.COLOR,
    Type.NUMBER: Nonterminal.NUMBER,
    Type.VECTOR: Nonterminal.SIZE,
}


@dataclass(frozen=True)
class Operator:
    """A production, and how the bank applies it."""

    production: Production
    index: int
    """The production's place in its grammar."""
    result: Nonterminal
    mode: Mode = Mode.APPLY
    rule: int = 0
    """For a filter: the measure to look for, or a `Selection`."""
    source: Nonterminal | None = None
    """The kind of list whose pieces stand, in turn, for the first operand."""
    surcharge: int = 0

    @cached_property
    def operands(self) -> tuple[Nonterminal, Nonterminal]:
        """The nonterminals of the values that it is applied to."""
        first, second = (
            Nonterminal.STAGE if name == STAGE else NONTERMINALS[OPERANDS[name]]
            for name in self.production.operands
        )
        return self.source or first, second


class OperatorTable(NamedTuple):
    """A grammar's operators, their kernels, and a row of `growth.Code` for each."""

    operators: tuple[Operator, ...]
    kernels: growth.Kernels
    codes: NDArray[np.int64]
    indices: NDArray[np.int64]
    """For each operator, its production. A row's cost is what the operator adds to that one's."""


@lru_cache(maxsize=8)
def table_of(productions: tuple[Production, ...]) -> OperatorTable:
    """Return the operators of some productions, in their order."""
    operators = tuple(
        variant
        for index, production in enumerate(productions)
        for operator in _operators(production, index)
        for variant in _over_lists(operator)
    )
    bound = [_kernel(production, index) for index, production in enumerate(productions)]
    distinct, compiled = list(dict.fromkeys(kernel for kernel, _ in bound)), growth.no_kernels()
    for kernel in distinct:
        growth.add_kernel(compiled, kernel)

    def code(operator: Operator) -> growth.Code:
        (kernel, option), production = bound[operator.index], operator.production
        how = distinct.index(kernel), option, operator.mode, operator.rule
        weight = production.weight if production.kernel else INTERPRETED_WEIGHT
        return growth.Code(*how, *operator.operands, operator.result, operator.surcharge, weight)

    indices = np.array([operator.index for operator in operators])
    return OperatorTable(operators, compiled, np.array(list(map(code, operators))), indices)


def _operators(production: Production, index: int) -> Iterator[Operator]:
    plain = Operator(production, index, NONTERMINALS[production.type])
    for wanted in production.keep:
        rule = Selection[wanted.upper()] if isinstance(wanted, str) else wanted
        keep = Operator(production, index, Nonterminal.KEPT, Mode.KEEP, rule, Nonterminal.KEPT)
        yield keep
        if rule == Selection.COMMONEST:
            yield replace(keep, mode=Mode.PICK)
        yield replace(keep, mode=Mode.DROP, surcharge=int(rule < 0))
    if production.call == "size(pieces)":
        yield replace(plain, mode=Mode.COUNT, source=Nonterminal.KEPT)
    elif "pieces" in production.operands:
        raise ArcmineError(f"{production.call}: a list can only be counted, filtered or mapped")
    elif production.type is Type.PATCHES and not production.keep:
        yield replace(plain, mode=Mode.SPLIT, surcharge=SPLIT_LAG)
    elif not production.keep:
        yield plain


def _over_lists(operator: Operator) -> Iterator[Operator]:
    """Yield the operator for each kind of operand that it takes: an object, or a list of them."""
    yield operator
    if operator.operands[0] == operator.result == Nonterminal.OBJECT:
        mapped, images = operator.production.mapped, Nonterminal.IMAGES
        operator = replace(operator, source=Nonterminal.KEPT, result=images, surcharge=mapped)
        yield operator
        yield replace(operator, source=images)
    if operator.source == Nonterminal.KEPT:
        yield replace(operator, source=Nonterminal.PIECES, surcharge=operator.surcharge - SPLIT_LAG)


def _kernel(production: Production, index: int) -> tuple[Kernel, int]:
    """Return a production's kernel, and the sum of its options: numbers, steps or constants."""
    if not production.kernel:
        return callback, index
    path, *words = production.kernel.split()
    module = import_module(f"{kernels.__name__}.{path.partition('.')[0]}")

    def option(word: str) -> int:
        if word in CONSTANTS and not hasattr(module, word):
            step = STEPS.index(CONSTANTS[word])
            return 1 << step if module is figures else step
        return int(getattr(module, word, getattr(colors, word, word)))

    return getattr(module, path.partition(".")[2]), sum(map(option, words))
