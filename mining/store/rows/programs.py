"""Rows for verified programs, their commentary, and what failed its checks."""

from dataclasses import dataclass, fields
from typing import Self

from dsl.programs import AnyProgram, load_program
from mining.common.fingerprints import fingerprint
from mining.common.origins import Credit
from mining.common.records import Block
from mining.common.textfiles import valid_unicode
from mining.store.table import Row
from reasoner.hints import Tactic


@dataclass(frozen=True)
class ProgramRow(Credit, Row, table="programs", key=("id",)):
    """A program that reproduces every known pair of its task."""

    id: str
    task_id: str
    origin: str
    source: str
    length: int
    dsl_functions: tuple[str, ...]
    survives_palette: bool
    hints: tuple[str, ...]
    """The stored tasks whose hints led to it."""
    fingerprint: str
    """That of its task, as it was when the program was verified."""
    extra_pairs: int = 0
    """How many further examples of its task's rule it was tried on."""
    generalization: float | None = None
    """The share of them that it solves."""

    @property
    def program(self) -> AnyProgram:
        """The program itself."""
        return load_program(self.source)


@dataclass(frozen=True)
class CommentaryRow(Credit, Row, table="commentaries", key=("id",)):
    """A program's commented and refactored code, and what is said of its task."""

    id: str
    task_id: str
    program_id: str
    """Empty for prose about a task that has no program."""
    origin: str
    commented_code: str
    """Empty for an author's prose."""
    blocks: tuple[Block, ...]
    refactored_code: str
    input_description: str
    output_description: str
    flags: tuple[str, ...]
    fingerprint: str
    """That of its task, as it was when the commentary was checked."""
    description: str = ""

    @property
    def is_prose(self) -> bool:
        """Whether it is an author's words alone, on a program or else with no `program_id`."""
        return not self.commented_code


@dataclass(frozen=True)
class ChunkRow(Row, table="chunks", key=("commentary_id", "position")):
    """A function from a commentary's refactored code."""

    id: str
    task_id: str
    commentary_id: str
    position: int
    origin: str
    name: str
    source: str
    goal: str
    fingerprint: str


@dataclass(frozen=True)
class TacticRow(Row, table="tactics", key=("commentary_id", "position")):
    """A tactic from a commentary."""

    id: str
    task_id: str
    commentary_id: str
    position: int
    origin: str
    heading: str
    description: str
    dsl_functions: tuple[str, ...]
    fingerprint: str
    use_when: str = ""
    core_knowledge: tuple[str, ...] = ()

    @property
    def tactic(self) -> Tactic:
        """The tactic itself."""
        return Tactic(**{field.name: getattr(self, field.name) for field in fields(Tactic)})


@dataclass(frozen=True)
class StepRow(Row, table="steps", key=("commentary_id", "position")):
    """A step from a commentary."""

    task_id: str
    commentary_id: str
    position: int
    origin: str
    text: str
    tactic_used: str
    core_knowledge: tuple[str, ...]
    variables_input: tuple[str, ...]
    variables_output: tuple[str, ...]
    fingerprint: str


@dataclass(frozen=True)
class SupersededRow(
    Credit, Row, table="superseded", key=("task_id", "fingerprint", "kind", "origin", "program_id")
):
    """Work on a task or a program that has since changed, kept in case it holds again."""

    task_id: str
    fingerprint: str
    """That of its task, as it was when the work was done."""
    kind: str
    """`program`, `commentary`, `prose` or `detections`."""
    origin: str
    program_id: str = ""
    program_origin: str = ""
    program: str = ""
    hints: tuple[str, ...] = ()
    content: str = ""
    """A commentary as Markdown, or prose or detections as JSON."""

    @classmethod
    def of(cls, row: ProgramRow, head: CommentaryRow | None = None, content: str = "") -> Self:
        """Return the row for a program, or for a commentary on it."""
        work, kind = head or row, "commentary" if head else "program"
        program = (row.id, row.origin, row.source, row.hints)
        return cls(
            row.task_id, work.fingerprint, kind, work.origin, *program, content, **vars(work.credit)
        )


@dataclass(frozen=True)
class RejectionRow(Row, table="rejections", key=("task_id", "stage", "fingerprint")):
    """Something that failed its checks, kept outside the dataset with the reason."""

    task_id: str
    stage: str
    origin: str
    reason: str
    content: str
    fingerprint: str

    @classmethod
    def of(cls, task_id: str, stage: str, origin: str, reason: str, content: str = "") -> Self:
        """Return a rejection. The same one, made again, replaces itself."""
        reason, content = valid_unicode(reason), valid_unicode(content)
        return cls(task_id, stage, origin, reason, content, fingerprint(origin, reason, content))
