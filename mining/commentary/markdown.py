"""Writing a commentary in the four-part form."""

import json
import sys
from collections.abc import Iterable
from functools import lru_cache

import yaml

from mining.common.records import Commentary


def commentary_markdown(commentary: Commentary) -> str:
    """Return the Markdown that `parse_commentary` reads back as `commentary`."""
    parts = (
        ("Commented code", "python", commentary.commented_code),
        ("Chunks", "python", commentary.refactored_code),
        ("Tactics", "yaml", "\n".join(_tactics(commentary))),
        ("Steps", "yaml", "\n".join(_steps(commentary))),
    )
    return "\n".join(
        f"### Part {number}: {title}\n\n```{language}\n{body.rstrip()}\n```\n"
        for number, (title, language, body) in enumerate(parts, 1)
    )


def _tactics(commentary: Commentary) -> Iterable[str]:
    yield "tactics:"
    for tactic in commentary.tactics:
        yield f"- heading: {_quoted(tactic.heading)}"
        yield f"  description: {_quoted(tactic.description)}"
        if tactic.use_when:
            yield f"  use_when: {_quoted(tactic.use_when)}"
        if tactic.core_knowledge:
            yield f"  core_knowledge: {_listed(tactic.core_knowledge)}"
        yield f"  dsl_functions: {_listed(tactic.dsl_functions)}"


def _steps(commentary: Commentary) -> Iterable[str]:
    yield f"input: {_quoted(commentary.input_description)}"
    yield "steps:"
    for step in commentary.steps:
        yield f"- text: {_quoted(step.text)}"
        yield f"  tactic_used: {_quoted(step.tactic_used)}"
        yield f"  core_knowledge: {_listed(step.core_knowledge)}"
        yield f"  variables_input: {_listed(step.variables_input)}"
        yield f"  variables_output: {_listed(step.variables_output)}"
    yield f"output: {_quoted(commentary.output_description)}"


def _quoted(text: str) -> str:
    if text.isascii() and text.isprintable():  # Then JSON spells it the same, and far sooner.
        return json.dumps(text)
    return yaml.safe_dump(text, default_style='"', width=sys.maxsize, allow_unicode=True).strip()


@lru_cache(maxsize=4096)
def _listed(names: tuple[str, ...]) -> str:
    return yaml.safe_dump(list(names), default_flow_style=True, width=sys.maxsize).strip()
