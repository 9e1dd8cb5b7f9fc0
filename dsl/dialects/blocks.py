"""Cutting a file into its top-level statements, so that a broken one spoils no other."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dsl.programs.scopes import bound_names, free_names
from dsl.programs.syntax import FILENAME

_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Block:
    """A top-level statement, and the lines that it spans."""

    lines: range
    statement: ast.stmt | None
    """None if it does not parse."""
    name: str = ""
    """That of the function or class that it defines."""

    @cached_property
    def defines(self) -> frozenset[str]:
        """The names that it binds."""
        if self.name or not self.statement:
            return frozenset(filter(None, [self.name]))
        return bound_names([self.statement])

    @cached_property
    def uses(self) -> tuple[str, ...]:
        """Each use of a name that it takes from outside."""
        names = free_names(ast.Module([self.statement], [])) if self.statement else ()
        return tuple(name.id for name in names)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Its syntax tree, flattened."""
        return list(ast.walk(self.statement)) if self.statement else []

    @cached_property
    def mentions(self) -> frozenset[str]:
        """Every name, attribute and string in it: more than all that it could refer to."""
        fields = (
            getattr(node, _WORDS[kind]) for node in self.nodes if (kind := type(node)) in _WORDS
        )
        return frozenset(word for word in fields if isinstance(word, str))


_WORDS: dict[type, str] = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.alias: "name",
    ast.Constant: "value",
}


def split_lines(text: str) -> list[str]:
    """Return the lines of source text, parted where Python parts them."""
    return re.split(r"\r\n|\r|\n", text.removeprefix("\N{BYTE ORDER MARK}"))


def split_blocks(lines: list[str]) -> list[Block]:
    """Return the statements of a file. Lines count from 1."""
    try:
        return _parse(lines, range(1, len(lines) + 1))
    except _UNPARSABLE:
        return list(_one_by_one(lines))


def _one_by_one(lines: list[str]) -> Iterator[Block]:
    """Yield what parses between unindented lines, which may also lie inside a long string."""
    starts = [
        number
        for number, (before, line) in enumerate(zip(["", *lines], lines, strict=False), 1)
        if _STARTS_STATEMENT.match(line) and not before.startswith("@")
    ]
    done = 0
    for index, start in enumerate(starts):
        if start < done:
            continue
        stops = [*starts[index + 1 :], len(lines) + 1]
        for stop in stops:
            try:
                yield from _parse(lines, range(start, stop))
                done = stop
                break
            except _UNPARSABLE as error:
                if "unterminated triple-quoted" not in str(error):
                    break
        if done <= start:
            header = _DEFINITION.search("\n".join(lines[start - 1 : stops[0] - 1]))
            yield Block(range(start, stops[0]), None, header[1] if header else "")


def _parse(lines: list[str], span: range) -> list[Block]:
    offset, blocks = span.start - 1, []
    for statement in ast.parse("\n".join(lines[offset : span.stop - 1]), FILENAME).body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        spanned = range(offset + first, offset + (statement.end_lineno or first) + 1)
        blocks.append(Block(spanned, statement, getattr(statement, "name", "")))
    return blocks
