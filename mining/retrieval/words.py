"""Retrieval by words: a user's query, a model's description, or its picks from the clusters."""

import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from dsl.task import Puzzle
from mining.clusters import EmbeddingError, TextIndex, TextKind
from mining.clusters.embedding import Embedder, SentenceEmbedder
from mining.clusters.settings import last_settings
from mining.retrieval.ranking import WordMatch
from mining.retrieval.retriever import Retriever
from mining.store import Store
from reasoner.hints import Hints
from reasoner.llm_solvers.retrieval import describe_task, pick_from_menu
from reasoner.models import AwaitingReplies, Models

MATCHES = 200
"""How many of the texts nearest to some words are looked at."""

UNRELATED = 0.2
"""The cosine that any two texts about grids have. A match counts by what it has beyond that."""

QUERY_STRENGTH = 12.0
"""A user's words outweigh what the grids suggest; a model's are one opinion beside them."""
DESCRIPTION_STRENGTH = 3.0
PICK_STRENGTH = 1.2

KINDS = {TextKind.TACTICS: "tactic", TextKind.DESCRIPTIONS: "description"}

log = logging.getLogger(__name__)


class Lexicon:
    """The texts of a retriever's sources, to be matched by meaning. Threads take turns."""

    def __init__(
        self, retriever: Retriever, store: Store, embedder: Embedder | None = None
    ) -> None:
        self._commentaries = {id for source in retriever.sources for id in source.commentary_ids}
        self._excluded = retriever.excluded_tactics
        embedder = embedder or SentenceEmbedder(last_settings(store).embedding_model)
        self._indexes = {kind: TextIndex(store, kind, embedder=embedder) for kind in KINDS}
        self._turn = threading.Lock()

    def matches(self, words: str, speaker: str, strength: float) -> list[WordMatch]:
        """Return a match for each task with a text near the words, from its nearest text."""
        best: dict[str, WordMatch] = {}
        with self._turn:
            found = sorted(self._found(words, speaker, strength), key=lambda match: -match.strength)
        for match in found:
            best.setdefault(match.task_id, match)
        return list(best.values())

    def _found(self, words: str, speaker: str, strength: float) -> Iterator[WordMatch]:
        for kind, index in self._indexes.items():
            for match in index.search(words, MATCHES):
                reason = f'{speaker} is near its {KINDS[kind]} "{match.text}"'
                for row in match.sources:
                    if match.score > UNRELATED and self._is_offered(kind, row.id):
                        yield WordMatch(
                            row.task_id, strength * (match.score - UNRELATED), reason, row.id
                        )

    def _is_offered(self, kind: TextKind, id: str) -> bool:
        commentary = id.rpartition("-")[0] if kind is TextKind.TACTICS else id
        return commentary in self._commentaries and id not in self._excluded


def hints_with_model(
    retriever: Retriever, store: Store | None, puzzle: Puzzle, hints: Hints, models: Models
) -> Hints:
    """Return the hints ranked afresh with a model's help, or as they are if it gives none."""
    if store is None or not (matches := model_matches(retriever, store, puzzle, models)):
        return hints
    return replace(retriever.hints(puzzle, matches=matches), work=hints.work)


def model_matches(
    retriever: Retriever, store: Store, puzzle: Puzzle, models: Models
) -> list[WordMatch]:
    """Return the matches from a model's picks among the clusters and its account of the puzzle."""
    withheld = set(retriever.withheld(puzzle).tolist())
    sources = [source for at, source in enumerate(retriever.sources) if at not in withheld]
    if not sources:
        return []
    menu = sorted({id for source in sources for id in source.clusters})
    names = retriever.cluster_names.without(withheld)
    picks, description = _consult(puzzle, [names[id] for id in menu], models)
    picked = [menu[at] for at in picks]
    matches = [
        WordMatch(
            source.task_id,
            PICK_STRENGTH / (2 + rank),
            f'the model picked its cluster "{names[id]}"',
        )
        for rank, id in enumerate(picked)
        for source in sources
        if id in source.clusters
    ]
    if description:
        try:
            lexicon = lexicon_of(retriever, store)
            matches += lexicon.matches(description, "the model's description", DESCRIPTION_STRENGTH)
        except EmbeddingError as error:
            log.warning("Retrieving without the model's description: %s", error)
    return matches


def _consult(
    puzzle: Puzzle, menu: Sequence[str], models: Models
) -> tuple[tuple[int, ...], str | None]:
    """Return a model's picks and its description, asking for both even if one must be awaited."""
    try:
        picks = pick_from_menu(puzzle, menu, models)
    except AwaitingReplies as first:
        try:
            describe_task(puzzle, models)
        except AwaitingReplies as second:
            raise AwaitingReplies(first.count + second.count) from None
        raise
    return picks, describe_task(puzzle, models)


_LEXICONS: WeakKeyDictionary[Retriever, Lexicon] = WeakKeyDictionary()
_MAKING = threading.Lock()


def lexicon_of(retriever: Retriever, store: Store) -> Lexicon:
    """Return the one lexicon that all threads share for as long as a retriever lives."""
    with _MAKING:
        if retriever not in _LEXICONS:
            _LEXICONS[retriever] = Lexicon(retriever, store)
        return _LEXICONS[retriever]
