"""Hints as text for a prompt: within a token budget, and readable without knowing the DSL."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reasoner.dsl_lookup import glossary
from reasoner.hints import Hint, Hints
from reasoner.prompts import likely_tokens, render

DEFAULT_TOKENS = 3_000

_MARGIN = 1.25
"""Tokenizers take up to this many times `likely_tokens`, on code above all."""
_FIRST_TACTICS = 2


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
    excerpts, text = [_Excerpt(hint) for hint in hints.items], ""
    for position, addition in _additions(hints.items):
        longer = list(excerpts)
        longer[position] = replace(excerpts[position], **addition)  # type: ignore[arg-type]
        if _MARGIN * likely_tokens(longer_text := _rendered(longer, standalone)) <= tokens:
            excerpts, text = longer, longer_text
    return HintText(text, tuple(one.hint.source for one in excerpts if one.says_something))


def _additions(hints: Sequence[Hint]) -> Iterator[tuple[int, dict[str, int]]]:
    """Yield what may be added, the most useful first: words carry over best, and cost least."""
    for position in range(len(hints)):
        yield position, {"tactics": _FIRST_TACTICS}
        yield position, {"steps": True}
    for position, hint in enumerate(hints):
        yield position, {"program": True}
        yield position, {"example": True}
        yield position, {"tactics": len(hint.tactics)}


def _rendered(excerpts: Sequence[_Excerpt], standalone: bool) -> str:
    if not (shown := [one for one in excerpts if one.says_something]):
        return ""
    programs = (one.hint.program for one in shown if one.program)
    functions = glossary(name for program in programs if program for name in program.functions)
    return render("hint_text", excerpts=shown, functions=functions, standalone=standalone)
