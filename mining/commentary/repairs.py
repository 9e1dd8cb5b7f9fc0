"""Repairing a model's commentary part by part: only what failed is sent, and written again."""

import re
from collections.abc import Iterable, Mapping, Sequence

from dsl.programs import AnyProgram, Program, language_guide
from mining.commentary.checks import MIN_TACTICS
from mining.commentary.code import presented
from mining.commentary.errors import CommentaryError
from mining.commentary.knowledge import CORE_KNOWLEDGE
from mining.commentary.markdown import commentary_markdown
from mining.commentary.parsing import parse_commentary
from mining.commentary.parsing.sections import HEADING
from reasoner.dsl_lookup import glossary
from reasoner.prompts import render

Parts = Mapping[int, str]
"""The text of each part by its number, heading included."""

_READS = {1: (), 2: (1,), 3: (1,), 4: (1, 3)}
"""The other parts that each part must agree with."""


def parts_of(reply: str) -> Parts:
    """Return a reply's parts: all four if it parses, or else those that have a heading."""
    try:
        return _by_heading(commentary_markdown(parse_commentary(reply)))
    except CommentaryError:
        return _by_heading(reply)


def parts_to_mend(parts: Parts, faults: Iterable[str]) -> list[int]:
    """Return the parts that are missing or that a fault names."""
    named = (re.match(r"Part ([1-4])", fault) for fault in faults)
    return sorted({int(found[1]) for found in named if found} | (_READS.keys() - parts.keys()))


def repair_prompt(program: AnyProgram, parts: Parts, faults: Sequence[str]) -> str:
    """Return the request for the failed parts, with no more of the rest than they depend on."""
    wanted = parts_to_mend(parts, faults)
    shown = sorted({*wanted, *(other for part in wanted for other in _READS[part])} & parts.keys())
    return render(
        "commentary_repair",
        wanted=wanted,
        drafts=[parts[number].strip() for number in shown],
        faults=faults,
        source=presented(program).source if isinstance(program, Program) else program.code,
        functions=glossary(program.functions) if {2, 3} & set(wanted) else "",
        language=language_guide(),
        python=None if isinstance(program, Program) else program,
        core_knowledge=CORE_KNOWLEDGE,
        min_tactics=MIN_TACTICS,
    )


def mended(parts: Parts, wanted: Sequence[int], reply: str) -> str:
    """Return the whole commentary, with the reply's parts in place of the draft's."""
    written = _by_heading(reply)
    if not written and len(wanted) == 1:
        written = {wanted[0]: f"### Part {wanted[0]}\n\n{reply}"}
    return "\n\n".join(text for _, text in sorted({**parts, **written}.items()))


def _by_heading(text: str) -> dict[int, str]:
    lines: dict[int, list[str]] = {}
    current: list[str] = []
    for line in text.splitlines():
        if heading := HEADING.match(line):
            current = lines[int(heading[1])] = []
        current.append(line)
    return {number: "\n".join(own) for number, own in lines.items()}
