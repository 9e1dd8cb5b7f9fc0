"""Hints as text for a prompt: within a token budget, and readable without knowing the DSL."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reasoner.dsl_lookup import glossary
from reasoner.hints import Hint, Hints, TacticHint
from reasoner.prompts import likely_tokens, render

DEFAULT_TOKENS = 3_000

_MARGIN = 1.25
"""Tokenizers take up to this many times `likely_tokens`, on code above all."""
_FIRST_TACTICS = 2
_TACTICS_SHARE = 1 / 3


@dataclass(frozen=True)
class HintText:
    """The text, which is empty if no hint fits, and the ids of the tasks that it draws on."""

    text: str = ""
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Excerpt:
    """How much of a hint is shown."""

    hint: Hint
    steps: bool = False
    tactics: int = 0
    program: bool = False
    example: bool = False

    @property
    def says_something(self) -> bool:
        hint = self.hint
        parts = (
            self.steps and hint.steps,
            hint.tactics[: self.tactics],
            self.program and hint.program,
        )
        return any(parts)


def hint_text(hints: Hints, tokens: int = DEFAULT_TOKENS, *, standalone: bool = True) -> HintText:
    """Return as much of the hints as fits. A `standalone` text also explains grids and the DSL."""

    def fits(excerpts: Sequence[_Excerpt], tactics: Sequence[TacticHint], room: float) -> bool:
        return _MARGIN * likely_tokens(_rendered(excerpts, tactics, standalone)) <= room

    excerpts, tactics = [_Excerpt(hint) for hint in hints.items], hints.tactics
    while tactics and not fits((), tactics, tokens * (_TACTICS_SHARE if excerpts else 1)):
        tactics = tactics[:-1]
    for position, addition in _additions(hints.items):
        longer = list(excerpts)
        longer[position] = replace(excerpts[position], **addition)  # type: ignore[arg-type]
        if fits(longer, tactics, tokens):
            excerpts = longer
    examples = (one.hint for one in excerpts if one.says_something)
    shown: tuple[Hint | TacticHint, ...] = (*examples, *tactics)
    sources = tuple(dict.fromkeys(one.source for one in shown))
    return HintText(_rendered(excerpts, tactics, standalone), sources)


def _additions(hints: Sequence[Hint]) -> Iterator[tuple[int, dict[str, int]]]:
    """Yield what may be added, the most useful first: words carry over best, and cost least."""
    for position in range(len(hints)):
        yield position, {"tactics": _FIRST_TACTICS}
        yield position, {"steps": True}
    for position, hint in enumerate(hints):
        yield position, {"program": True}
        yield position, {"example": True}
        yield position, {"tactics": len(hint.tactics)}


def _rendered(excerpts: Sequence[_Excerpt], tactics: Sequence[TacticHint], standalone: bool) -> str:
    shown = [one for one in excerpts if one.says_something]
    if not (shown or tactics):
        return ""
    programs = (one.hint.program for one in shown if one.program)
    functions = glossary(name for program in programs if program for name in program.functions)
    return render(
        "hint_text", excerpts=shown, tactics=tactics, functions=functions, standalone=standalone
    )
