"""The checks on what a commentary says: its comments, tactics and steps."""

import re
from collections.abc import Iterator, Sequence

from dsl.programs import AnyProgram, Program
from dsl.task import Pair
from dsl.vocabulary import functions
from mining.commentary.color_words import colors_named
from mining.commentary.parsing.comments import blocks_of
from mining.common.records import Block, Commentary
from reasoner.hints import Tactic

_BARE_RETURN = re.compile(r"return (\w+|dict\([^()]*\)|\{[^{}]*\})\s*(#.*)?")


def comment_faults(blocks: Sequence[Block]) -> Iterator[str]:
    """Yield each block that computes something and lacks one of its three comments."""
    for block in blocks:
        comments = {"Input": block.input, "Goal": block.goal, "Output": block.output}
        missing = [label for label, text in comments.items() if not text]
        if missing and not _BARE_RETURN.fullmatch(block.code):
            yield f"Part 1: the block at `{_opening(block)}` has no {' or '.join(missing)} comment"


def tactic_faults(tactics: Sequence[Tactic], minimum: int) -> Iterator[str]:
    """Yield a shortage of tactics, empty ones, and functions that the DSL does not have."""
    count = len({tactic.heading.casefold() for tactic in tactics})
    if count < minimum:
        yield f"Part 3 needs {minimum} or more different tactics and has {count}"
    for number, tactic in enumerate(tactics, 1):
        if not (tactic.heading and tactic.description):
            yield f"Part 3: tactic {number} needs both a heading and a description"
        for name in tactic.dsl_functions:
            if name not in functions():
                yield f"Part 3: tactic {number} names {name}, which is not a DSL function"


def step_faults(commentary: Commentary) -> Iterator[str]:
    """Yield what Part 4 leaves out, and each step whose tactic is not in Part 3."""
    if not (commentary.input_description and commentary.steps and commentary.output_description):
        yield "Part 4 needs an input description, steps and an output description"
    if not any(step.variables_input or step.variables_output for step in commentary.steps):
        yield "Part 4: no step names a variable"
    headings = {tactic.heading for tactic in commentary.tactics}
    for number, step in enumerate(commentary.steps, 1):
        if not step.text:
            yield f"Part 4: step {number} has no text"
        if step.tactic_used not in headings:
            yield f'Part 4: step {number} uses the tactic "{step.tactic_used}", which Part 3 lacks'


def color_flags(
    commentary: Commentary, pairs: Sequence[Pair], program: AnyProgram
) -> Iterator[str]:
    """Yield each Goal or Output comment that names a color in neither the grids nor the program."""
    rows = (row for pair in pairs for row in pair.input + pair.output)
    known = set[int](program.colors if isinstance(program, Program) else ()).union(*rows)
    for part, blocks in enumerate((commentary.blocks, blocks_of(commentary.refactored_code)), 1):
        for block in blocks:
            for word, color in colors_named(f"{block.goal}. {block.output}").items():
                if color not in known:
                    yield (
                        f"Part {part}: the comments at `{_opening(block)}` name {word}, "
                        "a color in neither the task nor the program"
                    )


def _opening(block: Block) -> str:
    return block.code.split("\n")[0][:60]
