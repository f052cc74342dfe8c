"""How the beam search scores a position: lower is better.

A good position has its tiles near home, few of them in each other's way in their own row or
column, neighbours that can travel home together, traffic that flows, and the blank near the work.
Cells far from the blank's home count most and are finished first, so the unfinished part shrinks
towards it. The weights were tuned on seeded random boards.

A tile is known here by the number of its home cell. The gap is the first cell in the order of
finishing that lacks its tile, and that tile is the wanted one. One more cell, after the last,
stands for all that is off the board. It holds a second blank, since a blank costs nothing.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from ..._support.rows import Shape
from .cells import Array

_UNIT = 12  # scores are whole numbers, with this many to a tile one move from home
_POWER = 2.4  # a far tile counts for more than its distance
_ROUNDNESS = 1.75  # of distances: 1 goes along rows and columns, and 2 in a straight line
_STEP = 0.5
_LAST_STEP = 0.8  # less is gained by a tile's last step, as it is then in the way of others
_CONFLICT = 9.5
# Two neighbours are strained by as many cells as one must gain on the other, along their line.
_STRAIN = np.array([-0.86, -0.35, 0.3, 1.25])
_REUNITED = 0.8  # they are side by side just as in the goal
# Tiles travel in loops, so two that head for each other, or the same way abreast, make a jam.
# Each of these is for tiles that share a side, and for tiles that share only a corner.
_CLOSING = (1.0, 0.75)
_ABREAST = (0.2, 0.5)
_BOTH_HOME = (-1.2, 1.5)
_SLANT = 0.87  # how much of a slanting heading goes along each axis
# A larger board needs firmer guidance, so these are multiplied by its long side less 2.
_OUTER_FIRST = 0.09
_BLANK_TO_GAP = 0.2
_BLANK_TO_WANTED = 0.055
_FINISHED_CELL = 0.2

_SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_WAYS = [*_SIDES, *product((-1, 1), repeat=2)]
_HEADINGS = np.array([*product((-1, 0, 1), repeat=2)])  # one more stands for the blank's


class Scoring(NamedTuple):
    """The terms of the score as look-up tables. An axis is 0 for rows and 1 for columns."""

    tile_cost: Array  # [tile, cell]
    conflict_cost: Array  # [axis, tile, a tile further along the line where the first belongs]
    pair_cost: Array  # [tile, side, the tile on that side of it]
    gap_cost: Array  # [the gap's place in the order, blank]
    wanted_cost: Array  # [the cell of the wanted tile, blank]
    order: Array  # the cells in the order of finishing
    place: Array  # [cell]: its place in that order
    lines: Array  # [axis, cell]: its row or column
    heading: Array  # [tile, cell]: which way its home lies, as a place in _HEADINGS
    beside: Array  # [cell, way]: the cell that lies that way; the four sides come first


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
    outerness = outward.max(axis=0)
    urgency = np.exp(firmness * _OUTER_FIRST * (outerness / outerness.max() - 0.7))[:, None]

    are_tiles = (cells[:, None] != blank_home) & (cells != blank_home) & (steps > 0)
    pair_urgency = np.maximum(urgency, urgency.T) * are_tiles
    costs = (
        urgency * (distance**_POWER + _STEP * steps - _LAST_STEP * (steps > 0)),
        pair_urgency * _CONFLICT * ((apart == 0) & (cells[:, None] > cells)),
        np.stack([pair_urgency * _strain(lines, side) for side in _SIDES], axis=1),
        firmness * (_BLANK_TO_GAP * steps[order] - _FINISHED_CELL * cells[:, None]),
        firmness * _BLANK_TO_WANTED * steps,
    )
    down, right = np.sign(lines[:, :, None] - lines[:, None, :]) + 1
    heading = np.pad(3 * down + right, (0, 1))
    heading[blank_home] = len(_HEADINGS)
    framed = np.pad(cells.reshape(shape), 1, constant_values=len(cells))
    beside = [framed[lines[0] + 1 + row, lines[1] + 1 + col] for row, col in _WAYS]
    rounded = (np.rint(_UNIT * cost) for cost in costs)
    tables = (*rounded, order, np.argsort(order), lines, heading, np.transpose(beside))
    return Scoring(*(np.ascontiguousarray(table, np.int32) for table in tables))


def _strain(lines: Array, side: tuple[int, int]) -> Array:
    """For each tile, the cost of having each other tile on this side of it."""
    off = abs(lines[:, None, :] - lines[:, :, None] - np.reshape(side, (2, 1, 1)))
    along = off[0 if side[0] else 1]
    return np.asarray(_STRAIN.take(along, mode="clip") - _REUNITED * (off.sum(axis=0) == 0))


def _jam(way: tuple[int, ...]) -> Array:
    """For each heading, the cost of having a tile with each other heading this way from it."""
    is_corner = all(way)
    flow = _HEADINGS * np.where(_HEADINGS.all(axis=1), _SLANT, 1)[:, None] / math.hypot(*way)
    along, across = flow @ way, flow @ (way[1], -way[0])
    is_home = ~_HEADINGS.any(axis=1)
    cost = (
        _CLOSING[is_corner] * np.maximum(along[:, None] - along, 0) ** 2
        + _ABREAST[is_corner] * np.outer(across, across)
        + _BOTH_HOME[is_corner] * np.outer(is_home, is_home)
    )
    return np.pad(cost, (0, 1))


# [way, a tile's heading, the heading of the tile that lies that way from it], on any board
JAM_COST = np.rint([_UNIT * _jam(way) for way in _WAYS]).astype(np.int32)
