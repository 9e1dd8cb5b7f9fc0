"""Assembling outputs from a base grid and layers that each explain cells without contradiction.

Layers are chosen from the top down. A layer may be wrong where a higher one hides it, and the
base shows wherever none lies.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product

import numpy as np

from dsl import ir
from dsl.types import Grid
from reasoner.effort import Budget
from reasoner.strategies.enumeration.bank import Bank, Nodes, Seed
from reasoner.strategies.enumeration.kernels.arena import FIRST, HEIGHT, KIND, VALUE, WIDTH
from reasoner.strategies.enumeration.kernels.bitsets import (
    ANYWHERE,
    GAIN,
    OWN_COLORS,
    Bits,
    Masks,
    Targets,
    best_layers,
    lay_out,
)
from reasoner.strategies.enumeration.kernels.nonterminals import Nonterminal

MAX_LAYERS = 6
MAX_STACK_COST = 110
BEAM = 3
BASES = 2
REGIONS = 150
PAINTS = 40
MAX_MASK_BYTES = 80_000_000

LAYER_COST = 2
REGION_COST = 2
GRID_PAINT_COST = 2
LONE_PAIR_COST = 10
"""Added for a layer that only one pair needs: with that pair left out, it would not be found."""

EXTRA_REACH = 6
"""How much more than the bank's dearest mask a whole layer may cost."""

UNEXPLAINED_COST = 50
"""The guess at what it costs to explain everything that a plain base gets wrong."""


@dataclass(frozen=True)
class Layer:
    """Positions in the assembler's masks, paints and regions."""

    mask: int
    paint: int
    region: int


@dataclass(frozen=True, eq=False)
class Stack:
    """A base and the layers over it, topmost first."""

    base: int
    layers: tuple[Layer, ...]
    cost: int
    uncovered: Bits
    wrong: Bits
    errors: int


@dataclass(frozen=True)
class Assembly:
    """An expression for the outputs, its cost in bits, and how many cells it gets wrong."""

    expression: ir.Node
    cost: int
    errors: int
    nodes: tuple[int, ...]
    """The bank's values that it is put together from."""


def targets_of(outputs: Sequence[Grid]) -> Targets:
    """Return the outputs laid end to end. The padding between them is no color."""
    shapes = [(len(grid), len(grid[0])) for grid in outputs]
    starts = [0, *accumulate(-(-height * width // 64) * 64 for height, width in shapes)]
    cells = np.full(starts[-1], -1, np.int8)
    for start, grid in zip(starts, outputs, strict=False):
        cells[start : start + len(grid) * len(grid[0])] = np.ravel(grid)
    layout = [(start, *shape) for start, shape in zip(starts, shapes, strict=False)]
    return Targets(cells, np.array(layout, np.int64))


def _packed(flags: np.ndarray) -> Bits:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


def _counts(bits: Bits) -> np.ndarray:
    counts: np.ndarray = np.bitwise_count(bits).sum(axis=-1, dtype=np.int64)
    return counts


def _taken(masks: Masks, chosen: np.ndarray) -> Masks:
    return Masks(masks.covers[chosen], masks.rights[chosen], masks.costs[chosen])


def _fitting_grids(bank: Bank, targets: Targets) -> Nodes:
    nodes, layout = bank.nodes(Nonterminal.GRID), targets.layout
    for field, column in ((HEIGHT, 1), (WIDTH, 2)):
        sides = bank.field(nodes, field)[:, : len(layout)]
        nodes = nodes[(sides == layout[:, column]).all(axis=1)]
    return nodes[: 2 * MAX_MASK_BYTES // len(targets.cells)]


def matching_nodes(bank: Bank, seeds: Sequence[Seed]) -> Iterator[tuple[Seed, int]]:
    """Yield the seeds that the bank has, with their nodes. Patches need only lie alike."""
    patches: dict[bytes, int] = {}
    for seed in seeds:
        targets, is_grid = targets_of(seed.values), seed.type is ir.Type.GRID
        filled = _packed(targets.cells >= 0)
        if is_grid or not patches:
            nodes = _fitting_grids(bank, targets) if is_grid else bank.nodes(Nonterminal.OBJECT)
            covers, rights = np.zeros((2, len(nodes), len(filled)), np.uint64)
            lay_out(bank.arena, nodes, targets, covers, rights)
            if is_grid:
                yield from ((seed, int(n)) for n in nodes[(rights == filled).all(axis=1)][:1])
                continue
            patches = dict(zip(map(bytes, covers[::-1]), nodes[::-1].tolist(), strict=True))
        if bytes(filled) in patches:
            yield seed, patches[bytes(filled)]


class Assembler:
    """Searches a bank, as it stands, for stacks that reproduce the training outputs."""

    def __init__(self, bank: Bank, targets: Targets, budget: Budget) -> None:
        self._bank, self._targets, self._budget = bank, targets, budget
        self._everything = _packed(targets.cells >= 0)
        self._grid_nodes = _fitting_grids(bank, targets)
        self._grids = self._laid_out(self._grid_nodes)
        self._errors = _counts(self._everything & ~self._grids.rights)
        origins = bank.arena.origins
        self._blank = origins[origins[self._grid_nodes, FIRST], KIND] == Nonterminal.COLOR
        budget.spend(400)

    def stages(self) -> list[Assembly]:
        """Return grids of the outputs' sizes to search on from: the closest, then the cheapest.

        Neither the stage itself nor a blank canvas is a step forward.
        """
        indices = np.flatnonzero(~self._blank & (self._errors > 0) & (self._grids.costs > 0))
        if not len(indices):
            return []
        errors = self._errors[indices]
        promise = self._grids.costs[indices] + UNEXPLAINED_COST * errors / errors[0]
        closest = indices[np.argsort(promise, kind="stable")[:2]].tolist()
        chosen = dict.fromkeys([closest[0], *indices[:1].tolist(), *closest, *indices[:4].tolist()])
        return [self._assembly(self._bare(index)) for index in chosen]

    def assemblies(self) -> tuple[list[Assembly], list[Assembly]]:
        """Return the cheapest exact stacks found, and each base's best partial one, best first."""
        if not len(self._grid_nodes):
            return [], []
        stacks = [self._bare(index) for index in np.flatnonzero(self._errors == 0)[: 2 * BEAM]]
        partial = []
        self._prepare_layers()
        for reach, bare in product(self._reaches(), self._bare_stacks()):
            ceiling = min((stack.cost + 8 for stack in stacks), default=MAX_STACK_COST)
            found = list(self._descend(bare, reach, ceiling)) if bare.errors else []
            stacks += [stack for stack in found if not stack.errors]
            partial += sorted((stack for stack in found if stack.errors), key=self._worth)[:1]
        stacks = sorted({(s.base, s.layers): s for s in stacks}.values(), key=lambda s: s.cost)
        partial = sorted({s.wrong.tobytes(): s for s in partial[::-1]}.values(), key=self._worth)
        return list(map(self._assembly, stacks[:8])), list(map(self._assembly, partial[:2]))

    def _reaches(self) -> list[int]:
        """Return limits on a layer's cost. Low ones keep dear coincidences from luring the beam."""
        full = self._bank.level + EXTRA_REACH
        return [full - 9, full] if self._budget.left < 60_000 else [full - 10, full - 5, full]

    def _laid_out(self, nodes: Nodes) -> Masks:
        covers, rights = np.zeros((2, len(nodes), len(self._everything)), np.uint64)
        self._budget.spend(lay_out(self._bank.arena, nodes, self._targets, covers, rights) // 1000)
        return Masks(covers, rights, self._bank.costs(nodes))

    def _prepare_layers(self) -> None:
        self._mask_nodes = self._bank.nodes(Nonterminal.OBJECT)[
            : MAX_MASK_BYTES // self._everything.nbytes
        ]
        self._masks = self._laid_out(self._mask_nodes)

        head = self._masks.covers[: 2 * REGIONS]
        areas = np.stack([head, self._everything & ~head], axis=1).reshape(-1, head.shape[1])
        firsts = {area.tobytes(): index for index, area in reversed(list(enumerate(areas)))}
        self._region_sources = np.array(sorted(firsts.values())[:REGIONS], np.int64)
        areas = areas[self._region_sources]
        costs = self._masks.costs[self._region_sources // 2] + REGION_COST
        self._regions = Masks(areas, areas, costs)

        colors = self._bank.nodes(Nonterminal.COLOR)[: 8 * PAINTS]
        layout, cells = self._targets.layout, self._targets.cells
        lengths = np.diff(layout[:, 0], append=len(cells))
        values = self._bank.field(colors, VALUE)[:, : len(layout)].astype(np.int8)
        rights = _packed(np.repeat(values, lengths, axis=1) == cells)
        rights = np.concatenate([rights, self._grids.rights[: 4 * PAINTS]])
        nodes = np.concatenate([colors, self._grid_nodes[: 4 * PAINTS]])
        costs = self._bank.costs(nodes) + GRID_PAINT_COST * (np.arange(len(nodes)) >= len(colors))
        order = np.argsort(costs, kind="stable")
        self._paint_nodes, self._paints = nodes[order], _taken(Masks(rights, rights, costs), order)
        self._budget.spend(700)

    def _bare(self, index: int) -> Stack:
        wrong = self._everything & ~self._grids.rights[index]
        node, cost = int(self._grid_nodes[index]), int(self._grids.costs[index])
        return Stack(node, (), cost, self._everything, wrong, int(self._errors[index]))

    def _bare_stacks(self) -> list[Stack]:
        if not len(self._errors):
            return []
        costs = self._grids.costs
        self._plain_errors = max(1, int(self._errors[costs <= costs[0] + 4].min()))
        promise = costs + UNEXPLAINED_COST * self._errors / self._plain_errors
        ranked = np.argsort(promise, kind="stable")
        # What is closest is often the top layer, so the stage and canvases are always tried too.
        canvases = [*np.flatnonzero(self._blank)[:1], *ranked[self._blank[ranked]][:1]]
        plain = [*np.flatnonzero(costs[:1] == 0), *canvases]
        stacks: dict[bytes, Stack] = {}
        for stack in map(self._bare, [*plain, *ranked[: 8 * BASES]]):
            stacks.setdefault(stack.wrong.tobytes(), stack)
        return sorted(list(stacks.values())[: len(set(plain)) + BASES], key=self._promise)

    def _promise(self, stack: Stack) -> float:
        return stack.cost / 2 + UNEXPLAINED_COST * stack.errors / self._plain_errors

    def _worth(self, stack: Stack) -> float:
        """Return a score for a stack as a first step, where a dubious layer does lasting harm."""
        return self._promise(stack) + stack.cost / 2

    def _descend(self, bare: Stack, reach: int, ceiling: int) -> Iterator[Stack]:
        """Yield the stacks that a beam search builds on a base, at a cost below `ceiling`."""
        beam = [bare]
        for _ in range(MAX_LAYERS):
            grown: dict[bytes, Stack] = {}
            for stack in beam:
                for child in self._children(stack, min(reach, ceiling - stack.cost - LAYER_COST)):
                    yield child
                    if child.errors:
                        grown.setdefault(child.wrong.tobytes(), child)
                    else:
                        ceiling = min(ceiling, child.cost + 6)
            beam = sorted(grown.values(), key=self._promise)[:BEAM]

    def _children(self, stack: Stack, reach: int) -> Iterator[Stack]:
        if reach < 1 or self._budget.exhausted:
            return
        useful = np.flatnonzero((self._paints.rights & stack.wrong).any(axis=1))[:PAINTS]
        best = np.zeros((BEAM, 6), np.int64)
        paints = _taken(self._paints, useful)
        work = best_layers(
            self._masks, paints, self._regions, stack.uncovered, stack.wrong, reach, best
        )
        self._budget.spend(70 + work // 1000)
        for mask, paint, region, cost, gain, _ in best[best[:, GAIN] > 0].tolist():
            cover = self._masks.covers[mask]
            if region != ANYWHERE:
                cover = cover & self._regions.covers[region]
            pairs = np.bitwise_or.reduceat(cover & stack.wrong, self._targets.layout[:, 0] // 64)
            lone = np.count_nonzero(pairs) == 1 < len(pairs)
            layer = Layer(mask, paint if paint == OWN_COLORS else int(useful[paint]), region)
            yield Stack(
                stack.base,
                (*stack.layers, layer),
                stack.cost + cost + LAYER_COST + LONE_PAIR_COST * int(lone),
                stack.uncovered & ~cover,
                stack.wrong & ~cover,
                stack.errors - gain,
            )

    def _assembly(self, stack: Stack) -> Assembly:
        expression = self._bank.expression(stack.base)
        for layer in reversed(stack.layers):
            expression = self._painted(expression, layer)
        self._budget.spend(60 + 10 * sum(1 for _ in expression.walk()))
        masks = (self._mask_nodes[layer.mask] for layer in stack.layers)
        paints = (self._paint_nodes[at.paint] for at in stack.layers if at.paint != OWN_COLORS)
        nodes = (stack.base, *masks, *paints)
        return Assembly(
            expression, stack.cost - self._bank.repeated_cost(nodes), stack.errors, nodes
        )

    def _painted(self, below: ir.Node, layer: Layer) -> ir.Node:
        bank = self._bank
        patch = bank.expression(self._mask_nodes[layer.mask], colored=layer.paint == OWN_COLORS)
        if layer.region != ANYWHERE:
            mask, outside = divmod(self._region_sources[layer.region], 2)
            region = bank.expression(self._mask_nodes[mask], colored=False)
            patch = ir.call("part_outside" if outside else "part_in", patch, region)
        if layer.paint == OWN_COLORS:
            return ir.call("paint_onto_grid", below, patch)
        paint = self._paint_nodes[layer.paint]
        if bank.arena.origins[paint, KIND] == Nonterminal.COLOR:
            return ir.call("fill", below, bank.expression(paint), patch)
        return ir.call(
            "paint_onto_grid", below, ir.call("to_object", patch, bank.expression(paint))
        )
