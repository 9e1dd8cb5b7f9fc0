"""The model stages for one puzzle: those that can verify an answer go first."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from dsl.programs import Program
from dsl.scenes import scene_of
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.detection import Detection
from reasoner.ensemble.consensus import pattern_hints
from reasoner.ensemble.ranking import merged
from reasoner.ensemble.recipe import Recipe
from reasoner.hints import Hints
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.grids import sample_grids
from reasoner.llm_solvers.instructions import follow_instructions
from reasoner.llm_solvers.patterns import propose_patterns
from reasoner.llm_solvers.perception import DescribedScene, perceive
from reasoner.llm_solvers.programs import write_programs
from reasoner.llm_solvers.prompter import Prompter, Rejection
from reasoner.llm_solvers.selector import select
from reasoner.models import AwaitingReplies, Models, Role
from reasoner.search import SearchResult, search
from reasoner.solution import Candidate

# Many puzzles wait on models at once, but their searches gain nothing from sharing one interpreter,
# and each needs its own memory.
_ONE_SEARCH = threading.Lock()


@dataclass(frozen=True)
class Findings:
    """What the models made of a puzzle."""

    candidates: tuple[Candidate, ...] = ()
    """Best first, the search's among them."""
    detections: tuple[Detection, ...] = ()
    """The patterns that a model proposed and that could be run."""
    rejections: tuple[Rejection, ...] = ()
    vouched_for: Program | None = None
    """The search's best program, if it is trusted. A model's patterns may have steered it there."""
    patterns: tuple[str, ...] = ()
    """The patterns that the solvers' prompts held as hints, or would have if they were needed."""


def ask_models(
    puzzle: Puzzle, found: SearchResult, hints: Hints, models: Models, recipe: Recipe | None = None
) -> Findings:
    """Return every solver's candidates, asking nothing more once the puzzle has a trusted answer.

    `found` is the key-free search's result. A stage whose role has no model is skipped.
    """
    recipe = recipe or Recipe()
    if not recipe.search:
        found = replace(found, candidates=(), partial=None)
    detected = pattern_hints({}, (), found.detections) if recipe.pattern_hints else ()
    context = PromptContext(puzzle, hints if recipe.retrieved_hints else Hints(), detected)
    pipeline = _Pipeline(context, found, Prompter(models), recipe)
    stages: list[tuple[bool, Callable[[], None]]] = [
        (recipe.pattern_hints, pipeline.perceive),
        (recipe.pattern_hints and models.has(Role.DETECTION), pipeline.detect),
        (recipe.programs and models.has(Role.SOLVER), pipeline.write_programs),
        (recipe.grids and models.has(Role.SOLVER), pipeline.sample_grids),
        (recipe.instructions and models.has(Role.SOLVER), pipeline.follow_instructions),
        (recipe.selector and models.has(Role.SELECTOR), pipeline.select),
    ]
    awaited = 0
    for stage in (stage for wanted, stage in stages if wanted):
        if pipeline.settled:
            break
        try:
            stage()
        except AwaitingReplies as waiting:
            if not models.dry_run:
                raise
            awaited += waiting.count  # go on, so that the estimate takes in every stage
    if awaited:
        raise AwaitingReplies(awaited)
    rejections = tuple(pipeline.prompter.rejections)
    patterns = tuple(hint.pattern for hint in pipeline.context.patterns)
    vouched_for = pipeline.found.vouched_for
    return Findings(pipeline.ranked, pipeline.detections, rejections, vouched_for, patterns)


def ask_for_program(
    puzzle: Puzzle, found: SearchResult, hints: Hints, models: Models, recipe: Recipe | None = None
) -> Findings:
    """Return what the stages that end in a program find. Only verified ones are worth mining."""
    programs_only = replace(recipe or Recipe(), grids=False, instructions=False, selector=False)
    return ask_models(puzzle, found, hints, models, programs_only)


@dataclass
class _Pipeline:
    """What is known of one puzzle so far. Each stage is a method that adds to it."""

    context: PromptContext
    found: SearchResult
    prompter: Prompter
    recipe: Recipe
    scenes: dict[Grid, DescribedScene] = field(default_factory=dict)
    detections: tuple[Detection, ...] = ()
    programs: list[Candidate] = field(default_factory=list)
    answers: list[list[Candidate]] = field(default_factory=list)
    chosen: list[Candidate] = field(default_factory=list)

    @property
    def ranked(self) -> tuple[Candidate, ...]:
        """Trusted programs, the search's others among the model's grids, then near misses."""
        untrusted = merged(self._searched(), (*self.chosen, *self._grids()))
        near_misses = (*self.programs, *self.found.candidates)
        return tuple(dict.fromkeys((*self._trusted(), *untrusted, *near_misses)))

    @property
    def settled(self) -> bool:
        """Whether every test input has an answer from a trusted program."""
        answers = [one.outputs for one in self._trusted()]
        return bool(answers) and all(map(any, zip(*answers, strict=True)))

    def perceive(self) -> None:
        puzzle = self.context.puzzle
        grids = (*puzzle.inputs, *(pair.output for pair in puzzle.train))
        self.scenes = {grid: DescribedScene(scene_of(grid)) for grid in grids}
        self._update_context({})
        if self.recipe.perception and self.prompter.models.has(Role.PERCEPTION):
            self.scenes |= perceive(puzzle.inputs, self.prompter)
            self._update_context({})

    def detect(self) -> None:
        puzzle, recipe = self.context.puzzle, self.recipe
        proposed = propose_patterns(puzzle, self.scenes, self.prompter, recipe.detection_samples)
        self.detections = proposed.detections
        useful = [detection for detection in self.detections if detection.explained > 0]
        if recipe.search and useful:
            with _ONE_SEARCH:
                steered = search(puzzle, recipe.effort, self.context.hints, suggestions=useful)
            first, second = sorted((self.found, steered), key=lambda found: not found.trusted)
            self.found = replace(
                first,
                candidates=first.candidates + second.candidates,
                partial=first.partial or second.partial,
                detections=self.found.detections,
            )
        self._update_context(proposed.evidence)

    def write_programs(self) -> None:
        drafts, rounds = self.recipe.drafts, self.recipe.rounds
        self.programs = write_programs(self.context, self.prompter, drafts, rounds)

    def sample_grids(self) -> None:
        self.answers.append(sample_grids(self.context, self.prompter, self.recipe.samples))

    def follow_instructions(self) -> None:
        drafts = self.recipe.drafts
        self.answers.append(follow_instructions(self.context, self.prompter, drafts))

    def select(self) -> None:
        pool = (*merged(self._searched(), self._grids()), *self.programs)
        self.chosen = select(self.context.puzzle, pool, self.prompter, self._trusted())

    def _trusted(self) -> list[Candidate]:
        """Return the search's best program if it is trusted, and the model's that verify."""
        searched = self.found.candidates[:1] if self.found.trusted else ()
        return [one for one in (*searched, *self.programs) if one.verified]

    def _searched(self) -> list[Candidate]:
        return [one for one in self.found.candidates if one.verified]

    def _grids(self) -> list[Candidate]:
        """Return the answers of the grid and instruction solvers, in turn."""
        return [*filter(None, chain.from_iterable(zip_longest(*self.answers)))]

    def _update_context(self, proposed: Mapping[str, str]) -> None:
        test_inputs = self.context.puzzle.test_inputs
        self.context = replace(
            self.context,
            patterns=pattern_hints(proposed, self.detections, self.found.detections),
            partial=self.found.partial,
            test_scenes=tuple(self.scenes[grid].describe() for grid in test_inputs),
        )
