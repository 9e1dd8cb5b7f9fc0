"""Rewriting old names to legible ones, in place, so that comments and line numbers survive."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dsl.color import Color
from dsl.dialects import names
from dsl.dialects.color_flow import color_uses
from dsl.dialects.names import Dialect
from dsl.programs.scopes import free_names


@dataclass(frozen=True, order=True)
class _Edit:
    """Replace the first `old` at or after a column, which like `ast` counts UTF-8 bytes."""

    line: int
    column: int
    old: str
    new: str


def rewrite(source: str, tree: ast.Module, dialect: Dialect, own_names: Mapping[str, str]) -> str:
    """Return the source, parsed as `tree`, in our vocabulary; `own_names` renames what it binds."""
    table = names.LLM_COLORS
    if dialect is Dialect.ARC_DSL:
        table = table | names.FUNCTIONS | names.BOOLEANS
    outside = {use: table.get(use.id, use.id) for use in free_names(tree)}
    edits = _modernize_keywords(tree, outside)
    if dialect is Dialect.ARC_DSL:
        outside |= _spell_numbers(tree, outside)
    edits += [_Edit(use.lineno, use.col_offset, use.id, new) for use, new in outside.items()]
    edits += _rename_own(tree, outside, own_names)
    return _apply(source, edits)


def _modernize_keywords(tree: ast.Module, outside: Mapping[ast.Name, str]) -> list[_Edit]:
    """Rename old keywords in the tree, for `color_uses`, and return the same change as edits."""
    edits = []
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            table = names.KEYWORDS.get(outside.get(call.func, ""), {})
            for keyword in call.keywords:
                if keyword.arg and (new := table.get(keyword.arg)):
                    edits.append(_Edit(keyword.lineno, keyword.col_offset, keyword.arg, new))
                    keyword.arg = new
    return edits


def _spell_numbers(tree: ast.Module, outside: Mapping[ast.Name, str]) -> dict[ast.Name, str]:
    colors = color_uses(tree, outside)
    numbers = {use: names.NUMBERS[use.id] for use in outside if use.id in names.NUMBERS}
    return {
        use: Color(number).name if use in colors else str(number)
        for use, number in numbers.items()
        if use in colors or number >= 0  # NEG_ONE is a name of ours too.
    }


def _rename_own(
    tree: ast.Module, outside: Mapping[ast.Name, str], wanted: Mapping[str, str]
) -> list[_Edit]:
    """Return the wanted renames, and move aside any name that would hide a newly written one."""
    places = list(_own_names(tree, outside))
    introduced = {new for use, new in outside.items() if new != use.id} | set(wanted.values())
    taken = {place.old for place in places} | set(outside.values())
    table = dict(wanted)
    for name in sorted(introduced & {place.old for place in places}):
        table[name] = name + "_"
        while table[name] in taken:
            table[name] += "_"
    return [_Edit(p.line, p.column, p.old, table[p.old]) for p in places if p.old in table]


def _own_names(tree: ast.Module, outside: Mapping[ast.Name, str]) -> Iterator[_Edit]:
    """Yield an edit that changes nothing for each place where the code writes a name of its own."""

    def place(node: ast.stmt | ast.expr | ast.arg | ast.keyword, name: str, skip: int = 0) -> _Edit:
        return _Edit(node.lineno, node.col_offset + skip, name, name)

    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) if node not in outside:
                yield place(node, name)
            case ast.arg(arg=name):
                yield place(node, name)
            case ast.FunctionDef(name=name):
                yield place(node, name, skip=len("def"))
            case ast.Call(func=ast.Name() as callee) if callee not in outside:
                yield from (place(keyword, keyword.arg) for keyword in node.keywords if keyword.arg)


def _apply(source: str, edits: list[_Edit]) -> str:
    lines = source.encode().split(b"\n")
    for edit in sorted(edits, reverse=True):
        line = lines[edit.line - 1]
        rest = line[edit.column :].replace(edit.old.encode(), edit.new.encode(), 1)
        lines[edit.line - 1] = line[: edit.column] + rest
    return b"\n".join(lines).decode()
