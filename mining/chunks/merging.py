"""Grouping chunks by behavioral equivalence.

Comparing every chunk with every other would take quadratic time. So chunks of the same types first
run on a few shared probes, and only those that answer alike are compared on each other's inputs.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from dsl.programs import Program, ProgramError, canonical_source
from dsl.programs.scopes import free_names
from mining.chunks.traced import FAILED, Arguments, TracedChunk, bulk

PROBES = 3
PROBE_WORK = 20_000

RIVALS = 8
"""The most groups that a chunk is compared with in full."""

MOST_COMPARED = 5_000
"""Of more distinct chunks, only so many of the shortest are run against each other."""


class Merger:
    """Takes chunks in any order, keeping only one of those that have the same code."""

    def __init__(self) -> None:
        self._skeletons: dict[str, str] = {}
        """Each chunk's, by its id."""
        self._firsts: dict[str, tuple[int, str]] = {}
        """For each skeleton, the least `_rank` among its chunks."""
        self._kept: dict[str, TracedChunk] = {}

    def add(self, traced: TracedChunk, skeleton: str) -> None:
        """Take a chunk, with its skeleton or a digest of that."""
        self._skeletons[traced.id], rank = skeleton, _rank(traced)
        if rank <= self._firsts.get(skeleton, rank):
            self._firsts[skeleton], self._kept[skeleton] = rank, traced
        if len(self._kept) > 2 * MOST_COMPARED:
            self._kept = {self._skeletons[one.id]: one for one in self._shortest()}

    def leaders(self) -> dict[str, str]:
        """Return, for each chunk's id, that of the chunk that stands for its group."""
        groups = groups_of(traced for traced in self._shortest() if traced.result_type)
        first = {traced.id: group[0].id for group in groups for traced in group}
        twins = ((id, self._firsts[skeleton][1]) for id, skeleton in self._skeletons.items())
        return {id: first.get(twin, twin) for id, twin in twins}

    def _shortest(self) -> list[TracedChunk]:
        return sorted(self._kept.values(), key=_rank)[:MOST_COMPARED]


def _rank(traced: TracedChunk) -> tuple[int, str]:
    return len(traced.source), traced.id


def groups_of(traced_chunks: Iterable[TracedChunk]) -> Iterator[list[TracedChunk]]:
    """Yield groups whose first member and each other one agree on the traced inputs of both."""
    for kind in _split(traced_chunks, _types):
        for lookalikes in _split(kind, partial(_answers, _probes(kind))):
            yield from _confirmed(lookalikes)


def behave_alike(first: TracedChunk, second: TracedChunk) -> bool:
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
    traced_chunks: Iterable[TracedChunk], key: Callable[[TracedChunk], Hashable]
) -> list[list[TracedChunk]]:
    parts = defaultdict(list)
    for traced in traced_chunks:
        parts[key(traced)].append(traced)
    return list(parts.values())


def _types(traced: TracedChunk) -> tuple[str, ...]:
    return (*sorted(traced.parameter_types), traced.result_type)


def _probes(kind: Sequence[TracedChunk]) -> list[Arguments]:
    """Return a few traced inputs from the smaller half: quick to run, yet not the plainest."""
    if len(kind) <= 2:
        return []
    inputs = sorted((traced.inputs[0] for traced in kind), key=bulk)
    return [inputs[len(inputs) * step // (2 * PROBES)] for step in range(1, PROBES + 1)]


def _answers(probes: Iterable[Arguments], traced: TracedChunk) -> int:
    return hash(tuple(traced.run(probe, PROBE_WORK) for probe in probes))


def _confirmed(lookalikes: Iterable[TracedChunk]) -> list[list[TracedChunk]]:
    groups: list[list[TracedChunk]] = []
    for traced in lookalikes:
        rivals = enumerate(groups[:RIVALS])
        at = next((at for at, group in rivals if behave_alike(group[0], traced)), None)
        # The group last joined or founded comes first, so the much used ones stay within reach.
        groups.insert(0, [] if at is None else groups.pop(at))
        groups[0].append(traced)
    return groups
