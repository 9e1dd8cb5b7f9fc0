"""The stored texts that can be embedded."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from mining.store import Store
from mining.store.rows.programs import ChunkRow, CommentaryRow, TacticRow


class TextKind(StrEnum):
    """What a search can look through."""

    TACTICS = "tactics"
    CHUNKS = "chunks"
    GOALS = "goals"
    """The Goal comments of commented code."""
    DESCRIPTIONS = "descriptions"
    """What each commentary says of its task's rule, or else of its inputs and outputs."""


@dataclass(frozen=True)
class Source:
    """The row that a text stands in: a tactic, a chunk, or else a commentary."""

    id: str
    task_id: str
    origin: str


def tactic_text(tactic: TacticRow) -> str:
    """Return the text by which a tactic is embedded, and known across rebuilds."""
    return _joined(tactic.heading, tactic.description)


def stored_texts(store: Store, kind: TextKind) -> dict[str, list[Source]]:
    """Return each distinct text of a kind, in alphabetical order, with the rows it stands in."""
    sources: dict[str, list[Source]] = {}
    for text, source in _occurrences(store, kind):
        if text.strip():
            sources.setdefault(text, []).append(source)
    return dict(sorted(sources.items()))


def _occurrences(store: Store, kind: TextKind) -> Iterator[tuple[str, Source]]:
    where = ("id", "task_id", "origin")
    match kind:
        case TextKind.TACTICS:
            for tactic in store.read(TacticRow):
                yield tactic_text(tactic), Source(tactic.id, tactic.task_id, tactic.origin)
        case TextKind.CHUNKS:
            for name, goal, *place in store.select(ChunkRow, "name", "goal", *where):
                yield _joined(name.replace("_", " "), goal), Source(*place)
        case TextKind.GOALS:
            for blocks, *place in store.select(CommentaryRow, "blocks", *where):
                yield from ((block["goal"], Source(*place)) for block in blocks)
        case TextKind.DESCRIPTIONS:
            columns = ("description", "input_description", "output_description", *where)
            for rule, before, after, *place in store.select(CommentaryRow, *columns):
                yield rule or f"{before} {after}", Source(*place)


def _joined(title: str, body: str) -> str:
    return " ".join(f"{title}: {body}".split())
