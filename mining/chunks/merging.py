"""Sorting chunks into groups that behave alike.

Comparing every chunk with every other would take quadratic time. So chunks of the same types first
run on a few shared probes, and only those that answer alike are compared on each other's inputs.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from dsl.programs import Program, ProgramError, canonical_source
from dsl.programs.scopes import free_names
from mining.chunks.specimens import FAILED, Arguments, Specimen, bulk

PROBES = 3
PROBE_WORK = 20_000

RIVALS = 8
"""The most groups that a chunk is compared with in full."""


class Merger:
    """Takes chunks one at a time, keeping only one of those that have the same code."""

    def __init__(self) -> None:
        self._distinct: dict[str, Specimen] = {}
        self._twin_of: dict[str, str] = {}

    def add(self, specimen: Specimen) -> None:
        """Take a chunk."""
        twin = self._distinct.setdefault(skeleton(specimen.name, specimen.source), specimen)
        self._twin_of[specimen.id] = twin.id

    def leaders(self) -> dict[str, str]:
        """Return, for each chunk's id, that of the chunk that stands for its group."""
        runnable = (specimen for specimen in self._distinct.values() if specimen.result_type)
        groups = groups_of(sorted(runnable, key=lambda one: (len(one.source), one.id)))
        first = {specimen.id: group[0].id for group in groups for specimen in group}
        return {id: first.get(twin, twin) for id, twin in self._twin_of.items()}


def groups_of(specimens: Iterable[Specimen]) -> Iterator[list[Specimen]]:
    """Yield groups whose first member and each other one agree on the traced inputs of both."""
    for kind in _split(specimens, _types):
        for lookalikes in _split(kind, partial(_answers, _probes(kind))):
            yield from _confirmed(lookalikes)


def behave_alike(first: Specimen, second: Specimen) -> bool:
    """Return whether each gives the other's outputs for the other's inputs."""
    return all(
        output is not FAILED and one.run(inputs) == output
        for one, other in ((first, second), (second, first))
        for inputs, output in zip(other.inputs, other.outputs, strict=True)
    )


@lru_cache(maxsize=4096)
def skeleton(name: str, source: str) -> str:
    """Return a chunk's code without what its author chose freely: names, comments and layout."""
    try:
        tree = ast.parse(canonical_source(Program(source, name)))
    except ProgramError:
        return source
    predefined = set(free_names(tree))
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node not in predefined:
            node.id = names.setdefault(node.id, f"_{len(names)}")
        elif isinstance(node, ast.arg):
            node.arg = names.setdefault(node.arg, f"_{len(names)}")
        elif isinstance(node, ast.FunctionDef):
            node.name = names.setdefault(node.name, f"_{len(names)}")
    return ast.unparse(tree)


def _split(
    specimens: Iterable[Specimen], key: Callable[[Specimen], Hashable]
) -> list[list[Specimen]]:
    parts = defaultdict(list)
    for specimen in specimens:
        parts[key(specimen)].append(specimen)
    return list(parts.values())


def _types(specimen: Specimen) -> tuple[str, ...]:
    return (*sorted(specimen.parameter_types), specimen.result_type)


def _probes(kind: Sequence[Specimen]) -> list[Arguments]:
    """Return a few traced inputs from the smaller half: quick to run, yet not the plainest."""
    if len(kind) <= 2:
        return []
    inputs = sorted((specimen.inputs[0] for specimen in kind), key=bulk)
    return [inputs[len(inputs) * step // (2 * PROBES)] for step in range(1, PROBES + 1)]


def _answers(probes: Iterable[Arguments], specimen: Specimen) -> int:
    return hash(tuple(specimen.run(probe, PROBE_WORK) for probe in probes))


def _confirmed(lookalikes: Iterable[Specimen]) -> list[list[Specimen]]:
    groups: list[list[Specimen]] = []
    for specimen in lookalikes:
        rivals = enumerate(groups[:RIVALS])
        at = next((at for at, group in rivals if behave_alike(group[0], specimen)), None)
        # The group last joined or founded comes first, so the much used ones stay within reach.
        groups.insert(0, [] if at is None else groups.pop(at))
        groups[0].append(specimen)
    return groups
