"""Expectimax on a 4×4 grid held in one 64-bit number, at four bits a tile.

It does the readable search's sums in the same order, so the two agree to the last digit.
"""

import threading

import numpy as np
from numba import njit

from ...game2048 import Grid
from .._arrays.cells import HASH_MULTIPLIER, Array
from .._arrays.lines import WORTH, bits_of, tables_of_lines, transposed
from .._evaluation import kept_positive
from ..slices import run

_MEMORY_SIZE = 2**18

# Worths that are already known, with the grid and the question asked of it. They are exact, so
# what an earlier search left here changes the speed and never the answer.
_known_keys = np.zeros((_MEMORY_SIZE, 2), np.int64)
_known_worths = np.zeros(_MEMORY_SIZE)
_known_lock = threading.Lock()

_kept_positive = njit(nogil=True)(kept_positive)
_transposed = njit(nogil=True)(transposed)


def worth(grid: Grid, depth: int, cost_of_4: int, lines: Array) -> float:
    """The worth of a grid just after a move. A new 4 uses `cost_of_4` of the depth."""
    with _known_lock:
        return float(_worth(bits_of(grid), depth, cost_of_4, lines, _known_keys, _known_worths))


@njit(nogil=True)
def _slid(bits: int, way: int, lines: Array) -> int:
    moved = 0
    for shift in range(0, 64, 16):
        moved |= lines[way, bits >> shift & 0xFFFF] << shift
    return moved


@njit(nogil=True)
def _evaluate(bits: int, lines: Array) -> float:
    columns = _transposed(bits)
    total = 0
    for shift in range(0, 64, 16):
        total += lines[WORTH, bits >> shift & 0xFFFF] + lines[WORTH, columns >> shift & 0xFFFF]
    return float(_kept_positive(float(total)))


@njit(nogil=True)
def _worth(
    bits: int, depth: int, cost_of_4: int, lines: Array, keys: Array, worths: Array
) -> float:
    if depth == 0:
        return float(_evaluate(bits, lines))
    question = 2 * depth + cost_of_4
    slot = (bits + question) * HASH_MULTIPLIER >> 46 & _MEMORY_SIZE - 1
    if keys[slot, 0] == bits and keys[slot, 1] == question:
        return float(worths[slot])
    chance_of_2 = 0.9 if cost_of_4 <= depth else 1.0
    total, empty_cells = 0.0, 0
    for shift in range(0, 64, 4):
        if bits >> shift & 15:
            continue
        empty_cells += 1
        for rank in range(1, 3 if cost_of_4 <= depth else 2):
            spawned = bits | rank << shift
            columns = _transposed(spawned)
            left = depth - (1 if rank == 1 else cost_of_4)
            best = 0.0
            for way in range(2):
                across = _slid(spawned, way, lines)
                down = _slid(columns, way, lines)
                if left == 0:
                    # Most of the time is spent here. A grid is worth as much as its transpose,
                    # and multiplying by "it moved" is quicker than a branch.
                    best = max(best, _evaluate(across, lines) * (across != spawned))
                    best = max(best, _evaluate(down, lines) * (down != columns))
                    continue
                for moved in (across, _transposed(down)):
                    if moved != spawned:
                        best = max(best, _worth(moved, left, cost_of_4, lines, keys, worths))
            total += (chance_of_2 if rank == 1 else 0.1) * best
    keys[slot, 0], keys[slot, 1] = bits, question
    worths[slot] = total / empty_cells
    return total / empty_cells


KERNELS = {_worth: "i8, i8, i8, i4[:, ::1], i8[:, ::1], f8[::1]"}
TABLES = {"lines": lambda: run(tables_of_lines())}
