"""Frames: ways to run a whole program other than straight on the input."""

from dataclasses import dataclass
from textwrap import indent

from reasoner.replay.lines import Line


@dataclass(frozen=True)
class Frame:
    """An expression that calls the program as `solve`. GROUND stands for the background."""

    call: str
    shrinks: bool = False
    """Whether it is only for puzzles whose outputs differ from their inputs in size."""

    def around(self, lines: tuple[Line, ...], background: str) -> tuple[Line, ...]:
        """Return the lines as the function `solve`, and then the call."""
        body = indent("\n".join([*(line.text for line in lines), "return O"]), "    ")
        call = self.call.replace("GROUND", background)
        return Line(f"def solve(I):\n{body}", ("solve",)), Line(f"O = {call}", ("O",))


def _alone(pieces: str) -> Frame:
    """Return the frame that solves each piece on an empty canvas, and overlays the results."""
    isolated = "paint_onto_grid(create_grid(GROUND, get_shape(I)), piece)"
    return Frame(f"overlay([solve({isolated}) for piece in {pieces}], GROUND)")


_SPECKS = "union_all([speck for speck in find_objects(I, GROUND) if len(speck) == 1])"

FRAMES = (
    Frame("diagonal_mirror(solve(diagonal_mirror(I)))"),
    Frame("horizontal_mirror(solve(horizontal_mirror(I)))"),
    Frame("vertical_mirror(solve(vertical_mirror(I)))"),
    Frame("rot270(solve(rot90(I)))"),
    _alone("find_objects(I, GROUND, diagonal=True, multicolor=True)"),
    _alone("color_layers(I, GROUND)"),
    Frame("apply_within(I, find_objects(I, GROUND, diagonal=True, multicolor=True), solve)"),
    Frame("apply_within(I, panel_objects(I), solve)"),
    Frame("solve(solve(I))"),
    Frame("solve(crop_to_content(I, GROUND))", shrinks=True),
    Frame(f"solve(fill(I, GROUND, {_SPECKS}))", shrinks=True),
    Frame("crop_to_content(solve(I), GROUND)", shrinks=True),
    Frame("changed_patch(I, solve(I))", shrinks=True),
)
