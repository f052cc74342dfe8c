"""Pictures of inputs and answers. They draw illegal boards too, since wrong answers make those.

Each `as_` function ignores further arguments, so it serves as a `draw_input` or a `draw_output`.
"""

from numbers import Integral
from typing import Any

from PIL.Image import Image

from puzzlecheck.cards.pictures import Pieces
from puzzlecheck.declaring import Spec
from puzzlecheck.values import plain, short
from puzzlelib import Position, Tiles

_LONGEST_LINE = 12
_LONGEST_SIDE = 32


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
        type(row) is type(value)
        and 0 < len(row) <= _LONGEST_LINE
        and all(isinstance(tile, Integral) and not isinstance(tile, bool) for tile in row)
        for row in value
    )
    return (as_grid if is_2048 else as_board)(value) if is_rows else Pieces.of(value)


def as_board(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a sliding puzzle."""
    return Tiles.of_rows(_table(rows), "sliding", _label)


def as_grid(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a 2048 grid."""
    return Tiles.of_rows(_table(rows), "2048", _label)


def as_line(line: Any, *_: object) -> Tiles:
    """One line of a 2048 grid."""
    return as_grid([line])


def as_lights(rows: Any, *_: object) -> Tiles:
    """Rows drawn as Lights Out, where 0 is off."""
    return Tiles([[(_label(n), "yellow") if n != 0 else None for n in row] for row in _table(rows)])


def as_visits(cells: Any, shape: tuple[int, int]) -> Tiles:
    """A board on which each of these cells shows its turn: 1, 2, 3 and so on."""
    faces: list[list[Any]] = [[None] * shape[1] for _ in range(shape[0])]
    for turn, (row, col) in enumerate(cells, 1):
        if min(row, col) < 0:
            raise IndexError(f"({row}, {col}) is off the board.")
        faces[row][col] = (str(turn), "green" if turn == 1 else "white")
    return Tiles(faces)


def _label(tile: object) -> str:
    return short(tile)[:8]


def _table(rows: Any) -> tuple[tuple[Any, ...], ...]:
    table: tuple[Any, ...] = plain(rows)
    for part in (table, *table):
        if not isinstance(part, tuple) or not 0 < len(part) <= _LONGEST_SIDE:
            raise ValueError("These are not rows of tiles.")
    if any(isinstance(tile, tuple) for row in table for tile in row):
        raise ValueError("These are not rows of tiles.")
    return table
