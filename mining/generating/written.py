"""`rules` with a model: it mixes two descriptions, and writes a program and an input generator."""

import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from dsl.dialects.readings import programs_in
from dsl.programs import AnyProgram, ProgramError, PythonProgram
from dsl.task import Pair
from mining.generating.drafts import Cause, Draft, Earlier, Limits, Rejected, difficulty_of, task_of
from mining.generating.inputs import FEWEST_PAIRS
from mining.generating.parents import Parent
from mining.generating.quality import Tolerance, with_test_last
from mining.generating.rules import RuleMaker
from mining.generating.running import SandboxRunner, body_of
from mining.store import Store
from mining.store.commentaries import read_commentaries
from mining.store.rows.programs import CommentaryRow
from reasoner.llm_solvers.context import PromptContext
from reasoner.llm_solvers.programs import language_prompt, write_programs
from reasoner.llm_solvers.prompter import SAMPLING, Prompter, prompt
from reasoner.llm_solvers.replies import UnusableReply, read_code, read_tagged
from reasoner.models import Models, Role
from reasoner.models.messages import Forecast

DRAWS = 12
"""How many inputs are asked of a generator, to find the pairs of one task."""
SOLVER_ROUNDS = 2
RECOMBINATIONS = 40
"""How many are tried between two of the model's attempts, to find one rule."""

_GENERATOR = re.compile(r"(?ms)^ *```[^\n]*\n((?:(?!```).)*\bdef generate_input\b.*?)^ *```")
_SEEDED = """

def input_of_seed(seed):
    import random
    return generate_input(random.Random(str(seed)))
"""
_CHECKING = threading.Lock()
"""Attempts wait for models side by side, but the search and the tree are for one thread."""


@dataclass(frozen=True)
class _Invention:
    description: str
    program: AnyProgram
    generator: PythonProgram


@dataclass(frozen=True)
class RuleWriter:
    """Has a model make tasks, and keeps those that it can also solve from the pairs alone."""

    models: Models
    parents: Sequence[Parent]
    descriptions: Mapping[str, str]
    """By task id. A parent that has none is shown as its program."""

    def __call__(self, parent: Parent, rng: Random, limits: Limits, earlier: Earlier) -> Draft:
        parents = tuple(dict.fromkeys((parent, rng.choice(self.parents))))
        models = self.models.for_task(parent.task.id)
        request = prompt(
            Role.SOLVER,
            "new_task",
            system=language_prompt(),
            sample=rng.randrange(2**31),
            temperature=SAMPLING,
            rules=[self.descriptions.get(one.task.id) or one.source for one in parents],
            max_side=limits.max_side,
        )
        forecast = Forecast("new tasks", 1, 2, 1 + SOLVER_ROUNDS)
        (answer,) = Prompter(models.expecting(forecast)).ask([request], _read)
        if answer is None:
            raise Rejected(Cause.UNUSABLE_REPLY)
        program = answer.value.program
        limits.require_difficulty(difficulty := difficulty_of(program.source))
        drawn = _pairs(answer.value, rng, limits)
        with _CHECKING:
            pairs = with_test_last(body_of(program), drawn, difficulty)
        task = task_of(pairs)
        drafts = write_programs(PromptContext(task.puzzle), Prompter(models), 1, SOLVER_ROUNDS)
        if not any(one.verified and one.outputs == task.test_outputs for one in drafts):
            raise Rejected(Cause.NO_AGREEMENT)
        words = answer.value.description
        return Draft(
            pairs, program.source, difficulty, parents, model=answer.model, description=words
        )


@dataclass(frozen=True)
class Recombiner:
    """Takes turns with a `RuleWriter`, and keeps trying, so that it makes its half of the tasks."""

    maker: RuleMaker

    def __call__(self, parent: Parent, rng: Random, limits: Limits, earlier: Earlier) -> Draft:
        with _CHECKING:
            for _ in range(RECOMBINATIONS - 1):
                with suppress(Rejected):
                    return self.maker(rng.choice(self.maker.parents), rng, limits, earlier)
            return self.maker(parent, rng, limits, earlier)


def read_descriptions(store: Store, parents: Sequence[Parent]) -> dict[str, str]:
    """Return what each parent's fullest commentary says of its inputs, steps and outputs."""
    heads = store.select(CommentaryRow, "id", "task_id", task_id=[one.task.id for one in parents])
    commentaries, found = read_commentaries(store, [id for id, _ in heads]), dict[str, str]()
    for id, task_id in heads:
        one = commentaries[id]
        steps = (step.text for step in one.steps)
        parts = (one.description, one.input_description, *steps, one.output_description)
        found[task_id] = max(found.get(task_id, ""), "\n".join(filter(None, parts)), key=len)
    return found


def _read(text: str) -> _Invention:
    if not (generators := _GENERATOR.findall(text)):
        raise UnusableReply("the reply does not define generate_input")
    description = " ".join(read_tagged("rule", text).split()) if "</rule>" in text else ""
    try:
        program, *_ = programs_in(read_code(text))
        generator = PythonProgram(generators[-1] + _SEEDED, "input_of_seed")
    except ProgramError as error:
        raise UnusableReply(str(error)) from None
    return _Invention(description, program, generator)


def _pairs(invention: _Invention, rng: Random, limits: Limits) -> list[Pair]:
    """Return the first good pairs that the generator and the program make, both confined."""
    draw, solve = SandboxRunner(invention.generator), SandboxRunner(invention.program)
    pairs, cause = list[Pair](), Cause.NO_INPUTS
    for _ in range(DRAWS):
        drawn = draw((tuple(rng.choices(range(10), k=12)),))
        if not (run := drawn and solve(drawn.pair.output)):
            raise Rejected(Cause.PROGRAM_FAILS)
        if fault := Tolerance().fault(run.pair, pairs, limits):
            cause = fault
            continue
        pairs.append(run.pair)
        if len(pairs) == FEWEST_PAIRS:
            return pairs
    raise Rejected(cause)
