"""Finding the four parts in a reply.

Fences are often unclosed, unlabelled or absent, and headings vary. So the text is cut at every
fence and heading, and each piece is recognised by what it holds.
"""

import re
from dataclasses import dataclass
from textwrap import dedent

from mining.commentary.code import CHUNKED_SOLVER, SOLVER
from mining.commentary.errors import CommentaryError

_FENCE = re.compile(r"\s*(`{3,}|~{3,}|[\u2018\u2019]{3})\s*[\w+-]*\s*$")
HEADING = re.compile(r"(?i)(?: {0,3}##+ *|# *)?[*_]*(?:\d\. *)?part *([1-4])\b")
_FUNCTION = re.compile(r"(?m)^def \w+\(")
_PYTHON = re.compile(r"(?m)^(def \w+\(|class \w+|.*\w *= *lambda\b)")
_SOLVER = re.compile(rf"(?m)^def {SOLVER}\(")
_CHUNKED = re.compile(rf"(?m)^def {SOLVER}_(?:chunked|refactored)\(")
_TACTICS = re.compile(r"(?im)(?:^|[{,])[ \t\"-]*(?:tactics|heading|dsl_functions)\"? *:")
_STEPS = re.compile(r"(?im)(?:^|[{,])[ \t\"-]*(?:steps|tactic_used)\"? *:")


@dataclass(frozen=True)
class Parts:
    """The text of each part: two of Python, two of YAML."""

    commented: str
    refactored: str
    tactics: str
    steps: str


@dataclass(frozen=True)
class _Piece:
    part: int
    """The number in the nearest heading above, or 0."""
    section: int
    """How many headings lie above."""
    text: str


def four_parts(text: str) -> Parts:
    """Return the parts of the last reply in `text`, which may hold the prompt first."""
    pieces = _pieces(text)
    solvers = [p for p in pieces if _SOLVER.search(p.text) and not _CHUNKED.search(p.text)]
    # Ordinary Python keeps the names that its author gave it.
    solvers = solvers or [p for p in pieces if p.part == 1 and _PYTHON.search(p.text)]
    if not solvers:
        raise CommentaryError(f"Part 1 is missing: no code block of its own defines {SOLVER}")
    solver = [piece for piece in solvers if piece.part != 2 or piece is solvers[0]][-1]
    position = max(index for index, piece in enumerate(pieces) if piece is solver)
    reply = pieces[position + 1 :]

    code = [piece for piece in pieces if _FUNCTION.search(piece.text) and piece not in solvers]
    helpers = [
        piece
        for piece in code
        if piece.part == 1 and piece.section == solver.section and not _CHUNKED.search(piece.text)
    ]
    refactored = "\n\n".join(p.text for p in reply if p in code and p not in helpers)
    if not _CHUNKED.search(refactored):
        raise CommentaryError(f"Part 2 is missing: no code block defines {CHUNKED_SOLVER}")
    return Parts(
        commented="\n\n".join(piece.text for piece in (*helpers, solver)),
        refactored=_CHUNKED.sub(f"def {CHUNKED_SOLVER}(", refactored),
        tactics=_yaml(reply, _TACTICS, "Part 3 is missing: no YAML block holds tactics"),
        steps=_yaml(reply, _STEPS, "Part 4 is missing: no YAML block holds steps"),
    )


def _yaml(pieces: list[_Piece], key: re.Pattern[str], complaint: str) -> str:
    """Return the piece that uses these keys most, so that a mention in prose does not win."""
    texts = [
        p.text for p in reversed(pieces) if key.search(p.text) and not _FUNCTION.search(p.text)
    ]
    if not texts:
        raise CommentaryError(complaint)
    return max(texts, key=lambda text: len(key.findall(text)))


def _pieces(text: str) -> list[_Piece]:
    part = section = 0
    runs: list[tuple[int, int, list[str]]] = [(part, section, [])]
    for line in re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")):
        if heading := HEADING.match(line):
            part, section = int(heading[1]), section + 1
        if heading or _FENCE.match(line):
            runs.append((part, section, []))
        else:
            runs[-1][2].append(line)
    return [_Piece(part, section, dedent("\n".join(lines))) for part, section, lines in runs]
