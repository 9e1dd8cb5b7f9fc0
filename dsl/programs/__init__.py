"""The program language: a checked subset of Python over the DSL. See `docs/programs.md`."""

from dsl.programs.canonical import canonical_source
from dsl.programs.display import language_guide
from dsl.programs.errors import ProgramError
from dsl.programs.palette import PALETTES, recolor_pairs, recolor_program
from dsl.programs.program import ENTRY, Program
from dsl.programs.python import AnyProgram, Convention, PythonProgram, load_program
from dsl.programs.tracing import Trace, TracedHelper, TracedValue
from dsl.programs.values import Opaque, abbreviate, picture, type_name

__all__ = [
    "ENTRY",
    "PALETTES",
    "AnyProgram",
    "Convention",
    "Opaque",
    "Program",
    "ProgramError",
    "PythonProgram",
    "Trace",
    "TracedHelper",
    "TracedValue",
    "abbreviate",
    "canonical_source",
    "language_guide",
    "load_program",
    "picture",
    "recolor_pairs",
    "recolor_program",
    "type_name",
]
