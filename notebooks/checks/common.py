"""Small pieces that the exercises of several lessons share.

A shown solution cannot use them, since it must run alone when pasted into a lesson.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from puzzlecheck.declaring import Attempt
from puzzlecheck.values import plain
from puzzlelib import Position
from puzzlelib.sliding import Board

Cell = tuple[int, int]
Shape = tuple[int, int]
Rows = tuple[tuple[int, ...], ...]
Item = TypeVar("Item")

OTHER_DICE = "Do you roll only the `dice` that you are given?"


def pick(items: Sequence[Item], dice: random.Random) -> Item:
    """Like `dice.choice`, which Python does not promise to keep the same for a seed."""
    return items[int(dice.random() * len(items))]


def shuffled(items: Sequence[Item], dice: random.Random) -> list[Item]:
    """The items in a random order."""
    order = list(items)
    for last in reversed(range(1, len(order))):
        other = pick(range(last + 1), dice)
        order[last], order[other] = order[other], order[last]
    return order


def in_rows(flat: Sequence[Item], width: int) -> list[list[Item]]:
    """A flat list, cut into rows."""
    return [list(flat[start : start + width]) for start in range(0, len(flat), width)]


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
