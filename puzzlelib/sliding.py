"""The sliding puzzle: the rules of both the picture puzzle and the Game of Fifteen.

The plain functions at the top are the ones that the lessons build. They take rows of numbers
and trust them. `Board` puts them together and checks its input.
"""

import random
from collections.abc import Iterable, Sequence
from typing import Self

from ._support.chance import Seed, checked_seed, pick, shuffled
from ._support.checks import brief, checked_sides, is_whole, whole_number
from ._support.errors import IllegalMoveError
from ._support.notation import read_rows
from ._support.rows import Cell, Shape, in_rows, is_home
from .position import Position, inherits

__all__ = ["Board", "count_inversions", "find_tile", "is_solvable", "neighbours", "random_walk"]

_RING_OF_2X2 = 12  # the positions of a 2×2 board form one ring of this length


def find_tile(rows: Sequence[Sequence[int]], tile: int) -> Cell:
    """The (row, col) of a tile. The blank is tile 0."""
    for row in range(len(rows)):
        if tile in rows[row]:
            return row, rows[row].index(tile)
    raise ValueError(f"There is no tile {tile} on this board.")


def neighbours(cell: Cell, shape: Shape) -> list[Cell]:
    """The cells that share an edge with this one: above, left, right, below."""
    row, col = cell
    height, width = shape
    found = []
    for r, c in [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]:
        if 0 <= r < height and 0 <= c < width:
            found.append((r, c))
    return found


def random_walk(rows: Sequence[Sequence[int]], steps: int, seed: Seed) -> list[list[int]]:
    """New rows, after the blank wanders for some steps without ever turning straight back."""
    dice = random.Random(seed)
    walked = [list(row) for row in rows]
    shape = (len(rows), len(rows[0]))
    row, col = find_tile(rows, 0)
    previous = None
    for _ in range(steps):
        choices = [cell for cell in neighbours((row, col), shape) if cell != previous]
        r, c = choices[int(dice.random() * len(choices))]
        walked[row][col] = walked[r][c]
        walked[r][c] = 0
        previous = (row, col)
        row, col = r, c
    return walked


def count_inversions(rows: Sequence[Sequence[int]]) -> int:
    """How many pairs of tiles are in the wrong order, reading row by row without the blank."""
    tiles = [tile for row in rows for tile in row if tile != 0]
    count = 0
    for i in range(len(tiles)):
        for later in tiles[i + 1 :]:
            if later < tiles[i]:
                count += 1
    return count


def is_solvable(rows: Sequence[Sequence[int]]) -> bool:
    """Can legal moves bring these rows into order, with the blank last?"""
    total = count_inversions(rows)
    if len(rows[0]) % 2 == 0:
        blank_row = find_tile(rows, 0)[0]
        total += len(rows) - 1 - blank_row
    return total % 2 == 0


class Board(Position, saved_as="sliding"):
    """One position of a sliding puzzle. A move gives a new Board and leaves this one alone.

    >>> Board.parse("1 2 3/4 5 6/7 _ 8").move(8).is_solved
    True
    """

    __slots__ = ()
    moved_by = "tile"
    coloured_as = "sliding"
    empty_mark = "_"

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        super().__init__(rows)
        self._check_tiles()

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """The board written in a text such as `1 2 3/4 5 6/7 8 _`."""
        return cls(read_rows(text, many_blanks=False))

    @classmethod
    def solved(cls, height: int = 4, width: int | None = None) -> Self:
        """The goal: tiles in rising order, blank last."""
        height, width = checked_sides(height, width)
        return cls._from_flat([*range(1, height * width), 0], width)

    @classmethod
    def descending(cls, height: int = 4, width: int | None = None) -> Self:
        """Tiles in falling order, blank last, with 1 and 2 swapped if that makes it solvable."""
        height, width = checked_sides(height, width)
        return cls._from_flat(range(height * width - 1, -1, -1), width)._made_solvable()

    @classmethod
    def random(cls, height: int = 4, width: int | None = None, *, seed: Seed | None = None) -> Self:
        """Any solvable position but the goal, each as likely as any other."""
        height, width = checked_sides(height, width)
        dice = random.Random(checked_seed(seed))
        while True:
            board = cls._from_flat(shuffled(range(height * width), dice), width)._made_solvable()
            if not board.is_solved:
                return board

    @property
    def blank(self) -> Cell:
        """The (row, col) of the blank."""
        return find_tile(self.rows, 0)

    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The tiles beside the blank, in reading order."""
        if not inherits(type(self), Board, "move"):  # only a variant's own rules can tell
            return super().legal_moves
        return self._tiles_beside_blank()

    @property
    def is_solved(self) -> bool:
        """Is every tile in its own cell?"""
        return all(
            tile == 0 or is_home(tile, (row, col), len(line))
            for row, line in enumerate(self.rows)
            for col, tile in enumerate(line)
        )

    @property
    def is_won(self) -> bool:
        """A sliding puzzle is won when it is solved."""
        return self.is_solved

    @property
    def is_solvable(self) -> bool:
        """Can legal moves reach the goal from here?"""
        # The plain `is_solvable` compares every pair of tiles. Sorting by swaps finds the same
        # parity in one pass: each move is one swap, and takes the blank one cell nearer or further.
        height, width = self.shape
        homes = [(tile - 1) % (height * width) for row in self.rows for tile in row]
        swaps = 0
        for place in range(len(homes)):
            while (home := homes[place]) != place:
                homes[place], homes[home] = homes[home], home
                swaps += 1
        row, col = self.blank
        return swaps % 2 == (height - 1 - row + width - 1 - col) % 2

    def move(self, move: int) -> Self:
        """The board after the tile with this number slides into the blank beside it."""
        cell, blank = self._locate(move), self.blank
        if cell not in neighbours(blank, self.shape):
            *others, last = self._tiles_beside_blank()
            raise IllegalMoveError(
                f"Tile {move} is not beside the blank, so it cannot move. "
                f"Try {', '.join(map(str, others))} or {last}."
            )
        rows = list(self.rows)  # untouched rows are shared, to keep undo cheap
        for (row, col), tile in [(blank, int(move)), (cell, 0)]:
            rows[row] = (*rows[row][:col], tile, *rows[row][col + 1 :])
        return self.unchecked(tuple(rows))

    def push(self, tile: int) -> Self:
        """The board after a tile in the blank's row or column slides, with those between."""
        board = self
        for single in self._tiles_up_to(tile):
            board = Board.move(board, single)
        return board

    def single_moves(self, move: int, /) -> list[int]:
        """A player may push a whole line, unless a subclass has its own rule for a move."""
        return self._tiles_up_to(move) if inherits(type(self), Board, "move", "points") else [move]

    def scramble(self, steps: int, *, seed: Seed | None = None) -> Self:
        """The board after a random walk of the blank. One step or more never ends on the goal."""
        steps = whole_number(steps, "The number of steps")
        seed = checked_seed(seed)
        if self.shape == (2, 2) and steps >= _RING_OF_2X2:
            # Laps of the ring would end in the same two places whatever the seed.
            steps = pick(range(1, _RING_OF_2X2), random.Random(f"{seed}/ring"))
        board = type(self)(random_walk(self.rows, steps, seed))
        if steps > 0 and board.is_solved:
            return type(self)(random_walk(self.rows, steps + 1, seed))
        return board

    @classmethod
    def _from_flat(cls, tiles: Sequence[int], width: int) -> Self:
        return cls(in_rows(tiles, width))

    def _made_solvable(self) -> Self:
        """Swapping two tiles pairs each unsolvable board with exactly one solvable board."""
        if self.is_solvable:
            return self
        swap = {1: 2, 2: 1}
        return type(self)([swap.get(tile, tile) for tile in row] for row in self.rows)

    def _locate(self, tile: int) -> Cell:
        height, width = self.shape
        if not is_whole(tile):
            example = self._tiles_beside_blank()[0]
            raise IllegalMoveError(
                f"A move is the number on a tile, such as {example}, not {brief(tile)}."
            )
        if not 0 < tile < height * width:
            raise IllegalMoveError(
                f"There is no tile {brief(tile)}. The tiles go from 1 to {height * width - 1}."
            )
        return find_tile(self.rows, tile)

    def _tiles_beside_blank(self) -> tuple[int, ...]:
        return tuple(self.rows[row][col] for row, col in neighbours(self.blank, self.shape))

    def _tiles_up_to(self, tile: int) -> list[int]:
        """The tiles in a straight line from the blank, as far as this one."""
        (row, col), (blank_row, blank_col) = self._locate(tile), self.blank
        if row == blank_row:
            line, start, end = list(self.rows[row]), blank_col, col
        elif col == blank_col:
            line, start, end = [line[col] for line in self.rows], blank_row, row
        else:
            raise IllegalMoveError(
                f"Tile {tile} is not in the blank's row or column, so it cannot move. "
                "Choose a tile in line with the blank."
            )
        return line[start + 1 : end + 1] if start < end else line[end:start][::-1]

    def _check_tiles(self) -> None:
        height, width = self.shape
        count = height * width
        missing = sorted(set(range(count)).difference(*self.rows))
        if not missing:
            return
        lack = f"tile {missing[-1]} is missing" if missing[-1] else "there is no blank"
        advice = f"A {height}×{width} board has each tile from 1 to {count - 1} and one blank (0)."
        first_row: dict[int, int] = {}
        for number, row in enumerate(self.rows, 1):
            for tile in row:
                if tile >= count:
                    raise ValueError(
                        f"Tile {brief(tile)} in row {number} is too large, and {lack}. {advice}"
                    )
                if tile in first_row:
                    twice = f"Tile {tile} appears twice" if tile else "There are two blanks"
                    first = first_row[tile]
                    where = f"row {number}" if first == number else f"rows {first} and {number}"
                    raise ValueError(f"{twice}, in {where}, and {lack}. {advice}")
                first_row[tile] = number
