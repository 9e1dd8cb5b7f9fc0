"""The model stages for one puzzle, which run until it has a trusted answer."""

import threading
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from dsl.programs import AnyProgram
from dsl.scenes import scene_of
from dsl.task import Puzzle
from dsl.types import Grid
from reasoner.checking import Check
from reasoner.detection import Detection
from reasoner.ensemble.consensus import pattern_hints
from reasoner.ensemble.ranking import Answers
from reasoner.ensemble.recipe import Recipe
from reasoner.ensemble.stages import Solver, Stage, stages_of
from reasoner.hints import Hint, Hints
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.conversation import converse
from reasoner.llm_solvers.drafts import Draft
from reasoner.llm_solvers.grids import sample_grids
from reasoner.llm_solvers.instructions import follow_instructions
from reasoner.llm_solvers.patterns import propose_patterns
from reasoner.llm_solvers.perception import DescribedScene, perceive
from reasoner.llm_solvers.programs import write_programs
from reasoner.llm_solvers.prompter import Prompter, Rejection
from reasoner.llm_solvers.selector import select, stand_ins
from reasoner.models import AwaitingReplies, Models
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
    vouched_for: AnyProgram | None = None
    """The search's best program, if it is trusted. A model's patterns may have steered it there."""
    patterns: tuple[str, ...] = ()
    """The patterns that the solvers' prompts held as hints, or would have if they were needed."""


def ask_models(
    puzzle: Puzzle, found: SearchResult, hints: Hints, models: Models, recipe: Recipe | None = None
) -> Findings:
    """Return every solver's candidates, asking nothing more once the puzzle has a trusted answer.

    `found` is the key-free search's result. A stage whose role has no model is skipped.
    """
    pipeline = Pipeline(puzzle, found, hints, models, recipe or Recipe())
    pipeline.run()
    return pipeline.findings


def ask_for_program(
    puzzle: Puzzle, found: SearchResult, hints: Hints, models: Models, recipe: Recipe | None = None
) -> Findings:
    """Return what the stages that end in a program find. Only verified ones are worth mining."""
    programs_only = replace(recipe or Recipe(), grids=False, instructions=False, selector=False)
    return ask_models(puzzle, found, hints, models, programs_only)


class Pipeline:
    """What is known of one puzzle so far, and the stages that are still to add to it."""

    def __init__(
        self, puzzle: Puzzle, found: SearchResult, hints: Hints, models: Models, recipe: Recipe
    ) -> None:
        self._puzzle, self._models, self._recipe = puzzle, models, recipe
        self._hints = hints if recipe.retrieved_hints else Hints()
        self._answers = Answers(
            found if recipe.search else replace(found, candidates=(), partial=None)
        )
        self._stages = deque(stages_of(recipe, puzzle, models))
        self._rejections: list[Rejection] = []
        self._scenes: dict[Grid, DescribedScene] = {}
        self._detections: tuple[Detection, ...] = ()
        self._proposed: Mapping[str, str] = {}

    @property
    def is_finished(self) -> bool:
        """Whether the puzzle is settled, or every stage has run."""
        return not self._stages or self._answers.settled

    @property
    def findings(self) -> Findings:
        """All that has been found so far."""
        return Findings(
            self._answers.ranked(self._puzzle, varied=self._recipe.conversation),
            self._detections,
            tuple(self._rejections),
            self._answers.found.vouched_for,
            tuple(hint.pattern for hint in self._context().patterns),
        )

    def run(self, stages: int | None = None) -> None:
        """Run the next so many stages, or all, unless the puzzle is settled sooner.

        A dry run goes on past a stage that lacks replies, so that its estimate takes in the rest.
        """
        awaited, chance, done = 0, 1.0, 0
        while not self.is_finished and (awaited or done != stages):
            stage = self._stages[0]
            models = self._models.expecting(replace(stage.forecast, chance=chance))
            try:
                self._run(stage, Prompter(models, self._rejections), guessing=bool(awaited))
            except AwaitingReplies as waiting:
                if not models.dry_run:
                    raise
                awaited, chance = awaited + waiting.count, chance * (1 - stage.settles)
            self._stages.popleft()
            done += 1
        if awaited:
            raise AwaitingReplies(awaited)

    def add_program(self, check: Check, solver: str, hints: tuple[str, ...]) -> None:
        """Take in a program from elsewhere, which is judged as a model's would be."""
        draft = Draft(check.program.source, solver, hints, sample=-1)
        self._answers.drafts.append(draft.judged(check, self._puzzle))

    def add_hints(self, hints: Iterable[Hint]) -> None:
        """Put more hints first in the prompts of the remaining stages."""
        self._hints = replace(self._hints, items=(*hints, *self._hints.items))

    def _run(self, stage: Stage, prompter: Prompter, *, guessing: bool) -> None:
        answers, recipe, puzzle = self._answers, self._recipe, self._puzzle
        match stage.solver:
            case Solver.CONVERSATION:
                turns, earlier = recipe.turns, answers.drafts
                answers.drafts += converse(self._context(), prompter, turns, stage.number, earlier)
            case Solver.PERCEPTION:
                self._scenes |= perceive(puzzle.inputs, prompter)
            case Solver.DETECTION:
                self._detect(prompter)
            case Solver.PROGRAMS:
                context = self._context(scenes=True)
                answers.drafts += write_programs(context, prompter, recipe.drafts, recipe.rounds)
            case Solver.GRIDS:
                context = self._context(scenes=True)
                answers.grids.append(sample_grids(context, prompter, recipe.samples))
            case Solver.INSTRUCTIONS:
                context = self._context(scenes=True)
                answers.grids.append(follow_instructions(context, prompter, recipe.drafts))
            case Solver.SELECTOR:
                pool = stand_ins(puzzle) if guessing else answers.options
                answers.chosen = select(puzzle, pool, prompter, answers.trusted)

    def _detect(self, prompter: Prompter) -> None:
        puzzle, recipe, found = self._puzzle, self._recipe, self._answers.found
        grids = (*puzzle.inputs, *(pair.output for pair in puzzle.train))
        scenes = {grid: self._scene(grid) for grid in grids}
        proposed = propose_patterns(puzzle, scenes, prompter, recipe.detection_samples)
        self._detections, self._proposed = proposed.detections, proposed.evidence
        useful = [detection for detection in self._detections if detection.explained > 0]
        if recipe.search and useful:
            with _ONE_SEARCH:
                steered = search(puzzle, recipe.effort, self._hints, suggestions=useful)
            first, second = sorted((found, steered), key=lambda one: not one.trusted)
            self._answers.found = replace(
                first,
                candidates=first.candidates + second.candidates,
                partial=first.partial or second.partial,
                detections=found.detections,
            )

    def _scene(self, grid: Grid) -> DescribedScene:
        return self._scenes.get(grid) or DescribedScene(scene_of(grid))

    def _context(self, *, scenes: bool = False) -> PromptContext:
        if not self._recipe.pattern_hints:
            return PromptContext(self._puzzle, self._hints)
        found, tests = self._answers.found, self._puzzle.test_inputs if scenes else ()
        best = found.partial or next((one.program for one in found.candidates), None)
        return PromptContext(
            self._puzzle,
            self._hints,
            pattern_hints(self._proposed, self._detections, found.detections, self._hints.patterns),
            best if self._recipe.conversation else found.partial,
            tuple(self._scene(grid).describe() for grid in tests),
        )
