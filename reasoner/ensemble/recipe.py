"""Which solvers run, and how much each may ask."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from reasoner.effort import Effort
from reasoner.models import ConfigError


@dataclass(frozen=True)
class Recipe:
    """Every switch of the model stages. The defaults are the `escalating` recipe."""

    search: bool = True
    pattern_hints: bool = True
    retrieved_hints: bool = True
    model_retrieval: bool = False
    """Whether a model helps to choose the retrieved hints."""
    perception: bool = False
    programs: bool = True
    conversation: bool = True
    """Whether programs are written with tools, one conversation after another."""
    grids: bool = True
    instructions: bool = True
    selector: bool = True

    detection_samples: int = 0
    """For each training pair. With none, pattern hints come from the key-free detector alone."""
    samples: int = 5
    """Grids to vote on. One is a single greedy answer."""
    drafts: int = 3
    """How many conversations or programs, and how many rules, are begun."""
    turns: int = 5
    """The most replies in a conversation."""
    rounds: int = 3
    """Without `conversation`: how many times each program is written, the first included."""
    effort: Effort = Effort.QUICK
    """For the second search, which a model's patterns steer."""

    def __post_init__(self) -> None:
        if self.samples != 1 and not 3 <= self.samples <= 10:
            raise ConfigError(f"samples must be 3 to 10, or 1 for no vote: not {self.samples}")
        if min(self.drafts, self.turns, self.rounds) < 1 or self.detection_samples < 0:
            raise ConfigError(
                "drafts, turns and rounds must be 1 or more, and detection_samples 0 or more"
            )
        if self.effort not in list(Effort):
            raise ConfigError(f"effort must be one of {', '.join(Effort)}: not {self.effort!r}")
        object.__setattr__(self, "effort", Effort(self.effort))


_FULL = Recipe(model_retrieval=True, perception=True, conversation=False, detection_samples=5)
# The paper has no search, no written programs and no hints from other tasks.
_ENSEMBLE = replace(_FULL, search=False, retrieved_hints=False, programs=False)
_REASONER = replace(_ENSEMBLE, instructions=False, selector=False)

ABLATIONS: Mapping[str, Recipe] = {
    # Table 2 of the reasoner paper. Its full model is also the reasoner alone of Table 3.
    "baseline": replace(_REASONER, pattern_hints=False, samples=1),
    "voting-only": replace(_REASONER, pattern_hints=False),
    "hints-only": replace(_REASONER, samples=1),
    "hints-and-voting": _REASONER,
    # The other rows of Table 3.
    "instructions-only": replace(_ENSEMBLE, pattern_hints=False, grids=False, selector=False),
    "ensemble": _ENSEMBLE,
    # The paper's stages with arcmine's search, programs and hints; and less each kind of hint.
    "full-without-pattern-hints": replace(_FULL, pattern_hints=False),
    "full-without-retrieved-hints": replace(_FULL, retrieved_hints=False),
    "full": _FULL,
}

RECIPES: Mapping[str, Recipe] = {
    "escalating": Recipe(),
    "escalating-without-retrieved-hints": Recipe(retrieved_hints=False),
    "paper": _ENSEMBLE,
    **ABLATIONS,
}


def recipe_named(name: str) -> Recipe:
    """Return one of `RECIPES`."""
    if name not in RECIPES:
        raise ConfigError(f"there is no recipe {name!r}: choose from {', '.join(RECIPES)}")
    return RECIPES[name]
