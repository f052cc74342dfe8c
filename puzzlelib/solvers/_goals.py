"""Any goal is the usual one in disguise, but for the last few steps of its blank."""

from collections.abc import Callable
from typing import NamedTuple

from .._support.rows import Rows, Shape
from ..sliding import Board, find_tile


class Puzzle(NamedTuple):
    """A start, and a goal that is the usual one after the tiles of `ending` have moved."""

    rows: Rows
    goal: Rows
    ending: tuple[int, ...] = ()

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.rows[0])


def usual_puzzle(rows: Rows) -> Puzzle:
    return Puzzle(rows, Board.solved(len(rows), len(rows[0])).rows)


def renumbered(board: Board, goal: Board) -> tuple[Puzzle, list[int]]:
    """The same puzzle with the shortest ending, and the real number of each of its tiles.

    Both boards are flipped so that the corner nearest to the goal's blank is the bottom right.
    """
    height, width = goal.shape
    row, col = goal.blank
    down, across = (-1 if 2 * row < height - 1 else 1), (-1 if 2 * col < width - 1 else 1)
    start, end = (tuple(line[::across] for line in b.rows[::down]) for b in (board, goal))

    cornered, walk = Board(end), []
    while cornered.blank != (height - 1, width - 1):
        walk.append(cornered.legal_moves[-1])  # the tile below the blank, or else on its right
        cornered = cornered.move(walk[-1])

    real = [0, *(tile for line in cornered.rows for tile in line if tile)]
    number = {tile: place for place, tile in enumerate(real)}
    start, end = (tuple(tuple(number[t] for t in line) for line in rows) for rows in (start, end))
    return Puzzle(start, end, tuple(number[tile] for tile in reversed(walk))), real


def distance_to(goal: Rows) -> Callable[[Rows], int]:
    """`manhattan_distance`, for this goal."""
    homes = [find_tile(goal, tile) for tile in range(len(goal) * len(goal[0]))]

    def distance(rows: Rows) -> int:
        return sum(
            abs(row - homes[tile][0]) + abs(col - homes[tile][1])
            for row, line in enumerate(rows)
            for col, tile in enumerate(line)
            if tile
        )

    return distance
