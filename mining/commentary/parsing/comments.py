"""Reading the two Python parts: blocks and their comments, helpers and their goals."""

import ast
import re
from dataclasses import dataclass, field
from textwrap import dedent

from mining.commentary.code import CHUNKED_SOLVER, SOLVER, last_line, syntax_tree
from mining.commentary.errors import CommentaryError
from mining.commentary.knowledge import knowledge_tags
from mining.commentary.scopes import functions_of, needed_by
from mining.common.records import Block
from reasoner.hints import Chunk

_LABEL = re.compile(r"(?i)[\s#*-]*(input|goal|output|core[ _]knowledge)(?:s|\(s\))?[ *]*:\**(.*)")
_CODE = re.compile(
    r"(def|import|from|for|if|while|return)\b.*[^.]$|[#)\]}@]|[\w, ]+(:.*)?=|\w+[.(\[]\S"
)


@dataclass
class _Draft:
    """A block being read."""

    comments: dict[str, str] = field(default_factory=dict)
    code: list[str] = field(default_factory=list)

    def block(self) -> Block:
        said = {label: " ".join(text.split()) for label, text in self.comments.items()}
        return Block(
            code=dedent("\n".join(self.code)),
            input=said.get("input", ""),
            goal=said.get("goal", ""),
            output=said.get("output", ""),
            core_knowledge=knowledge_tags([said.get("core", "")]),
        )


def tidy_code(text: str) -> str:
    """Return `text` with continued comments joined up and prose around the code removed."""
    lines: list[str] = []
    for line in map(str.rstrip, text.split("\n")):
        if lines and lines[-1].endswith("\\"):
            start = lines[-1].rstrip("\\ ")
            if "#" in start and _is_prose(line, under=start):
                lines[-1] = f"{start} {line.strip()}"
                continue
            if "#" in start or _is_comment(line):
                lines[-1] = start
        lines.append(line)
    if not _is_python("\n".join(lines)):
        lines = [line for line in lines if _indent(line) or not line or _CODE.match(line)]
    return "\n".join(lines).strip("\n") + "\n"


def blocks_of(code: str, what: str = "Part 1") -> tuple[Block, ...]:
    """Return the blocks of every function. Code that no comment introduces is a block too."""
    lines = code.split("\n")
    functions = functions_of(syntax_tree(code, what)).values()
    return tuple(block for function in functions for block in _blocks_in(function, lines))


def chunks_of(code: str) -> tuple[Chunk, ...]:
    """Return Part 2's helpers, each with the imports, constants and functions that it needs."""
    module, lines = syntax_tree(code, "Part 2"), code.split("\n")
    chunks = []
    for name, function in functions_of(module).items():
        if name in (SOLVER, CHUNKED_SOLVER):
            continue
        sources = [_source(node, lines) for node in (*needed_by(function, module), function)]
        goals = [block.goal for block in _blocks_in(function, lines) if block.goal]
        goal = goals[0] if goals else " ".join((ast.get_docstring(function) or "").split())
        chunks.append(Chunk(name, "\n\n\n".join(sources) + "\n", goal))
    return tuple(chunks)


def _blocks_in(function: ast.FunctionDef, lines: list[str]) -> list[Block]:
    body = function.body[1:] if ast.get_docstring(function) else function.body
    first_code = body[0].lineno if body else last_line(function) + 1
    drafts, label = [_Draft()], ""
    for number in range(_first_line(function, lines), last_line(function) + 1):
        line = lines[number - 1]
        if not _is_comment(line):
            label = ""
            if number >= first_code and line.strip():
                drafts[-1].code.append(line)
        elif found := _LABEL.match(line):
            label = re.split("[ _]", found[1].lower())[0]
            if drafts[-1].code:
                drafts.append(_Draft())
            drafts[-1].comments[label] = found[2]
        elif label:
            drafts[-1].comments[label] += " " + line.strip().lstrip("#")
    return [draft.block() for draft in drafts if draft.code]


def _source(node: ast.stmt, lines: list[str]) -> str:
    return "\n".join(lines[_first_line(node, lines) - 1 : last_line(node)])


def _first_line(node: ast.stmt, lines: list[str]) -> int:
    """Return where a top-level statement starts, counting the comments just above it."""
    number = node.lineno
    while number > 1 and lines[number - 2].startswith("#"):
        number -= 1
    return number


def _is_prose(line: str, under: str) -> bool:
    if _is_comment(line) or not line:
        return False
    return _indent(line) > _indent(under) + 4 or not _CODE.match(line.strip())


def _is_python(code: str) -> bool:
    try:
        syntax_tree(code, "code")
    except CommentaryError:
        return False
    return True


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
