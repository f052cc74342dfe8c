"""A 4×4 grid of 2048 as one 64-bit number, at four bits a tile, and tables for its lines.

Every line of four tiles is one of 65,536, whose moves and worth are looked up.
"""

from itertools import product
from typing import Any

import numpy as np

from ...game2048 import Grid, merge_line
from .._evaluation import DEEP, SHALLOW, line_worth
from ..slices import Work
from .cells import Array

LEFT, RIGHT, WORTH = range(3)  # the rows of a table of lines

_tables = np.zeros((2, 3, 2**16), np.int32)
_ranks_done = 0


def bits_of(grid: Grid) -> int:
    """A grid as a signed 64-bit number."""
    return (_pack([tile for row in grid.rows for tile in row]) + 2**63) % 2**64 - 2**63


def transposed(bits: Any) -> Any:
    """Swap rows and columns: first within each 2×2 block, then the blocks themselves."""
    swap = (bits ^ bits >> 12) & 0x0000F0F00000F0F0
    bits = bits ^ swap ^ swap << 12
    swap = (bits ^ bits >> 24) & 0x00000000FF00FF00
    return bits ^ swap ^ swap << 24


def tables_of_lines(largest_tile: int = 2**15) -> Work[Array]:
    """A table with the `SHALLOW` weights and one with the `DEEP`, filled as tiles grow."""
    global _ranks_done
    for rank in range(_ranks_done, largest_tile.bit_length()):
        tiles = [0, *(2**below for below in range(1, rank + 1))]
        for first in tiles:
            yield "Making tables", (rank / largest_tile.bit_length()) ** 4
            for line in product([first], tiles, tiles, tiles):
                if tiles[-1] in line:
                    _enter(line)
        _ranks_done = rank + 1
    return _tables


def _enter(line: tuple[int, ...]) -> None:
    forwards, backwards = _pack([*line]), _pack([*reversed(line)])
    merged = merge_line(line)[0]
    _tables[:, LEFT, forwards] = _pack(merged)
    _tables[:, RIGHT, backwards] = _pack(merged[::-1])
    if forwards <= backwards:  # a line is worth as much as its mirror image
        worths = line_worth(line, SHALLOW), line_worth(line, DEEP)
        _tables[:, WORTH, forwards] = _tables[:, WORTH, backwards] = worths


def _pack(tiles: list[int]) -> int:
    return sum(tile.bit_length() - 1 << 4 * cell for cell, tile in enumerate(tiles) if tile)
