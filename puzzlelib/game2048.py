"""The rules of 2048.

The plain functions at the top are the ones that the lessons build: the tables, the traversal
and the merge of one line. `Grid` puts them together.
"""

import functools
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from ._chance import Seed, checked_seed, pick
from ._checks import brief, check_first, checked_shape, checked_sides, whole_number
from ._errors import IllegalMoveError
from ._notation import read_rows
from ._palette import doubling_colours
from ._svg import Face, draw_tiles
from ._table import Cell, Rows, Shape, Table

__all__ = ["DIRECTIONS", "Grid", "merge_line", "traversal"]

DIRECTIONS = ("left", "up", "right", "down")

_CHANCE_OF_A_TWO = 0.9


def _check_direction(direction: object) -> None:
    if not isinstance(direction, str) or direction not in DIRECTIONS:
        raise IllegalMoveError(
            f"{brief(direction)} is not a direction. Use 'left', 'up', 'right' or 'down'."
        )


def _check_traversal(direction: object, shape: object = (4, 4)) -> None:
    _check_direction(direction)
    checked_shape(shape)


def _check_line(line: Sequence[object]) -> None:
    if isinstance(line, str) or not hasattr(line, "__len__"):
        raise ValueError(f"A line is a list of numbers such as [2, 2, 4, 0], not {brief(line)}.")
    for tile in line:
        whole_number(tile, "Each cell of a line")


@check_first(_check_traversal)
def traversal(direction: str, shape: Shape = (4, 4)) -> list[list[Cell]]:
    """The cells of each line, starting at the wall that the tiles travel to."""
    height, width = shape
    start = {"left": (0, 0), "up": (0, 0), "right": (0, width - 1), "down": (height - 1, 0)}
    along = {"left": (0, 1), "up": (1, 0), "right": (0, -1), "down": (-1, 0)}
    across = {"left": (1, 0), "up": (0, 1), "right": (1, 0), "down": (0, 1)}
    if direction in ("left", "right"):
        line_count, line_length = height, width
    else:
        line_count, line_length = width, height
    lines = []
    for i in range(line_count):
        line = []
        for j in range(line_length):
            row = start[direction][0] + i * across[direction][0] + j * along[direction][0]
            col = start[direction][1] + i * across[direction][1] + j * along[direction][1]
            line.append((row, col))
        lines.append(line)
    return lines


@check_first(_check_line)
def merge_line(line: Sequence[int]) -> tuple[list[int], int]:
    """Slide and merge a line towards its start. Gives the new line and the points scored."""
    line = list(line)
    points = 0
    left = 0
    for right in range(1, len(line)):
        tile = line[right]
        if tile == 0:
            continue
        if line[left] == 0:  # an empty cell: the tile moves there
            line[left] = tile
            line[right] = 0
        elif line[left] == tile:  # equal: they merge, and left moves past the new tile
            line[left] = 2 * tile
            line[right] = 0
            points += 2 * tile
            left += 1
        elif left + 1 < right:  # different, with a gap: the tile closes the gap
            line[left + 1] = tile
            line[right] = 0
            left += 1
        else:  # different and touching: nothing moves
            left += 1
    return line, points


# A game meets the same few lines again and again, so their results are remembered.
_remembered_traversal = functools.cache(traversal)
_remembered_merge = functools.lru_cache(maxsize=2**14)(merge_line)


class Grid(Table):
    """One position of 2048. A move gives a new Grid and leaves this one alone.

    >>> Grid.parse("2 2 4 0/0 0 0 0").move("right")
    Grid.parse('. . 4 4/. . . .')
    """

    __slots__ = ()
    _EMPTY_MARK = "."

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """The grid written in a text such as `2 2 0/0 4 0/0 0 0`."""
        return cls(read_rows(text, many_blanks=True))

    @classmethod
    def random(cls, height: int = 4, width: int | None = None, *, seed: Seed | None = None) -> Self:
        """The start of a game: an empty grid with two new tiles."""
        height, width = checked_sides(height, width)
        dice = random.Random(checked_seed(seed))
        grid = cls([[0] * width] * height)
        for _ in range(2):
            grid = grid.place(*_draw_spawn(grid, dice))
        return grid

    @property
    def empty_cells(self) -> tuple[Cell, ...]:
        """The (row, col) of each empty cell, in reading order."""
        return tuple(
            (row, col)
            for row, line in enumerate(self.rows)
            for col, tile in enumerate(line)
            if tile == 0
        )

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The directions that change the grid. There are none when the game is over."""
        return tuple(direction for direction in DIRECTIONS if self._can_move(direction))

    def move(self, move: str) -> Self:
        """The grid after its tiles slide and merge in this direction. No new tile appears."""
        return self._move_and_score(move)[0]

    def points(self, direction: str) -> int:
        """What a move in this direction scores: the sum of the tiles that its merges make."""
        return self._slide(direction)[1]

    def place(self, cell: Cell, value: int) -> Self:
        """The grid with a new tile in an empty cell."""
        row, col = self._checked_cell(cell, IllegalMoveError)
        value = whole_number(value, "A new tile", least=1)
        line = self.rows[row]
        if line[col]:
            raise IllegalMoveError(
                f"Cell ({row}, {col}) already holds {brief(line[col])}. Choose one of .empty_cells."
            )
        line = (*line[:col], value, *line[col + 1 :])
        return self._unchecked((*self.rows[:row], line, *self.rows[row + 1 :]))

    def _repr_svg_(self) -> str:
        return draw_tiles(self._faces(), repr(self))

    def _faces(self) -> list[list[Face]]:
        return [
            [(str(tile), doubling_colours(tile)) if tile else None for tile in line]
            for line in self.rows
        ]

    def _can_move(self, direction: str) -> bool:
        rows = self.rows
        for cells in _remembered_traversal(direction, self.shape):
            for (row, col), (next_row, next_col) in pairwise(cells):
                tile = rows[next_row][next_col]
                if tile and rows[row][col] in (0, tile):
                    return True
        return False

    def _slide(self, direction: str) -> tuple[Rows, int]:
        _check_direction(direction)
        rows = [list(line) for line in self.rows]
        total = 0
        for cells in _remembered_traversal(direction, self.shape):
            merged, points = _remembered_merge(tuple([rows[row][col] for row, col in cells]))
            total += points
            for (row, col), tile in zip(cells, merged, strict=True):
                rows[row][col] = tile
        return tuple(map(tuple, rows)), total

    def _move_and_score(self, direction: str) -> tuple[Self, int]:
        rows, points = self._slide(direction)
        if rows == self.rows:
            others = " or ".join(map(repr, self.legal_moves))
            advice = f"Try {others}." if others else "No direction does: the game is over."
            raise IllegalMoveError(f"Moving {direction} changes nothing. {advice}")
        return self._unchecked(rows), points


def _draw_spawn(grid: Grid, dice: random.Random) -> tuple[Cell, int]:
    """Where the next tile appears, and whether it is a 2 or a 4."""
    return pick(grid.empty_cells, dice), 2 if dice.random() < _CHANCE_OF_A_TWO else 4
