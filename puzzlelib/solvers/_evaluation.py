"""How promising a 2048 grid looks.

The terms are those of Robert Xiao's 2048 player. Their weights were tuned on seeded games.
"""

import functools
from itertools import groupby, pairwise

from ..game2048 import Grid

_ALIVE = 900_000
_EMPTY_CELL = 4_000
_TILE_IN_A_RUN = 4_000
_BULK = 37
_DISORDER = 125

_LOW_WORTH = 100_000.0


def evaluate(grid: Grid) -> float:
    """The worth of a grid: always above 0, the worth of a lost game."""
    lines = (*grid.rows, *zip(*grid.rows, strict=True))
    return kept_positive(float(sum(map(line_worth, lines))))


def kept_positive(worth: float) -> float:
    """Squeeze low worths towards 0, in order. Huge tiles would otherwise make losing look good."""
    return worth if worth >= _LOW_WORTH else _LOW_WORTH * _LOW_WORTH / (2 * _LOW_WORTH - worth)


@functools.lru_cache(maxsize=2**14)
def line_worth(line: tuple[int, ...]) -> int:
    """A row or column is good if it has room, tiles that can merge, and rises or falls steadily."""
    # A tile's size grows with its number of doublings: 2 has one, 4 has two, 2048 has eleven.
    sizes: list[int] = [round(max(tile.bit_length() - 1, 0) ** 3.5) for tile in line]
    runs = [len(list(run)) for _, run in groupby(tile for tile in line if tile)]
    changes = [after - before for before, after in pairwise(sizes)]
    rise = sum(change for change in changes if change > 0)
    fall = rise - sum(changes)
    return (
        _ALIVE
        + _EMPTY_CELL * line.count(0)
        + _TILE_IN_A_RUN * sum(run for run in runs if run > 1)
        - _BULK * sum(sizes)
        - _DISORDER * min(rise, fall)
    )
