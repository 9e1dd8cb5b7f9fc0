"""What an import finds in files: items to check, and those rejected at sight."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from dsl.task import Pair
from mining.commentary.prose import Prose
from mining.common.fingerprints import fingerprint
from mining.common.origins import Author
from mining.corpora.entries import GoodTask
from mining.importing.helpers import HelperModules

MAX_EXTRA_PAIRS = 30
"""How many of a task's extra pairs are kept, to measure its programs on."""


class Cause(StrEnum):
    """Why an item is rejected, apart from the ways to fail in `reasoner.sandbox.Failure`."""

    UNREADABLE = "unreadable"
    NO_TASK = "no such task"
    SOLVES_NOTHING = "solves no task"
    MARKED_WRONG = "marked wrong by its source"
    MEMORIZED = "memorizes its outputs"
    FAILS_CHECKS = "commentary fails its checks"
    CRASH = "crash"


@dataclass(frozen=True)
class Rejected:
    """Something that was not stored, where it lies, and why."""

    task_id: str
    place: str
    reason: str
    cause: str = Cause.UNREADABLE.value


@dataclass(frozen=True)
class PassedOver:
    """A file in an imported folder that offers nothing."""

    place: str


@dataclass(frozen=True)
class Code:
    """Python that holds a program."""

    text: str
    entry: str | None = None
    """The function to call, if the text holds several programs."""
    helpers: HelperModules | None = None


@dataclass(frozen=True)
class Item:
    """One thing to import: a program, prose, both, a four-part commentary, or extra pairs."""

    place: str
    ids: tuple[str, ...]
    """What its task may be called, the likeliest first. With none, running it will tell."""
    code: Code | None = None
    prose: Prose = Prose()  # noqa: RUF009
    four_parts: str = ""
    extra_pairs: tuple[Pair, ...] = ()
    own_task: GoodTask | None = None
    """The task that its record spells out, for when the corpus has none of those ids."""
    written_by: Author | None = None
    license: str = ""
    """What a generated task's record inherits from its parents."""
    is_row: bool = False
    """Whether it is one row of a table, and so of very many."""

    @cached_property
    def digest(self) -> str:
        """A digest of all that bears on whether it is accepted for a task."""
        code = self.code and (self.code.text, self.code.entry)
        # A rejected file is checked at every import, but a rejected row only if this has changed.
        helpers = self.is_row and self.code and self.code.helpers and self.code.helpers.stamp
        return fingerprint(code, helpers, repr(self.prose), self.four_parts, self.extra_pairs)
