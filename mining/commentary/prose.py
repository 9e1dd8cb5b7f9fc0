"""An author's own words on a task or a program, as a commentary: nothing is added to them."""

import ast
import io
import re
import tokenize
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten

from dsl.dialects.slicing import Module, slice_for
from mining.common.records import Commentary, Step
from mining.common.textfiles import valid_unicode
from reasoner.hints import Tactic

MAX_CHARACTERS = 1200
"""Of one text. Anything longer would crowd a prompt, and be cut off by the embedding model."""
MAX_STEPS = 12
HEADING_CHARACTERS = 60

_STOCK_WORDS = frozenset(
    """a according and apply applies applying arc arg args array as back based be code convert copy
    corresponding create define example examples final for from function get given grid grids here
    implement implementation implements import in initialize input into is it its list lists logic
    main make new np numpy of on original output pattern problem puzzle result return returns rule
    rules same size solution solve solver solves step steps task the this to transform
    transformation transformed transforms todo dimensions d with your""".split()  # noqa: SIM905
)
_NOT_PROSE = re.compile(
    r"(?i)^(!|-\*-|coding[:=]|type:|noqa|pylint|fmt:)|copyright|spdx|licen[sc]e"
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")
_LABEL = re.compile(r"(?i)^(concepts|description)\s*:\s*")
_SIGNATURE_NOTES = re.compile(
    r"(?im)^\s*(args|arguments|parameters|returns|:param|>>>)\b.*", re.DOTALL
)


@dataclass(frozen=True)
class Prose:
    """What an author says of a task's rule."""

    description: str = ""
    title: str = ""
    concepts: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    input_description: str = ""
    output_description: str = ""
    flags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.description or self.title or self.concepts or self.steps or self.tactics)

    def __or__(self, other: "Prose") -> "Prose":
        """Return these words, with the other's where they have none."""
        return Prose(**{name: value or getattr(other, name) for name, value in vars(self).items()})

    def commentary(self) -> Commentary:
        """Return them as a commentary without code. The description is also its first tactic."""
        concepts = ", ".join(filter(None, map(tidy, self.concepts)))
        title, steps = tidy(self.title), [text for text in map(tidy, self.steps) if text]
        description = tidy(self.description)
        summary = description or tidy("; ".join(step.rstrip(".") for step in steps))
        heading = title or concepts[:1].upper() + concepts[1:] or opening_of(summary)
        if title and concepts:
            summary = f"{summary} Concepts: {concepts}.".strip()
        is_said = any(tactic.description == summary for tactic in self.tactics)
        own = [Tactic(heading, summary)] if heading and not is_said else []
        return Commentary(
            commented_code="",
            blocks=(),
            refactored_code="",
            chunks=(),
            tactics=(*own, *self.tactics),
            input_description=tidy(self.input_description),
            steps=tuple(Step(text, heading) for text in steps[:MAX_STEPS]),
            output_description=tidy(self.output_description),
            description=description,
        )


def advice(text: str, use_when: str = "", heading: str = "") -> Tactic:
    """Return a piece of advice as a tactic, headed by its opening words unless it has a heading."""
    cue = re.sub(r"(?i)^(use )?(when|if) ", "", tidy(use_when)).rstrip(".")
    return Tactic(tidy(heading) or opening_of(tidy(text)), tidy(text), use_when=cue)


def tidy(text: str) -> str:
    """Return text on one line, without fenced code, and no longer than `MAX_CHARACTERS`."""
    words = re.sub(r"(?s)```.*?(```|\Z)", " ", valid_unicode(text[: 20 * MAX_CHARACTERS]))
    words = unicodedata.normalize("NFC", _CONTROLS.sub(" ", words))
    return shorten(words, MAX_CHARACTERS, placeholder=" …", break_on_hyphens=False)


def opening_of(text: str) -> str:
    """Return the first words of a text, to head it with."""
    clause = re.split(r"(?<=\w\w\w)[.;:!?](?:\s|$)", text, maxsplit=1)[0]
    opening = shorten(clause, HEADING_CHARACTERS, placeholder=" …")
    return opening[:1].upper() + opening[1:]


def prose_in(code: str, entry: str) -> Prose:
    """Return what comments and docstrings say of a program, less what they would say of any.

    `# concepts:` and `# description:` blocks, or else a docstring, describe it. The comments inside
    its entry are its steps, and each helper with a docstring is a tactic.
    """
    module = Module(code)
    trees = [block.statement for block in module.blocks if block.statement]
    functions = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
    main = next((one for one in functions[::-1] if one.name == entry.rpartition(".")[2]), None)
    inside = range(main.lineno, (main.end_lineno or main.lineno) + 1) if main else range(0)
    comments = list(_comments(code))
    labelled = {
        label[1].lower(): text[label.end() :]
        for _, text in comments
        if (label := _LABEL.match(text))
    }
    spanned = {line for block in module.blocks for line in block.lines}
    remarks = [(line, text) for line, text in comments if not _LABEL.match(text)]
    candidates = (
        labelled.get("description", ""),
        _docstring(main) if main else "",
        _docstring(ast.Module(trees, [])),
        " ".join(_telling(text for line, text in remarks if line not in spanned)),
    )
    needed = slice_for(entry.partition("(")[0], module, lambda _: None).lines
    helpers = (one for one in functions if one is not main and one.lineno in needed)
    documented = ((one.name, _docstring(one)) for one in helpers)
    return Prose(
        description=next(_telling(candidates), ""),
        concepts=tuple(filter(None, re.split(r"\s*,\s*", labelled.get("concepts", "")))),
        steps=tuple(_telling(text for line, text in remarks if line in inside)),
        tactics=tuple(
            advice(text, heading=name.replace("_", " ").strip().capitalize())
            for name, text in documented
            if any(_telling([text])) and not name.startswith("__")
        ),
    )


def _docstring(node: ast.FunctionDef | ast.Module) -> str:
    return _SIGNATURE_NOTES.sub("", ast.get_docstring(node) or "").strip()


def _comments(code: str) -> Iterator[tuple[int, str]]:
    """Yield each run of comment lines as one text, with the line on which it starts."""
    runs: list[tuple[int, list[str]]] = []
    previous = None
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT:
                text, line = token.string.lstrip("# \t").rstrip(), token.start[0]
                alone = token.line.lstrip().startswith("#")
                if _NOT_PROSE.search(text) or _is_code(text):
                    previous = None
                    continue
                if not (alone and previous == line - 1) or _LABEL.match(text):
                    runs.append((line, []))
                runs[-1][1].append(text)
                previous = line if alone else None
    return ((line, " ".join(filter(None, texts))) for line, texts in runs)


def _is_code(text: str) -> bool:
    return bool(
        re.match(
            r"[\w.\[\], ]+ [-+]?= \S|[\w.]+\(.*\)$|(import|def) \w+\W*$|for .* in .*\):$", text
        )
    )


def _telling(texts: Iterable[str]) -> Iterator[str]:
    """Yield the texts that have two words of their own, as "Return the output grid" has not."""
    for text in texts:
        words = re.findall(r"\b[^\W\d_]+\b", text.lower())
        if len(words) > 2 and len(set(words) - _STOCK_WORDS) > 1:
            yield text
