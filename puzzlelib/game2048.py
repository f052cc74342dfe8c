"""The rules of 2048.

The plain functions at the top are the ones that the lessons build: the tables, the traversal
and the merge of one line. `Grid` puts them together.
"""

import functools
from collections.abc import Sequence
from itertools import chain, pairwise
from operator import itemgetter
from random import Random
from typing import Any, ClassVar, Self

from ._support.chance import Seed, checked_seed, pick
from ._support.checks import (
    DIRECTIONS,
    brief,
    check_first,
    checked_direction,
    checked_shape,
    checked_sides,
    whole_number,
)
from ._support.errors import IllegalMoveError
from ._support.notation import read_rows
from ._support.rows import Cell, Change, Rows, Shape, checked_cell, checked_rows, in_rows
from .position import Position, allows, inherits

__all__ = ["DIRECTIONS", "Grid", "merge_line", "traversal"]


def _check_traversal(direction: object, shape: object = (4, 4)) -> tuple[str, Shape]:
    return checked_direction(direction), checked_shape(shape)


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


# A game meets the same few shapes and lines again and again, so their results are remembered.
@functools.cache
def _lines(direction: str, shape: Shape) -> list[list[Cell]]:
    return traversal(direction, shape)


@functools.cache
def _pickers(direction: str, height: int, width: int) -> tuple[list[Any], list[Any]]:
    """What picks the lines out of the tiles in reading order, and the rows out of the lines."""
    places = [
        [row * width + col for row, col in cells] for cells in _lines(direction, (height, width))
    ]
    visits = list(chain(*places))
    order = sorted(range(len(visits)), key=visits.__getitem__)
    turns = in_rows(order, width)
    return [itemgetter(*line) for line in places], [itemgetter(*row) for row in turns]


@functools.lru_cache(maxsize=2**15)
def _merged(line: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    merged, points = merge_line(line)
    return tuple(merged), points


def _slide(rows: Rows, direction: str, merge: Any = _merged) -> tuple[Rows, int]:
    """Read each line of the traversal, merge it, and write it back, as lesson 8 does."""
    line_pickers, row_pickers = _pickers(direction, len(rows), len(rows[0]))
    before, total = sum(rows, ()), 0
    after: tuple[int, ...] = ()
    for picker in line_pickers:
        line, points = merge(picker(before))
        after += line
        total += points
    return tuple([picker(after) for picker in row_pickers]), total


_usual_slide = functools.lru_cache(maxsize=4)(_slide)  # a move and its points are one slide


class Grid(Position, saved_as="2048"):
    """One position of 2048. A move gives a new Grid and leaves this one alone.

    A variant is a subclass that replaces `merge`, `new_tiles` or `winning_tile`.

    >>> Grid.parse("2 2 4 0/0 0 0 0").move("right")
    Grid.parse('. . 4 4/. . . .')
    """

    __slots__ = ()
    moved_by = "direction"
    coloured_as = "2048"
    empty_mark = "."
    new_tiles: ClassVar[Sequence[int]] = (2,) * 9 + (4,)  # one of these appears after each move
    winning_tile: ClassVar[int] = 2048

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """The grid written in a text such as `2 2 0/0 4 0/0 0 0`."""
        return cls(read_rows(text, many_blanks=True))

    @classmethod
    def random(cls, height: int = 4, width: int | None = None, *, seed: Seed | None = None) -> Self:
        """The start of a game: an empty grid with two new tiles."""
        height, width = checked_sides(height, width)
        dice = Random(checked_seed(seed))
        return cls([[0] * width] * height).chance(dice).chance(dice)

    @property
    def empty_cells(self) -> tuple[Cell, ...]:
        """The (row, col) of each empty cell, in reading order."""
        return tuple(
            [
                (row, col)
                for row, line in enumerate(self.rows)
                for col, tile in enumerate(line)
                if tile == 0
            ]
        )

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The directions that change the grid. There are none when the game is over."""
        return tuple(direction for direction in DIRECTIONS if self._can_move(direction))

    @property
    def is_won(self) -> bool:
        """Is there a tile of 2048 or more? The game may still go on."""
        return max(map(max, self.rows)) >= self.winning_tile

    @property
    def is_over(self) -> bool:
        """Is there no move left?"""
        return not any(map(self._can_move, DIRECTIONS))

    def merge(self, line: list[int]) -> tuple[list[int], int]:
        """What a move does to one line: the new line and the points scored."""
        return merge_line(line)

    def move(self, move: str) -> Self:
        """The grid after its tiles slide and merge in this direction. No new tile appears."""
        rows = self._slide(move)[0]
        if rows != self.rows:
            return self.unchecked(rows)
        others = [way for way in DIRECTIONS if self._slide(way)[0] != rows]
        advice = " or ".join(map(repr, others))
        advice = f"Try {advice}." if others else "No direction does: the game is over."
        raise IllegalMoveError(f"Moving {move} changes nothing. {advice}")

    def points(self, direction: str) -> int:
        """What a move in this direction scores: the sum of the tiles that its merges make."""
        return self._slide(direction)[1]

    def chance(self, dice: Random) -> Self:
        """The grid with one of `new_tiles` in one of its empty cells."""
        empty = self.empty_cells
        if not empty:
            return self
        if isinstance(self.new_tiles, int):
            raise ValueError(f"new_tiles must be a tuple, with a comma: ({self.new_tiles},)")
        row, col = pick(empty, dice)
        return self._with_tile(row, col, whole_number(pick(self.new_tiles, dice), "A new tile", 1))

    def with_changes(self, changes: Sequence[Change]) -> Self:
        """The grid with the new tile that a save names."""
        if type(self) is not Grid:  # a variant's rules may have been edited since it was saved
            return super().with_changes(changes)
        if len(changes) != 1 or changes[0][2] not in self.new_tiles:
            raise ValueError("It should be [direction, row, col, 2 or 4].")
        return self.place(changes[0][:2], changes[0][2])

    def place(self, cell: Cell, value: int) -> Self:
        """The grid with a new tile in an empty cell."""
        row, col = checked_cell(cell, self.shape, IllegalMoveError)
        value = whole_number(value, "A new tile", least=1)
        if tile := self.rows[row][col]:
            raise IllegalMoveError(
                f"Cell ({row}, {col}) already holds {brief(tile)}. Choose one of .empty_cells."
            )
        return self._with_tile(row, col, value)

    def _with_tile(self, row: int, col: int, tile: int) -> Self:
        rows = list(self.rows)
        rows[row] = (*rows[row][:col], tile, *rows[row][col + 1 :])
        return self.unchecked(tuple(rows))

    def _slide(self, direction: str) -> tuple[Rows, int]:
        direction = checked_direction(direction)
        if inherits(type(self), Grid, "merge"):
            return _usual_slide(self.rows, direction)
        rows, points = _slide(self.rows, direction, self._merged_by_a_variant)
        return checked_rows(rows, type(self).__name__), points

    def _merged_by_a_variant(self, line: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        match self.merge(list(line)):
            case [[*merged], points] if len(merged) == len(line):
                return tuple(merged), points
            case answer:
                raise ValueError(
                    f"{type(self).__name__}.merge({list(line)}) returned {brief(answer)}. "
                    "It must return a line of the same length, and the points."
                )

    def _can_move(self, direction: str) -> bool:
        if not inherits(type(self), Grid, "move", "merge"):  # only a variant's own rules can tell
            return allows(self, direction)
        rows = self.rows
        for cells in _lines(direction, self.shape):
            for (row, col), (next_row, next_col) in pairwise(cells):
                tile = rows[next_row][next_col]
                if tile and rows[row][col] in (0, tile):
                    return True
        return False
