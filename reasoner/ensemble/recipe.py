"""Which solvers run, and how much each may ask."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from reasoner.effort import Effort
from reasoner.models import ConfigError


@dataclass(frozen=True)
class Recipe:
    """Every switch of the model stages. docs/model-solvers.md describes each."""

    search: bool = True
    pattern_hints: bool = True
    retrieved_hints: bool = True
    perception: bool = True
    programs: bool = True
    grids: bool = True
    instructions: bool = True
    selector: bool = True

    detection_samples: int = 5
    """For each training pair. With none, pattern hints come from the key-free detector alone."""
    samples: int = 5
    """Grids to vote on. One is a single greedy answer."""
    drafts: int = 3
    """How many programs, and how many rules, are begun side by side."""
    rounds: int = 3
    """How many times each program is written, the first time included."""
    effort: Effort = Effort.QUICK
    """For the second search, which a model's patterns steer."""

    def __post_init__(self) -> None:
        if self.samples != 1 and not 3 <= self.samples <= 10:
            raise ConfigError(f"samples must be 3 to 10, or 1 for no vote: not {self.samples}")
        if min(self.drafts, self.rounds) < 1 or self.detection_samples < 0:
            raise ConfigError(
                "drafts and rounds must be 1 or more, and detection_samples 0 or more"
            )
        if self.effort not in list(Effort):
            raise ConfigError(f"effort must be one of {', '.join(Effort)}: not {self.effort!r}")
        object.__setattr__(self, "effort", Effort(self.effort))


# The paper has no search, no written programs and no hints from other tasks.
_ENSEMBLE = Recipe(search=False, retrieved_hints=False, programs=False)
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
    # All of arcmine, and that less each kind of hint.
    "full-without-pattern-hints": Recipe(pattern_hints=False),
    "full-without-retrieved-hints": Recipe(retrieved_hints=False),
    "full": Recipe(),
}
