"""Additive pattern databases for boards of up to 16 cells, at one bit an entry.

A pattern is a group of tiles. Its database knows how many moves of those tiles alone bring them
home, for each placing of them and each region that they shut the blank in.

A placing, at four bits a tile, is the index of one byte. A move of a pattern tile changes the
distance by exactly 1, so the distance's second bit tells a search whether it rose or fell. The
cells are paired into 8 dominoes, and as the free cells of a domino are always in the same region,
the byte has one such bit for each domino that the blank can be in.
"""

import functools
from collections.abc import Iterable

import numpy as np
from numba import njit

from ..._support.rows import Shape
from .._arrays.cells import Array, neighbour_table
from ..slices import Work

Pattern = tuple[int, ...]  # the home cells of its tiles

_STATES_PER_CALL = 10_000

# Each power of two, times this de Bruijn number, has its own top four bits out of sixteen.
_DE_BRUIJN = 0x09AF
_CELL_OF_TOP_BITS = np.argsort([(_DE_BRUIJN << cell & 0xFFFF) >> 12 for cell in range(16)])


@functools.cache
def geometry(shape: Shape) -> tuple[Array, Array]:
    """For each set of cells, at one bit a cell: the cells beside them, and their dominoes."""
    width = shape[1]
    touching, dominoes = np.zeros(1, np.uint16), np.zeros(1, np.uint8)
    for cell, others in enumerate(neighbour_table(shape).tolist()):
        row, col = divmod(cell, width)
        along_a_snake = row * width + (width - 1 - col if row % 2 else col)
        beside = sum(1 << other for other in others if other >= 0)
        touching = np.concatenate([touching, touching | beside])
        dominoes = np.concatenate([dominoes, dominoes | 1 << along_a_snake // 2])
    return touching, dominoes


def pack(cells: Iterable[int]) -> int:
    """Up to 16 cells in one number, at four bits each, the first lowest."""
    return sum(cell << 4 * slot for slot, cell in enumerate(cells))


def build_database(shape: Shape, pattern: Pattern, done: float = 0) -> Work[Array]:
    """The database of a pattern, filled by breadth-first search from the goal."""
    touching, dominoes = geometry(shape)
    database = np.zeros(16 ** len(pattern), np.uint8)
    seen = np.zeros_like(database)
    home, blank = pack(pattern), shape[0] * shape[1] - 1
    seen[home] = dominoes[_region.py_func(home, len(pattern), blank, touching)]
    layer, distance = np.array([home << 4 | blank], np.int32), 0
    while len(layer):
        distance += 1
        found = []
        for start in range(0, len(layer), _STATES_PER_CALL):
            yield "Making tables for this shape", done
            states = layer[start : start + _STATES_PER_CALL]
            found.append(spread(states, distance, database, seen, len(pattern), touching, dominoes))
        layer = np.concatenate(found)
    return database


@njit(nogil=True)
def _region(placing: int, size: int, blank: int, touching: Array) -> int:
    """The cells that the blank can reach without moving a tile of the pattern."""
    free = 0xFFFF
    for slot in range(size):
        free ^= 1 << (placing >> 4 * slot & 15)
    region, before = 1 << blank, 0
    while region != before:
        before = region
        region |= touching[region] & free
    return region


@njit(nogil=True)
def _lowest_cell(cells: int) -> int:
    return int(_CELL_OF_TOP_BITS[((cells & -cells) * _DE_BRUIJN & 0xFFFF) >> 12])


@njit(nogil=True)
def _list_moves(state: int, size: int, touching: Array, moves: Array) -> int:
    """Write down and count the next states. A state is a placing, then four bits for the blank."""
    placing = state >> 4
    region = _region(placing, size, state & 15, touching)
    count = 0
    for slot in range(size):
        cell = placing >> 4 * slot & 15
        targets = touching[1 << cell] & region
        while targets:
            moves[count] = (placing ^ (cell ^ _lowest_cell(targets)) << 4 * slot) << 4 | cell
            targets &= targets - 1
            count += 1
    return count


@njit(nogil=True)
def spread(
    states: Array,
    distance: int,
    database: Array,
    seen: Array,
    size: int,
    touching: Array,
    dominoes: Array,
) -> Array:
    """The unseen states one move from these. They are marked as seen, and at this distance."""
    moves = np.empty(4 * size, np.int64)
    found = np.empty(len(moves) * len(states), np.int32)
    count = 0
    for state in states:
        for move in range(_list_moves(state, size, touching, moves)):
            placing, cell = moves[move] >> 4, moves[move] & 15
            if not seen[placing] & dominoes[1 << cell]:
                bits = dominoes[_region(placing, size, cell, touching)]
                seen[placing] |= bits
                if distance & 2:
                    database[placing] |= bits
                found[count] = moves[move]
                count += 1
    return found[:count].copy()


@njit(nogil=True)
def read_distance(
    database: Array, placing: int, size: int, blank: int, odd: int, touching: Array, dominoes: Array
) -> int:
    """A whole distance, given whether it is odd, by counting steps downhill until none is left."""
    remainder = odd + 2 * (database[placing] & dominoes[1 << blank] != 0)
    moves = np.empty(4 * size, np.int64)
    state, distance = placing << 4 | blank, 0
    while True:
        remainder = (remainder - 1) & 3
        for move in moves[: _list_moves(state, size, touching, moves)]:
            if (database[move >> 4] & dominoes[1 << (move & 15)] != 0) == (remainder >= 2):
                state, distance = move, distance + 1
                break
        else:
            return distance
