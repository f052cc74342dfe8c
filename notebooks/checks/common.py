"""Small pieces that the exercises of several lessons share.

A shown solution cannot use them, since it must run alone when pasted into a lesson.
"""

from collections.abc import Callable, Sequence
from typing import Any

from puzzlecheck.declaring import Attempt
from puzzlecheck.values import plain
from puzzlelib import Position
from puzzlelib._support.rows import Rows
from puzzlelib.sliding import Board

OTHER_DICE = "Do you roll only the `dice` that you are given?"


def live_board(start: Any, move: Callable[..., Any], **options: Any) -> object:
    """`widgets.play_with`, loaded only now so that checking an answer needs no widgets."""
    from puzzlelib.widgets import play_with

    return play_with(start, move, **options)


def as_lists(position: Position) -> list[list[int]]:
    """The rows of a Board or Grid, as the lessons hold them."""
    return [list(row) for row in position.rows]


def tiles_of(line: Sequence[int]) -> list[int]:
    """The line without its empty cells."""
    return [tile for tile in line if tile]


def exchanged(rows: list[list[int]], first: int, second: int) -> list[list[int]]:
    """New rows in which two numbers have changed places."""
    other = {first: second, second: first}
    return [[other.get(tile, tile) for tile in row] for row in rows]


def lost_a_tile(got: Attempt) -> bool:
    """Does the answer have the right number of rows, with a number gone from them?"""
    kept, wanted = set().union(*got.actual), set().union(*got.expected)
    return len(got.actual) == len(got.expected) and kept < wanted


def move_by_the_rules(rows: list[list[int]], tile: int) -> Rows | None:
    """The move of a live board on which the learner's function does something else."""
    board = Board(rows)
    return board.move(tile).rows if tile in board.legal_moves else None


def solved_status(rows: list[list[int]]) -> str | None:
    """The line under a live 3×3 board."""
    return "Solved!" if plain(rows) == Board.solved(3).rows else None
