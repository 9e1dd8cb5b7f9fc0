"""Reading a commentary out of Markdown, as models really write it."""

import re
from dataclasses import replace

from dsl.dialects.names import LLM_COLORS
from mining.commentary.parsing.comments import blocks_of, chunks_of, tidy_code
from mining.commentary.parsing.fields import description_of, tactics_of
from mining.commentary.parsing.sections import four_parts
from mining.common.records import Commentary
from mining.common.textfiles import valid_unicode


def parse_commentary(text: str) -> Commentary:
    """Return the commentary in `text`, unchecked. Raises `CommentaryError` if there is none."""
    parts = four_parts(_with_our_colors(valid_unicode(text)))
    commented, refactored = tidy_code(parts.commented), tidy_code(parts.refactored)
    tactics = tactics_of(parts.tactics)
    given, steps, result = description_of(parts.steps)
    headings = {_bare(tactic.heading): tactic.heading for tactic in tactics}
    headings |= {tactic.heading: tactic.heading for tactic in tactics}

    def heading(used: str) -> str:
        return headings.get(used) or headings.get(_bare(used), used)

    return Commentary(
        commented_code=commented,
        blocks=blocks_of(commented),
        refactored_code=refactored,
        chunks=chunks_of(refactored),
        tactics=tactics,
        input_description=given,
        steps=tuple(replace(step, tactic_used=heading(step.tactic_used)) for step in steps),
        output_description=result,
    )


def _with_our_colors(text: str) -> str:
    """Return the text with `COLOR_TWO` as `RED`, and so on, except names that it assigns."""
    own = set(re.findall(r"(?m)^\s*(COLOR_\w+) *(?::[^=\n]*)?=(?!=)", text))
    names = {old: new for old, new in LLM_COLORS.items() if old not in own}
    return re.sub(r"\bCOLOR_\w+", lambda found: names.get(found[0], found[0]), text)


def _bare(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))
