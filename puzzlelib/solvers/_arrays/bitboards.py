"""Expectimax on arrays of 4×4 grids, one new tile at a time for all of them.

It does the readable search's sums in the same order, so the two agree to the last digit.
"""

import numpy as np

from .._evaluation import LOW_WORTH
from ..slices import Work
from .cells import Array
from .lines import LEFT, RIGHT, WORTH, transposed

_GRIDS_PER_STEP = 2**11  # few enough for the processor's cache, and for a short slice
_GRIDS_PER_BATCH = 2**15  # many, since only within a batch is a repeated grid searched once
_SHIFTS = np.arange(0, 64, 4, dtype=np.int64)


def worths(
    grids: Array, depth: int, cost_of_4: int, lines: Array, done: float = 0.0, share: float = 1.0
) -> Work[Array]:
    """The worth of each grid, just after a move. A new 4 uses `cost_of_4` of the depth."""
    if depth == 0:
        return _evaluate(grids, lines)
    grids, places = np.unique(grids, return_inverse=True)
    starts = range(0, len(grids), _GRIDS_PER_STEP if depth == 1 else _GRIDS_PER_BATCH)
    ranks, chances = ([1, 2], [0.9, 0.1]) if cost_of_4 <= depth else ([1], [1.0])
    found = np.zeros(len(grids))
    for start in starts:
        progress = done + share * start / len(grids), share / len(starts)
        yield "Looking ahead", progress[0]
        batch = grids[start : start + starts.step]
        owner, cell = np.nonzero(batch[:, None] >> _SHIFTS & 15 == 0)
        spawned = batch[owner] | np.array(ranks, np.int64)[:, None] << _SHIFTS[cell]
        # Grids with the same depth left are searched together, as many of them will meet.
        groups = [spawned.ravel()] if cost_of_4 == 1 else spawned
        best = []
        for cost, group in enumerate(groups, 1):
            best.append((yield from _best(group, depth - cost, cost_of_4, lines, *progress)))
        gains = np.reshape(best, spawned.shape).T * chances
        totals = np.bincount(owner.repeat(len(ranks)), gains.ravel())
        found[start : start + starts.step] = totals / np.bincount(owner)
    return found[places]


def _best(grids: Array, depth: int, cost_of_4: int, lines: Array, *progress: float) -> Work[Array]:
    """The worth of each grid's best move, or 0 if it has none."""
    before = np.stack([grids, transposed(grids)])  # to move up, move the transpose left
    after = lines[LEFT : RIGHT + 1].take(before.view(np.uint16), axis=1)
    moved = after.astype(np.uint16).view(np.int64)  # [left or right, transposed or not, grid]
    is_legal = moved != before
    if depth == 0:  # a grid is worth as much as its transpose
        return np.asarray((_evaluate(moved, lines) * is_legal).max(axis=(0, 1)))
    moved[:, 1] = transposed(moved[:, 1])
    found = np.zeros(moved.shape)
    found[is_legal] = yield from worths(moved[is_legal], depth, cost_of_4, lines, *progress)
    return np.asarray(found.max(axis=(0, 1)))


def _evaluate(grids: Array, lines: Array) -> Array:
    """`evaluate`, which keeps every worth positive."""
    each = lines[WORTH].take(grids.view(np.uint16))
    each += lines[WORTH].take(transposed(grids).view(np.uint16))
    total = each[..., 0::4] + each[..., 1::4] + each[..., 2::4] + each[..., 3::4]
    found: Array = total.astype(float)
    is_low = found < LOW_WORTH
    found[is_low] = LOW_WORTH * LOW_WORTH / (2 * LOW_WORTH - found[is_low])
    return found
