"""How promising a 2048 grid looks. The terms are those of Robert Xiao's 2048 player."""

import functools
from itertools import groupby, pairwise
from typing import NamedTuple

from ..game2048 import Grid


class Weights(NamedTuple):
    alive: int
    empty_cell: int
    tile_in_a_run: int
    bulk: int
    disorder: int
    disorder_power: float


# A shallow search must keep room for what it cannot foresee. These were tuned on seeded games.
SHALLOW = Weights(900_000, 4_000, 4_000, 37, 125, 3.5)
# A deep search finds its own way out, and does better to keep large tiles in order. Xiao's own.
DEEP = Weights(200_000, 270, 700, 11, 47, 4)

_BULK_POWER = 3.5
LOW_WORTH = 100_000.0


def evaluate(grid: Grid, weights: Weights = SHALLOW) -> float:
    """The worth of a grid: always above 0, the worth of a lost game."""
    lines = (*grid.rows, *zip(*grid.rows, strict=True))
    return kept_positive(float(sum(line_worth(line, weights) for line in lines)))


def kept_positive(worth: float) -> float:
    """Squeeze low worths towards 0, in order. Huge tiles would otherwise make losing look good."""
    return worth if worth >= LOW_WORTH else LOW_WORTH * LOW_WORTH / (2 * LOW_WORTH - worth)


@functools.lru_cache(maxsize=2**14)
def line_worth(line: tuple[int, ...], weights: Weights) -> int:
    """A row or column is good if it has room, tiles that can merge, and rises or falls steadily."""
    # A tile's size grows with its number of doublings: 2 has one, 4 has two, 2048 has eleven.
    doublings = [max(tile.bit_length() - 1, 0) for tile in line]
    sizes: list[int] = [round(count**weights.disorder_power) for count in doublings]
    bulk: int = sum(round(count**_BULK_POWER) for count in doublings)
    runs = [len(list(run)) for _, run in groupby(tile for tile in line if tile)]
    changes = [after - before for before, after in pairwise(sizes)]
    rise = sum(change for change in changes if change > 0)
    fall = rise - sum(changes)
    return (
        weights.alive
        + weights.empty_cell * line.count(0)
        + weights.tile_in_a_run * sum(run for run in runs if run > 1)
        - weights.bulk * bulk
        - weights.disorder * min(rise, fall)
    )
