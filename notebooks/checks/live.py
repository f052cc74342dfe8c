"""Live boards for `.play`. `puzzlelib.widgets` loads on first use, so a check does without it."""

from typing import Any

import puzzlelib
from puzzlecheck.declaring import Function
from puzzlecheck.values import plain
from puzzlelib.game2048 import merge_line, traversal
from puzzlelib.sliding import Board

from .common import Rows, as_lists


def move_by_the_rules(rows: Rows, tile: int) -> Rows | None:
    board = Board(rows)
    return as_lists(board.move(tile)) if tile in board.legal_moves else None


def solved_status(rows: Rows) -> str | None:
    return "Solved!" if plain(rows) == Board.solved(3).rows else None


def play_sliding(
    start: object,
    move: Function = move_by_the_rules,
    status: Function = solved_status,
    picture: str | None = None,
) -> object:
    """A 3×3 puzzle, on which the learner's function deals, moves or writes the status."""
    return puzzlelib.widgets.play_with(start, move, kind="sliding", status=status, picture=picture)


def play_2048(start: Rows, move: Function) -> object:
    return puzzlelib.widgets.play_with(start, move, kind="2048")


def play_game(game: Any) -> object:
    return puzzlelib.play(game)


def swiped(
    rows: Rows, direction: str, merge: Function = merge_line, lines: Function = traversal
) -> tuple[Rows, int]:
    """A whole move of 2048, with a learner's rule for one line, or their order of the cells."""
    moved, total = [list(row) for row in rows], 0
    for cells in lines(direction, (len(rows), len(rows[0]))):
        for row, col in cells:
            if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
                raise IndexError(f"your lines visit ({row}, {col}), which is off this grid")
        line, points = merge([moved[row][col] for row, col in cells])
        if len(line) != len(cells):
            raise ValueError(f"a line of {len(cells)} cells came back with {len(line)}")
        total += points
        for (row, col), tile in zip(cells, line, strict=True):
            moved[row][col] = tile
    return moved, total
