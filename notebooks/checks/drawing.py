"""Pictures of inputs and answers. They draw illegal boards too, since wrong answers make those.

Each `as_` function ignores further arguments, so it serves as a `draw_input` or a `draw_output`.
"""

from dataclasses import dataclass
from typing import Any

from PIL.Image import Image

from puzzlecheck.cards.pictures import Pieces
from puzzlecheck.declaring import Spec
from puzzlecheck.values import plain, short
from puzzlelib import Position
from puzzlelib._support.checks import MAX_SIDE, is_whole
from puzzlelib._support.palette import named_colours, sliding_colours
from puzzlelib._support.svg import Face, draw_tiles, plain_faces

_LONGEST_LINE = 12


@dataclass(frozen=True)
class Tiles:
    """Rows of labelled tiles, with None for an empty cell."""

    faces: list[list[Face]]

    def __repr__(self) -> str:
        return "/".join(" ".join(face[0] if face else "_" for face in row) for row in self.faces)

    def _repr_svg_(self) -> str:
        return draw_tiles(self.faces, repr(self))


def draw_variable(value: Any, exercise: Spec) -> object:
    """A drawing of a variable as it is now, if it holds a board, a line of 2048 or an image."""
    drawers = (exercise.draw_input, exercise.draw_output)
    if not any(drawers):  # an exercise that draws nothing has lists that are not boards
        return None
    is_2048 = as_grid in drawers or as_line in drawers
    if isinstance(value, Image):
        return value.copy()
    if isinstance(value, Position):
        return value
    if not isinstance(value, list | tuple) or not 0 < len(value) <= _LONGEST_LINE:
        return None
    if all(type(tile) is int for tile in value):
        return as_line(value) if is_2048 and isinstance(value, list) else None
    is_rows = all(
        type(row) is type(value) and 0 < len(row) <= _LONGEST_LINE and all(map(is_whole, row))
        for row in value
    )
    return (as_grid if is_2048 else as_board)(value) if is_rows else Pieces.of(value)


def as_board(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a sliding puzzle."""
    return Tiles(plain_faces(_table(rows), _label, is_2048=False))


def as_grid(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a 2048 grid."""
    return Tiles(plain_faces(_table(rows), _label, is_2048=True))


def as_line(line: Any, *_: object) -> Tiles:
    """One line of a 2048 grid."""
    return as_grid([line])


def as_lights(rows: Any, *_: object) -> Tiles:
    """Rows drawn as Lights Out, where 0 is off."""
    lit = named_colours("yellow")
    return Tiles([[(_label(n), lit) if n != 0 else None for n in row] for row in _table(rows)])


def as_visits(cells: Any, shape: tuple[int, int]) -> Tiles:
    """A board on which each of these cells shows its turn: 1, 2, 3 and so on."""
    faces: list[list[Face]] = [[None] * shape[1] for _ in range(shape[0])]
    for turn, (row, col) in enumerate(cells, 1):
        if min(row, col) < 0:
            raise IndexError(f"({row}, {col}) is off the board.")
        faces[row][col] = (str(turn), sliding_colours(turn == 1))
    return Tiles(faces)


def _label(tile: object) -> str:
    return short(tile)[:8]


def _table(rows: Any) -> tuple[tuple[Any, ...], ...]:
    table: tuple[Any, ...] = plain(rows)
    for part in (table, *table):
        if not isinstance(part, tuple) or not 0 < len(part) <= MAX_SIDE:
            raise ValueError("These are not rows of tiles.")
    if any(isinstance(tile, tuple) for row in table for tile in row):
        raise ValueError("These are not rows of tiles.")
    return table
