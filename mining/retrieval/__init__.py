"""Hints for a new task from the stored ones. `docs/internals/mining.md` has the method."""

from mining.retrieval.errors import RetrievalError
from mining.retrieval.features import FEATURE_NAMES
from mining.retrieval.learning import update_hint_weights
from mining.retrieval.lineage import ancestry
from mining.retrieval.profiles import PROFILE_VERSION, profile_task
from mining.retrieval.prompts import hint_prompts
from mining.retrieval.queries import hints, similar
from mining.retrieval.retriever import Retriever
from mining.retrieval.words import hints_with_model

__all__ = [
    "FEATURE_NAMES",
    "PROFILE_VERSION",
    "RetrievalError",
    "Retriever",
    "ancestry",
    "hint_prompts",
    "hints",
    "hints_with_model",
    "profile_task",
    "similar",
    "update_hint_weights",
]
