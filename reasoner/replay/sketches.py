"""A sketch: a stored program with a hole wherever a new task might want something else."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from dsl.color import Color
from dsl.programs import Program
from reasoner.replay.lines import Line, straightened, written_by
from reasoner.replay.palette import Palette
from reasoner.replay.siblings import (
    DIRECTION_SETS,
    expressions_like,
    in_own_color,
    names_like,
    numbers_like,
    words_like,
)

_HOLE = re.compile(r"\b__(\w+?)__\b")
"""A hole is spelled as no program's name can be. A color's is named for it; others have numbers."""


_WAYS = ("UP", "DOWN", "LEFT", "RIGHT", "UP_LEFT", "UP_RIGHT", "DOWN_LEFT", "DOWN_RIGHT")

Filling = Mapping[str, str]
"""The source text that stands in each hole that has been changed."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """Lines with holes, and for each hole its own text followed by the alternatives."""

    lines: tuple[Line, ...]
    holes: Mapping[str, tuple[str, ...]]

    @property
    def colors(self) -> list[Color]:
        """The colors that the program names."""
        return [color for color in Color if color.name in self.holes]

    def filled(self, filling: Filling) -> tuple[Line, ...]:
        """Return the lines with every hole filled."""

        def fill(hole: re.Match[str]) -> str:
            if hole[1] not in self.holes:  # It only looks like one, inside a string.
                return hole[0]
            return _HOLE.sub(fill, filling.get(hole[1]) or self.holes[hole[1]][0])

        return tuple(Line(_HOLE.sub(fill, text), writes) for text, writes in self.lines)

    def choices(self, palette: Palette) -> Iterator[tuple[str, str]]:
        """Yield each hole with each text that could fill it."""
        for hole, forms in self.holes.items():
            for form in palette.everything if hole in Color.__members__ else forms:
                text = form.replace("GROUND", palette.background)
                if "FIGURE" in text:
                    yield from ((hole, text.replace("FIGURE", color)) for color in palette.figures)
                else:
                    yield hole, text


@lru_cache(maxsize=2048)
def sketch_of(program: Program) -> Sketch:
    """Return a program's sketch."""
    punch = _Punch()
    lines = []
    for statement in straightened(program):
        writes = tuple(sorted(written_by(statement)))
        lines.append(Line(ast.unparse(punch.visit(statement)), writes))
    return Sketch(tuple(lines), punch.holes)


class _Punch(ast.NodeTransformer):
    """Replaces every part that has alternatives with a hole."""

    def __init__(self) -> None:
        self.holes: dict[str, tuple[str, ...]] = {}
        self._pieces: list[str] = []
        """The variables of the innermost loop."""

    def visit_For(self, node: ast.For | ast.ListComp | ast.GeneratorExp) -> ast.AST:
        loops = [node] if isinstance(node, ast.For) else node.generators
        outer = self._pieces
        self._pieces = [loop.target.id for loop in loops if isinstance(loop.target, ast.Name)]
        self.generic_visit(node)
        self._pieces = outer
        return node

    visit_ListComp = visit_GeneratorExp = visit_For

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in Color.__members__:
            self.holes[node.id] = (node.id,)
            return ast.Name(f"__{node.id}__")
        return self._hole(node, names_like(node.id) if isinstance(node.ctx, ast.Load) else ())

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, bool):
            return self._hole(node, (str(not node.value),))
        if isinstance(node.value, str):
            return self._hole(node, tuple(map(repr, words_like(node.value))))
        return self._hole(node, numbers_like(node.value) if isinstance(node.value, int) else ())

    def visit_Tuple(self, node: ast.Tuple) -> ast.expr:
        if node.elts and all(getattr(part, "id", "") in _WAYS for part in node.elts):
            return self._hole(node, DIRECTION_SETS)
        self.generic_visit(node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        others = (*expressions_like(node), *in_own_color(node, self._pieces))
        node.func = self.visit(node.func)
        return self._hole(node, others)

    def visit_Compare(self, node: ast.Compare | ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return self._hole(node, expressions_like(node), "({})")

    visit_BinOp = visit_Compare

    def _hole(self, node: ast.expr, others: tuple[str, ...], form: str = "{}") -> ast.expr:
        if not others:
            return node
        name = str(len(self.holes))
        self.holes[name] = tuple(dict.fromkeys((form.format(ast.unparse(node)), *others)))
        return ast.Name(f"__{name}__")
