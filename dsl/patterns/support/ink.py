"""Color parameters of patterns: a fixed color, or one read from the scene."""

from typing import Literal, TypeAlias

from dsl.patterns.support.figure import Figure
from dsl.patterns.support.stage import Link, Stage

InkWord: TypeAlias = Literal[
    "own", "accent", "target", "inner", "other", "rarest", "commonest", "background"
]
Ink: TypeAlias = int | InkWord
"""A color, or where to find one: the object's commonest or rarest color, its target's, that of
whatever lies within its bounds, the commonest that it lacks, or the scene's rarest or commonest."""


def ink_of(stage: Stage, figure: Figure, ink: Ink | None, link: Link | None = None) -> int | None:
    """Return the color that an ink means for a figure, or `None` if the scene has none such."""
    board = stage.board
    match ink:
        case "own":
            return figure.color
        case "accent":
            return figure.colors[-1]
        case "background":
            return board.background
        case "target":
            partner = stage.partner(figure, link)
            return partner.color if partner else None
        case "inner":
            colors = board.colors(figure.box & board.solid & ~board.plane(figure.color))
        case "other":
            colors = [color for color in board.colors(board.solid) if color not in figure.colors]
        case "rarest":
            colors = board.colors(board.solid)[::-1]
        case "commonest":
            colors = board.colors(board.solid)
        case _:
            return ink
    return colors[0] if colors else None
