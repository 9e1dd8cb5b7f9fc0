"""Writes docs/patterns.md and its pictures: `python -m benchmarks.pattern_catalog`."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from jinja2 import Environment, StrictUndefined

from dsl.drawing import pairs_svg
from dsl.patterns.catalog import PATTERNS
from dsl.patterns.support.declaration import Parameter, Pattern, words
from dsl.patterns.support.figure import Grouping
from dsl.patterns.support.forms import Form
from dsl.patterns.support.heading import Heading
from dsl.patterns.support.ink import InkWord
from dsl.patterns.support.kinds import Kind
from dsl.patterns.support.stage import Link
from dsl.programs import Program
from dsl.task import Pair, Task
from mining.corpora import load_task

DOCS = Path(__file__).parents[1] / "docs"
TEMPLATE = Path(__file__).with_name("templates") / "patterns.md.jinja"
PAIRS_SHOWN = 3

SHARED = {
    "kind": get_args(Kind),
    "form": get_args(Form),
    "view": get_args(Grouping),
    "ink": get_args(InkWord),
    "heading": words(Heading),
    "link": get_args(Link),
}
"""The sets of words that many patterns take, which the page lists only once."""

EXAMPLES = {
    "horizontal_fill": ("178fcbfb", "vertical_fill(horizontal_fill(I, but=RED), of=RED)"),
    "vertical_fill": ("d037b0a7", 'vertical_fill(I, side="down")'),
    "connect_bridges": ("1f876c06", 'connect_bridges(I, path="diagonal")'),
    "boundary_fill": ("60b61512", "boundary_fill(I, color=ORANGE)"),
    "diagonal_fill": ("623ea044", "diagonal_fill(I)"),
    "match_pattern": ("36d67576", 'match_pattern(I, of="largest", turns="any")'),
    "grow_pattern": (
        "045e512c",
        'grow_pattern(I, of="largest", direction="toward", spacing=1, color="target")',
    ),
    "color_objects": ("810b9b61", 'color_objects(I, of="hollow", color=GREEN)'),
    "remove_objects": ("42a50994", 'remove_objects(I, of="cells")'),
    "rearrange_objects": (
        "beb8660c",
        'rearrange_objects(I, order="width", along="column", pack="end", align="end")',
    ),
    "alternate_fill": (
        "3bdb4ada",
        'alternate_fill(I, colors=("background", "own"), area="interior")',
    ),
    "move_to_color": ("a1570a43", "move_to_color(I, of=RED, target=GREEN)"),
    "cavity_fill": ("00d62c1b", "cavity_fill(I, color=YELLOW)"),
    "replace_objects": ("e76a88a6", "replace_objects(I, of=GREY)"),
    "gravity_fall": ("1e0a9b12", "gravity_fall(I)"),
    "attach_to_similar": (
        "d687bc17",
        'attach_to_similar(I, of="cells", through=True, strays="remove")',
    ),
    "move_to_goal": ("05f2a901", "move_to_goal(I, of=RED)"),
    "dismantle_objects": ("3906de3d", 'dismantle_objects(I, of=RED, direction="up")'),
    "symmetrize": (
        "e40b9e2f",
        'symmetrize(I, symmetry="quarter turn", about="fit", view="foreground")',
    ),
    "ray_cast": ("23581191", "ray_cast(I, crossing_color=RED)"),
    "scatter_fill": (
        "db3e9e38",
        'scatter_fill(I, direction="up", source="back", second_color=WHITE)',
    ),
    "compose_small_objects": (
        "137eaa0f",
        'compose_small_objects(I, layout="assemble", view="multicolor-8")',
    ),
}
"""For each pattern, a task of `arc1/train` and an expression that solves it."""


@dataclass(frozen=True)
class Entry:
    """One pattern at work on one task."""

    pattern: Pattern
    task: Task
    expression: str

    @property
    def program(self) -> Program:
        """The expression as a program."""
        return Program(f"def solver_virtual(I):\n    return {self.expression}\n")

    @property
    def description(self) -> str:
        """The operator's docstring."""
        return inspect.getdoc(self.pattern.operator) or ""

    @property
    def picture(self) -> str:
        """The first training inputs above what the program makes of them."""
        grids = (pair.input for pair in self.task.train[:PAIRS_SHOWN])
        return pairs_svg(Pair(grid, self.program.run(grid)) for grid in grids) + "\n"


def entries() -> list[Entry]:
    """Return an entry for every pattern."""
    examples = ((pattern, *EXAMPLES[name]) for name, pattern in PATTERNS.items())
    return [Entry(p, load_task(f"arc1/train:{task}"), call) for p, task, call in examples]


def options_text(parameter: Parameter) -> str:
    """Return the words that a parameter takes, with a shared set given by its name."""
    rest, named = list(parameter.options), []
    for name, shared in SHARED.items():
        if set(shared) <= set(rest):
            named.append(f"[{name}](#shared-words)")
            rest = [word for word in rest if word not in shared]
    return ", ".join([*named, *(f"`{word}`" for word in rest)])


def files() -> dict[Path, str]:
    """Return the page and its pictures, by path."""
    shown = entries()
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    template = environment.from_string(TEMPLATE.read_text(encoding="utf-8"))
    page = template.render(entries=shown, shared=SHARED, options_text=options_text)
    pictures = {DOCS / "patterns" / f"{entry.pattern.name}.svg": entry.picture for entry in shown}
    return {DOCS / "patterns.md": page, **pictures}


if __name__ == "__main__":
    for path, text in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
