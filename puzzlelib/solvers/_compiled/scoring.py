"""How the beam search scores a position: lower is better.

A good position has its tiles near home, few of them in each other's way in their own row or
column, and the blank near the work. Cells far from the blank's home count most and are finished
first, so the unfinished part shrinks towards it. The weights were tuned on seeded random boards.

A tile is known here by the number of its home cell. The gap is the first cell in the order of
finishing that lacks its tile, and that tile is the wanted one.
"""

from typing import NamedTuple

import numpy as np

from ..._support.rows import Shape
from .cells import Array

_UNIT = 12  # scores are whole numbers, with this many to a tile one move from home
_POWER = 1.8  # a far tile counts for more than its distance
_ROUNDNESS = 1.3  # of distances: 1 goes along rows and columns, and 2 in a straight line
_CONFLICT = 4.0
# A larger board needs firmer guidance, so these are multiplied by its long side less 2.
_OUTER_FIRST = 0.14
_BLANK_TO_GAP = 0.075
_BLANK_TO_WANTED = 0.06
_FINISHED_CELL = 0.12


class Scoring(NamedTuple):
    """The terms of the score as look-up tables. An axis is 0 for rows and 1 for columns."""

    tile_cost: Array  # [tile, cell]
    conflict_cost: Array  # [axis, tile, a tile further along the line where the first belongs]
    gap_cost: Array  # [the gap's place in the order, blank]
    wanted_cost: Array  # [the cell of the wanted tile, blank]
    order: Array  # the cells in the order of finishing
    place: Array  # [cell]: its place in that order
    lines: Array  # [axis, cell]: its row or column


def scoring_for(shape: Shape, blank_home: int) -> Scoring:
    height, width = shape
    firmness = max(shape) - 2
    cells = np.arange(height * width)
    lines = np.array(np.divmod(cells, width))
    apart = abs(lines[:, :, None] - lines[:, None, :])  # [axis, cell, cell]
    steps = apart.sum(axis=0)
    distance = (apart**_ROUNDNESS).sum(axis=0) ** (1 / _ROUNDNESS)

    outward = apart[:, blank_home]
    order = np.lexsort((-outward.min(axis=0), outward.argmax(axis=0), -outward.max(axis=0)))
    outerness = 0.7 * outward.max(axis=0) + 0.3 * outward.min(axis=0)
    urgency = np.exp(firmness * _OUTER_FIRST * (outerness / outerness.max() - 0.7))[:, None]

    in_conflict = (apart == 0) & (cells[:, None] > cells)
    in_conflict[:, blank_home, :] = in_conflict[:, :, blank_home] = False
    costs = (
        urgency * distance**_POWER,
        _CONFLICT * np.maximum(urgency, urgency.T) * in_conflict,
        firmness * (_BLANK_TO_GAP * steps[order] - _FINISHED_CELL * cells[:, None]),
        firmness * _BLANK_TO_WANTED * steps,
    )
    tables = (*(np.rint(_UNIT * cost) for cost in costs), order, np.argsort(order), lines)
    return Scoring(*(np.ascontiguousarray(table, np.int32) for table in tables))
