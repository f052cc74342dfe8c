"""Which move a click, a key or a swipe asks for."""

from collections.abc import Sequence
from typing import Any

from ..._support.errors import IllegalMoveError
from ..._support.rows import Cell, Rows
from ...position import Position

_STEPS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}


def move_for(command: Sequence[Any], state: Position, cursor: Cell | None) -> Any:
    """None if the command is no move in this game."""
    match command, state.moved_by:
        case ["cell", int(row), int(col)], "cell":
            return row, col
        case ["press" | "choose"], "cell":
            return cursor
        case ["cell", int(row), int(col)], "tile":
            return _tile_at(state.rows, (row, col))
        case ["direction", direction, *start], "tile" if direction in _STEPS:
            return _tile_at(state.rows, _cell_to_slide(state.rows, direction, tuple(start)))
        case ["direction", direction, *_], "direction":
            return direction
    return None


def cursor_after(command: Sequence[Any], state: Position, cursor: Cell | None) -> Cell | None:
    """Where the keyboard's mark is, in a game of cells. The first key only brings it into sight."""
    match command, state.moved_by:
        case ["direction", direction], "cell" if direction in _STEPS:
            (down, across), (height, width) = _STEPS[direction], state.shape
            row, col = (cursor[0] + down, cursor[1] + across) if cursor else (0, 0)
            return min(max(row, 0), height - 1), min(max(col, 0), width - 1)
    return None if command[0] == "cell" else cursor


def _tile_at(rows: Rows, cell: Cell) -> int:
    row, col = cell
    if not (0 <= row < len(rows) and 0 <= col < len(rows[0]) and rows[row][col]):
        raise IllegalMoveError("There is no tile to move there.")
    return rows[row][col]


def _cell_to_slide(rows: Rows, direction: str, start: tuple[Any, ...]) -> Cell:
    """The tile that travels this way into the blank, or the one behind it that was swiped."""
    down, across = _STEPS[direction]
    for row, line in enumerate(rows):
        if 0 in line:
            reach = range(1, max(len(rows), len(line)) + 1)
            behind = [(row - far * down, line.index(0) - far * across) for far in reach]
            return next((cell for cell in behind if cell == start), behind[0])
    return -1, -1
