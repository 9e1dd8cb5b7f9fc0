"""The neighborhood of a variant: those one edit away, the likeliest first.

An edit's cost says how seldom its kind has helped. It orders the edits, and adds to the length of
any program that comes of one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import log2
from typing import TypeAlias

from dsl import ir
from dsl.ir import Type
from reasoner.strategies.adaptation.colors import HOLES, ColorRoles
from reasoner.strategies.adaptation.fragments import Fragment, FragmentPool
from reasoner.strategies.adaptation.mutations import WRAPPERS, Mutation, mutations
from reasoner.strategies.adaptation.variants import Variant, variable_types

SKIP_COST = 2.0
COLOR_COST, WORD_COST, CALL_COST = 3.0, 3.5, 4.2
WRAPPER_COST = 5.2
DRAFT_COST, STEP_COST, PART_COST, CHUNK_COST, FIRST_STEP_COST = 2.5, 2.5, 3.0, 3.5, 3.5
"""For the first of a ranked list. Each doubling of the place adds a bit."""

LONGEST_LIST = 8

_Edit: TypeAlias = tuple[float, Callable[[], Variant]]


def neighbors(
    variant: Variant,
    roles: ColorRoles,
    pool: FragmentPool,
    drafts: Sequence[Fragment],
    resizes: bool,
) -> Iterator[Variant]:
    """Yield the edited variants. `drafts` are the best grids so far."""
    edits = [*_mutations(variant, roles), *_splices(variant, pool)]
    if not variant.follows_step:
        steps = (*_priced(drafts, DRAFT_COST), *_priced(pool.parts[Type.GRID], FIRST_STEP_COST))
        edits += [(cost, partial(_after, variant, step)) for cost, step in steps]
    if not variant.wrapper:
        wrappers = [*WRAPPERS["any_size"], *WRAPPERS["other_size"] * resizes]
        edits += [(WRAPPER_COST, partial(_wrapped, variant, one, roles)) for one in wrappers]
    for cost, edited in sorted(edits, key=lambda edit: edit[0]):
        yield replace(edited(), edit_cost=variant.edit_cost + cost)


def _mutations(variant: Variant, roles: ColorRoles) -> Iterator[_Edit]:
    names = {name for line in variant.sketch for name in line.reads}
    for hole in filter(names.__contains__, HOLES.values()):
        for color in roles.everything:
            if variant.colors.get(hole) is not color:
                yield COLOR_COST, partial(replace, variant, colors={**variant.colors, hole: color})
    for at, line in enumerate(variant.sketch):
        for path, form in mutations(line):
            cost = WORD_COST if isinstance(form, ir.Name | ir.Constant) else CALL_COST
            for figure in roles.figures if "FIGURE" in form.reads else (roles.background,):
                values = {"GROUND": roles.background, "FIGURE": figure}
                yield cost, partial(_mutated, variant, at, Mutation(path, form), values)


def _splices(variant: Variant, pool: FragmentPool) -> Iterator[_Edit]:
    """Yield each line skipped, replaced by a part, or followed by a step or a chunk."""
    types = variable_types(variant.hint.program, variant.hint.pair.input)
    for at, line in enumerate(variant.sketch):
        if not isinstance(line, ir.Assign) or (type := types.get(line.target.id)) not in pool.steps:
            continue
        followers, stand_ins = list(_priced(pool.steps[type], STEP_COST)), []
        if at == len(variant.sketch) - 1:
            followers += _priced(pool.chunks, CHUNK_COST)
        else:
            alike = (ir.Name(name) for name in line.reads if types.get(name) is type)
            stand_ins = [(SKIP_COST, Fragment.of(name)) for name in alike]
            stand_ins += _priced(pool.parts[type], PART_COST)
        for kept, fragments in ((1, followers), (0, stand_ins)):
            yield from (
                (cost, partial(_spliced, variant, at, kept, one)) for cost, one in fragments
            )


def _mutated(variant: Variant, at: int, mutation: Mutation, values: dict[str, ir.Node]) -> Variant:
    line = Mutation(mutation.path, ir.substitute(mutation.subtree, values)).applied(
        variant.sketch[at]
    )
    return replace(variant, sketch=(*variant.sketch[:at], line, *variant.sketch[at + 1 :]))


def _spliced(variant: Variant, at: int, kept: int, fragment: Fragment) -> Variant:
    """Return the variant with a fragment that sets a line's variable, after it if it is `kept`."""
    sketch = variant.sketch
    added = fragment.setting(sketch[at].binds[0], ir.names_in(sketch))
    return _borrowing(variant, fragment, (*sketch[: at + kept], *added, *sketch[at + 1 :]))


def _after(variant: Variant, step: Fragment) -> Variant:
    """Return the variant run on what another program makes of the input."""
    taken = ir.names_in(variant.sketch)
    taken.add(draft := ir.fresh_name("draft", taken))
    rest = (ir.rename(line, {ir.INPUT.id: draft}) for line in variant.sketch)
    return replace(
        _borrowing(variant, step, (*step.setting(draft, taken), *rest)), follows_step=True
    )


def _wrapped(variant: Variant, wrapper: ir.Node, roles: ColorRoles) -> Variant:
    return replace(variant, wrapper=ir.substitute(wrapper, {"GROUND": roles.background}))


def _borrowing(variant: Variant, fragment: Fragment, sketch: ir.Body) -> Variant:
    sources = tuple(dict.fromkeys((*variant.sources, *fragment.sources)))
    return replace(variant, sketch=sketch, sources=sources)


def _priced(fragments: Sequence[Fragment], first: float) -> Iterator[tuple[float, Fragment]]:
    return ((first + log2(place), one) for place, one in enumerate(fragments[:LONGEST_LIST], 1))
