"""Boards and dice, for the cases of several lessons.

A shown solution cannot use them, since it must run alone when pasted into a lesson.
"""

import random
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from puzzlelib import Board, Position

Cell = tuple[int, int]
Shape = tuple[int, int]
Line = list[int]
Rows = list[list[int]]
Item = TypeVar("Item")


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


def random_rows(items: Sequence[Item], shape: Shape, dice: random.Random) -> list[list[Item]]:
    """Rows with one of the items in each cell."""
    return [[pick(items, dice) for _ in range(shape[1])] for _ in range(shape[0])]


def random_board(shape: Shape, dice: random.Random) -> Board:
    return Board.random(*shape, seed=pick(range(10**6), dice))


def as_lists(position: Position) -> Rows:
    """The rows of a Board or Grid, as the lessons hold them."""
    return [list(row) for row in position.rows]


def tiles_of(line: Iterable[int]) -> Line:
    """The line without its empty cells."""
    return [tile for tile in line if tile]


def exchanged(rows: Sequence[Sequence[int]], first: int, second: int) -> Rows:
    """New rows in which two numbers have changed places."""
    other = {first: second, second: first}
    return [[other.get(tile, tile) for tile in row] for row in rows]


def changes(before: Any, after: Any) -> dict[Cell, tuple[Any, Any]]:
    """Each cell in which two sets of rows differ, with what it held and what it holds."""
    return {
        (row, col): (old, new)
        for row, lines in enumerate(zip(before, after, strict=True))
        for col, (old, new) in enumerate(zip(*lines, strict=True))
        if old != new
    }
