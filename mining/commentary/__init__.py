"""Four-part commentary on a program: reading, writing, checking and making it."""

from mining.commentary.checks import check_commentary
from mining.commentary.code import program_of
from mining.commentary.errors import CommentaryError
from mining.commentary.knowledge import CORE_KNOWLEDGE
from mining.commentary.markdown import commentary_markdown
from mining.commentary.parsing import parse_commentary
from mining.commentary.traced import commentary_from_trace
from mining.commentary.written import ModelCommentary, commentary_from_model
from mining.common.records import Block, Commentary, Review, Step

__all__ = [
    "CORE_KNOWLEDGE",
    "Block",
    "Commentary",
    "CommentaryError",
    "ModelCommentary",
    "Review",
    "Step",
    "check_commentary",
    "commentary_from_model",
    "commentary_from_trace",
    "commentary_markdown",
    "parse_commentary",
    "program_of",
]
