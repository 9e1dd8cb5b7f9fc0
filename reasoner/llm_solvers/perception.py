"""A model's help where counting leaves a scene unclear: its background, shapes and cavities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from pydantic import BaseModel

from dsl.scenes import Label, Scene, SceneObject, scene_of
from dsl.types import Grid
from reasoner.llm_solvers.prompter import Prompter, prompt
from reasoner.llm_solvers.replies import read_json
from reasoner.models import Role

CLOSE_SECOND = 0.8
"""The background is in doubt if a second color has this share of the commonest one's cells."""
MOST_DESCRIBED = 6


class Background(BaseModel):
    """The background's digit, or null if the grid has none."""

    color: int | None


class Shape(BaseModel):
    """One object, by its number, in words."""

    number: int
    shape: str
    cavities: str


class Shapes(BaseModel):
    """The objects that were asked about."""

    objects: list[Shape]


@dataclass(frozen=True)
class DescribedScene:
    """A scene, and a model's words for some of its objects."""

    scene: Scene
    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        """Return the scene in words."""
        return "\n".join((self.scene.describe(), *self.notes))


def perceive(grids: Sequence[Grid], prompter: Prompter) -> dict[Grid, DescribedScene]:
    """Return each grid's scene. The model is asked only about what is unclear."""
    backgrounds = _backgrounds([grid for grid in grids if background_in_doubt(grid)], prompter)
    scenes = {
        grid: DescribedScene(scene_of(grid, background=backgrounds.get(grid))) for grid in grids
    }
    unclear = {grid: found for grid in scenes if (found := _unclear_objects(scenes[grid].scene))}
    requests = [
        prompt(Role.PERCEPTION, "shapes", schema=Shapes, grid=grid, objects=objects)
        for grid, objects in unclear.items()
    ]
    answers = prompter.ask(requests, partial(read_json, Shapes))
    for grid, answer in zip(unclear, answers, strict=True):
        if answer:
            notes = (_note(one) for one in answer.value.objects if one.number in unclear[grid])
            scenes[grid] = replace(scenes[grid], notes=tuple(notes))
    return scenes


def background_in_doubt(grid: Grid) -> bool:
    """Return whether the commonest color has a close second, or does not lead along the border."""
    counts = Counter(chain.from_iterable(grid)).most_common(2)
    if len(counts) == 1:
        return False
    (commonest, most), (_, second) = counts
    border = Counter(chain(grid[0], grid[-1], *((row[0], row[-1]) for row in grid[1:-1])))
    return second >= CLOSE_SECOND * most or border[commonest] < max(border.values())


def _backgrounds(grids: Sequence[Grid], prompter: Prompter) -> dict[Grid, int]:
    requests = [prompt(Role.PERCEPTION, "background", schema=Background, grid=one) for one in grids]
    answers = prompter.ask(requests, partial(read_json, Background))
    backgrounds = {}
    for grid, answer in zip(grids, answers, strict=True):
        if answer is None or (color := answer.value.color) is None:
            continue
        if any(color in row for row in grid):
            backgrounds[grid] = color
        else:
            reason = f"the grid has no cell of color {color}"
            prompter.reject("background", reason, answer.model, answer.value.model_dump_json())
    return backgrounds


def _unclear_objects(scene: Scene) -> dict[int, SceneObject]:
    """Return, by position, the largest objects that their computed label says little about."""
    unclear = [
        (number, obj)
        for number, obj in enumerate(scene.objects)
        if obj.label is Label.IRREGULAR or (obj.cavities and obj.label is not Label.FRAME)
    ]
    return dict(sorted(unclear, key=lambda entry: -entry[1].size)[:MOST_DESCRIBED])


def _note(described: Shape) -> str:
    words = f"#{described.number} looks like: {described.shape} (cavities: {described.cavities})"
    return " ".join(words.split())
