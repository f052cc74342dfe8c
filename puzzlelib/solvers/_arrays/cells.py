"""What the sliding searches share. Cells are numbered in reading order from 0."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.rows import Rows, Shape
from ...sliding import neighbours

Array = NDArray[Any]

# Multiplying by a large odd number stirs every bit of a position into the product's top bits.
HASH_MULTIPLIER = 0x2545F4914F6CDD1D


def neighbour_table(shape: Shape) -> Array:
    """For each cell, the cells beside it, filled up to four with -1."""
    height, width = shape
    table = np.full((height * width, 4), -1, np.int32)
    for cell in range(height * width):
        found = [row * width + col for row, col in neighbours(divmod(cell, width), shape)]
        table[cell, : len(found)] = found
    return table


def homes_of(rows: Rows, goal: Rows | None = None) -> list[int]:
    """For each cell, the cell where its tile belongs: in the usual goal, if no other is given."""
    count = len(rows) * len(rows[0])
    wanted = [tile for row in goal for tile in row] if goal else [*range(1, count), 0]
    return [wanted.index(tile) for row in rows for tile in row]


def tiles_on_route(rows: Rows, route: Iterable[int]) -> list[int]:
    """The tiles that move as the blank visits these cells."""
    tiles = [tile for row in rows for tile in row]
    blank = tiles.index(0)
    moved = []
    for cell in route:
        moved.append(tiles[cell])
        tiles[blank], blank = tiles[cell], cell
    return moved
