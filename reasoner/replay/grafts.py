"""Grafts: lines cut from one lead, to be set into another."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from reasoner.replay.lines import Line, names_in, renamed
from reasoner.search.naming import fresh_name

SUBJECT = "__subject__"
"""In a graft, the variable that it is applied to. No program can spell it."""

DRAFT = "draft"


@dataclass(frozen=True)
class Graft:
    """Lines that make `variable` of the input and perhaps of `SUBJECT`, and the tasks they owe."""

    sources: tuple[str, ...]
    lines: tuple[Line, ...]
    variable: str

    @classmethod
    def of(cls, expression: str, *sources: str) -> "Graft":
        """Return the graft that computes one expression."""
        return cls(sources, (Line(f"{SUBJECT} = {expression}", (SUBJECT,)),), SUBJECT)

    def setting(self, target: str, taken: set[str]) -> tuple[Line, ...]:
        """Return lines that set `target`. Their other variables get names not yet `taken`."""
        names = {SUBJECT: target, self.variable: target}
        for name in chain.from_iterable(line.writes for line in self.lines):
            if name not in names and name != "_":
                names[name] = fresh_name(name, taken)
                taken.add(names[name])
        return tuple(renamed(line, names) for line in self.lines)


@dataclass(frozen=True)
class Splice:
    """A graft that takes the place of a line, or else follows it and changes its variable."""

    at: int
    graft: Graft
    replaces: bool


def grafted(
    lines: Sequence[Line], splices: Collection[Splice], stage: Graft | None
) -> tuple[Line, ...]:
    """Return the lines with the splices made, and reading what `stage` makes in place of `I`."""
    if not splices and not stage:
        return tuple(lines)
    taken = {name for line in lines for name in names_in(line.text)}
    opening: tuple[Line, ...] = ()
    if stage:
        taken.add(draft := fresh_name(DRAFT, taken))
        opening = stage.setting(draft, taken)
        lines = [renamed(line, {"I": draft}) for line in lines]
    groups: list[tuple[Line, ...]] = [(line,) for line in lines]
    for splice in splices:
        added = splice.graft.setting(lines[splice.at].writes[0], taken)
        groups[splice.at] = added if splice.replaces else groups[splice.at] + added
    return (*opening, *chain.from_iterable(groups))
