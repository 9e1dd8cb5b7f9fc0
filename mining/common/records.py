"""A commentary's four parts, as records."""

from dataclasses import dataclass

from reasoner.hints import Chunk, Tactic


@dataclass(frozen=True)
class Block:
    """Some lines of commented code, and what their comments say."""

    code: str
    input: str
    goal: str
    output: str
    core_knowledge: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """One move of a solution in plain words, tied to its tactic and its variables."""

    text: str
    tactic_used: str
    core_knowledge: tuple[str, ...] = ()
    variables_input: tuple[str, ...] = ()
    variables_output: tuple[str, ...] = ()


@dataclass(frozen=True)
class Commentary:
    """A program explained: commented code, chunks, tactics and steps. Prose has no code."""

    commented_code: str
    blocks: tuple[Block, ...]
    refactored_code: str
    chunks: tuple[Chunk, ...]
    tactics: tuple[Tactic, ...]
    input_description: str
    steps: tuple[Step, ...]
    output_description: str
    description: str = ""
    """The rule in its author's words."""


@dataclass(frozen=True)
class Review:
    """What the checks found. Faults keep a commentary out of the dataset; flags go in with it."""

    faults: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there are no faults."""
        return not self.faults
