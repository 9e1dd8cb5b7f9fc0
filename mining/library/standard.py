"""What a library file must meet, beyond the checks that every commentary passes."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from dsl.color import Color
from dsl.constants import CONSTANTS
from dsl.programs import Program, ProgramError
from dsl.task import Task
from mining.commentary import (
    Commentary,
    CommentaryError,
    check_commentary,
    parse_commentary,
    program_of,
)
from mining.commentary.color_words import colors_named
from mining.commentary.knowledge import CORE_KNOWLEDGE
from mining.commentary.scopes import functions_of


@dataclass(frozen=True)
class Audit:
    """A library file as read, and all that is wrong with it."""

    problems: tuple[str, ...]
    commentary: Commentary | None = None
    program: Program | None = None


def audit(text: str, task: Task) -> Audit:
    """Return the faults and flags of a library file, and where it falls short of the standard."""
    try:
        commentary = parse_commentary(text)
        program = program_of(commentary)
    except CommentaryError as error:
        return Audit((str(error),))
    except ProgramError as error:
        return Audit((f"Part 1 is not a valid program: {error}",))
    review = check_commentary(commentary, task.pairs)
    shortfalls = (
        *_broken_yaml(text),
        *_chunk_shortfalls(commentary, program),
        *_missing_cues(commentary),
        *_colors_in_advice(commentary),
        *_unknown_tags(commentary),
    )
    return Audit(review.faults + review.flags + shortfalls, commentary, program)


def _broken_yaml(text: str) -> Iterator[str]:
    """The parser forgives broken YAML, but other readers of the library may not."""
    for block in re.findall(r"(?s)```yaml\n(.*?)```", text):
        try:
            yaml.compose(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        except yaml.MarkedYAMLError as error:
            line = block.split("\n")[error.problem_mark.line if error.problem_mark else 0]
            yield f"Invalid YAML near `{line.strip()[:60]}`: quote text that holds a colon"


def _chunk_shortfalls(commentary: Commentary, program: Program) -> Iterator[str]:
    if not commentary.chunks and len(program.functions) > 1:
        yield "Part 2 has no helper"
    for chunk in commentary.chunks:
        body = functions_of(ast.parse(chunk.source))[chunk.name].body
        names = {node.id for s in body for node in ast.walk(s) if isinstance(node, ast.Name)}
        if colors := sorted(name for name in names if isinstance(CONSTANTS.get(name), Color)):
            yield f"Part 2: helper {chunk.name} should take {', '.join(colors)} as a parameter"


def _missing_cues(commentary: Commentary) -> Iterator[str]:
    cues = [tactic.use_when for tactic in commentary.tactics]
    for number, cue in enumerate(cues, 1):
        if not cue:
            yield f"Part 3: tactic {number} has no use_when"
        elif cue in cues[: number - 1]:
            yield f"Part 3: tactic {number} repeats another's use_when"


def _colors_in_advice(commentary: Commentary) -> Iterator[str]:
    for number, tactic in enumerate(commentary.tactics, 1):
        if words := colors_named(f"{tactic.heading}. {tactic.description} {tactic.use_when}"):
            yield f"Part 3: tactic {number} names a color: {', '.join(words)}"
    for number, step in enumerate(commentary.steps, 1):
        if words := colors_named(step.text):
            yield f"Part 4: step {number} names a color: {', '.join(words)}"


def _unknown_tags(commentary: Commentary) -> Iterator[str]:
    tags = {tag for block in commentary.blocks for tag in block.core_knowledge}
    tags |= {tag for tactic in commentary.tactics for tag in tactic.core_knowledge}
    tags |= {tag for step in commentary.steps for tag in step.core_knowledge}
    for tag in sorted(tags.difference(CORE_KNOWLEDGE)):
        yield f'"{tag}" is none of the seven kinds of Core Knowledge'
