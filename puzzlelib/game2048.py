"""The rules of 2048.

The plain functions at the top are the ones that the lessons build: the tables, the traversal
and the merge of one line. `Grid` puts them together.
"""

import functools
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from ._support.chance import Seed, checked_seed
from ._support.checks import brief, check_first, checked_shape, checked_sides, whole_number
from ._support.errors import IllegalMoveError
from ._support.notation import read_rows
from ._support.palette import doubling_colours
from ._support.svg import Face, draw_tiles
from .position import Cell, Position, Rows, Shape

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


@functools.lru_cache(maxsize=2**14)
def _merge_to_start(line: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    merged, points = merge_line(line)
    return tuple(merged), points


@functools.lru_cache(maxsize=2**14)
def _merge_to_end(line: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    merged, points = _merge_to_start(line[::-1])
    return merged[::-1], points


class Grid(Position):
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
            grid = grid._with_tile(*grid._choose_spawn(dice.random(), dice.random()))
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
        if tile := self.rows[row][col]:
            raise IllegalMoveError(
                f"Cell ({row}, {col}) already holds {brief(tile)}. Choose one of .empty_cells."
            )
        return self._with_tile((row, col), value)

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
        # The lines of `traversal`, taken whole: zip(*rows) gives the columns, and gives them back.
        vertical = direction in ("up", "down")
        merge = _merge_to_start if direction in ("left", "up") else _merge_to_end
        before = zip(*self._rows, strict=True) if vertical else self._rows
        after, points = zip(*map(merge, before), strict=True)
        return tuple(zip(*after, strict=True)) if vertical else after, sum(points)

    def _move_and_score(self, direction: str) -> tuple[Self, int]:
        rows, points = self._slide(direction)
        if rows == self._rows:
            others = " or ".join(map(repr, self.legal_moves))
            advice = f"Try {others}." if others else "No direction does: the game is over."
            raise IllegalMoveError(f"Moving {direction} changes nothing. {advice}")
        return self._unchecked(rows), points

    def _choose_spawn(self, cell_roll: float, tile_roll: float) -> tuple[Cell, int]:
        """Where the next tile appears, and whether it is a 2 or a 4, for two rolls from 0 to 1."""
        tiles = sum(self._rows, ())
        index = tiles.index(0)
        for _ in range(int(cell_roll * tiles.count(0))):
            index = tiles.index(0, index + 1)
        return divmod(index, len(self._rows[0])), 2 if tile_roll < _CHANCE_OF_A_TWO else 4

    def _with_tile(self, cell: Cell, tile: int) -> Self:
        row, col = cell
        rows, line = list(self._rows), list(self._rows[row])
        line[col] = tile
        rows[row] = tuple(line)
        return self._unchecked(tuple(rows))
