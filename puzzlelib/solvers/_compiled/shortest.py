"""Shortest solutions up to 16 cells: IDA* on the pattern databases of `patterns`.

The search sees each position in two views, and believes the one that counts more moves left.
On 4×4 the second view is the mirror image in the diagonal, so one set of databases serves both.
Other shapes split their tiles in two ways, into patterns small enough to build on the spot.

The databases are for the usual goal. Another goal is a few moves short of that one, so its
shortest solution is the start of the shortest way to the usual goal that passes through it.
"""

import functools
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from ..._support.rows import Shape
from .._arrays.cells import HASH_MULTIPLIER, Array, homes_of, neighbour_table, tiles_on_route
from .._goals import Puzzle
from ..slices import Work, run
from .patterns import Pattern, build_database, geometry, pack, read_distance, spread

PATTERNS_4X4 = ((3, 6, 7, 10, 11, 14), (4, 5, 8, 9, 12, 13), (0, 1, 2))
_SMALL_PATTERN = 5

_NODES_PER_CALL = 400_000
_GROWTH = 6  # about how many times the nodes two more moves take
_LONGEST = 200  # well above what any board of 16 cells needs
_MEMORY_SIZE = 2**16  # positions remembered; more would fall out of the processor's cache

# The columns of the search's stack. _PLACINGS and _DISTANCES come once for each view.
_HOMES, _BLANK, _CAME_FROM, _MOVES, _PLACINGS, _DISTANCES = 0, 1, 2, 3, 4, 6
# A view's distances are one number: a byte for each pattern, and their sum from this bit up.
_SUM = 24
# The columns of a view's look-up table. The first two are about a cell: where the view sees it,
# and in which domino. The rest are about the tile that belongs there: its bits in the placings,
# its pattern's bits there, the start of its pattern's database, and its byte in the distances.
_IMAGE, _DOMINO, _SLOT, _SHIFT, _MASK, _START, _BYTE = range(7)


class _View(NamedTuple):
    image: list[int]  # where the view sees each cell; applied twice, it gives the cell again
    patterns: tuple[Pattern, ...]
    start: int  # where its databases begin


def search(
    tables: Mapping[str, Array], puzzle: Puzzle, most_nodes: float
) -> Work[list[int] | None]:
    """A shortest solution of a solvable puzzle, unless it takes too many nodes."""
    rows, shape = puzzle.rows, puzzle.shape
    views, look_up, beside = _prepare(shape)
    databases = tables["4x4"] if shape == (4, 4) else (yield from _small_databases(shape))
    homes = homes_of(rows)
    blank = homes.index(len(homes) - 1)
    placings, distances = zip(
        *(_first_look(v, homes, shape, databases) for v in views), strict=True
    )
    root = np.array([pack(homes), blank, blank, 0, *placings, *distances], np.uint64).view(np.int64)
    stack = np.empty((3 * _LONGEST, len(root)), np.int64)
    route = np.empty(_LONGEST, np.int64)
    memory = np.zeros((_MEMORY_SIZE, 2), np.int64)
    goal = int(np.uint64(pack(homes_of(puzzle.goal))).view(np.int64))
    nodes = 0
    # All solutions of a board are odd in length, or all are even.
    for bound in range(max(distances) >> _SUM, _LONGEST, 2):
        length, earlier_nodes = bound - len(puzzle.ending), nodes
        stack[0], height = root, 1
        while height > 0 and nodes < most_nodes:
            done = (nodes - earlier_nodes) / (_GROWTH * earlier_nodes + 1)
            yield f"Looking for a solution of {length} moves", done
            height, generated = _deepen(
                stack, height, bound, goal, route, memory, databases, look_up, beside
            )
            nodes += generated
        if height < 0:
            return tiles_on_route(rows, route[1 : length + 1].tolist())
    return None


@functools.cache
def _prepare(shape: Shape) -> tuple[list[_View], Array, Array]:
    height, width = shape
    cells = list(range(height * width))
    by_column = sorted(cells, key=lambda cell: cell % width)
    if shape == (4, 4):
        views = [_View(cells, PATTERNS_4X4, 0), _View(by_column, PATTERNS_4X4, 0)]
    else:
        lengthwise = (cells if height > width else by_column)[:-1]
        first, second = (
            tuple(
                tuple(homes[i : i + _SMALL_PATTERN]) for i in range(0, len(homes), _SMALL_PATTERN)
            )
            for homes in (lengthwise, lengthwise[::-1])
        )
        views = [_View(cells, first, 0), _View(cells, second, _starts(first, 0)[-1])]
    dominoes = geometry(shape)[1]
    look_up = np.zeros((2, 16, 8), np.int64)
    for table, (image, patterns, start) in zip(look_up, views, strict=True):
        for cell in cells:
            table[cell, :_SLOT] = image[cell], int(dominoes[1 << image[cell]]).bit_length() - 1
        shift = 0
        for number, pattern in enumerate(patterns):
            shared = shift, 16 ** len(pattern) - 1, _starts(patterns, start)[number], 8 * number
            for home in pattern:
                table[image[home], _SLOT : _BYTE + 1] = shift, *shared
                shift += 4
    return views, look_up, neighbour_table(shape)


def _starts(patterns: tuple[Pattern, ...], start: int) -> list[int]:
    return list(accumulate((16 ** len(pattern) for pattern in patterns), initial=start))


def _small_databases(shape: Shape) -> Work[Array]:
    """The databases of both views, end to end. Those built before a timeout are kept."""
    built = _built_for(shape)
    patterns = [pattern for view in _prepare(shape)[0] for pattern in view.patterns]
    for number, pattern in enumerate(patterns):
        if pattern not in built:
            built[pattern] = yield from build_database(shape, pattern, number / len(patterns))
    return np.concatenate([built[pattern] for pattern in patterns])


@functools.lru_cache(maxsize=1)
def _built_for(shape: Shape) -> dict[Pattern, Array]:
    return {}


def _databases_4x4() -> Array:
    return np.concatenate([run(build_database((4, 4), pattern)) for pattern in PATTERNS_4X4])


def _first_look(view: _View, homes: list[int], shape: Shape, databases: Array) -> tuple[int, int]:
    """A view's placings and distances at the start. From there the search keeps them up."""
    cell_of = {view.image[home]: view.image[cell] for cell, home in enumerate(homes)}
    blank = cell_of[len(homes) - 1]
    starts = _starts(view.patterns, view.start)
    distances = 0
    for number, pattern in enumerate(view.patterns):
        cells = [cell_of[home] for home in pattern]
        odd = sum(sum(divmod(cell, shape[1])) for cell in (*cells, *pattern)) % 2
        distance = read_distance(
            databases[starts[number] :], pack(cells), len(cells), blank, odd, *geometry(shape)
        )
        distances += (distance << 8 * number) + (distance << _SUM)
    return pack(cell_of[home] for pattern in view.patterns for home in pattern), distances


@njit(nogil=True)
def _deepen(
    stack: Array,
    height: int,
    bound: int,
    goal: int,
    route: Array,
    memory: Array,
    databases: Array,
    look_up: Array,
    beside: Array,
) -> tuple[int, int]:
    """Go on with a depth-first search. Gives the stack's height, or -1 at the goal, and nodes."""
    nodes = 0
    while height > 0 and nodes < _NODES_PER_CALL:
        height -= 1
        top = np.uint64(height)
        homes, blank = stack[top, _HOMES], stack[top, _BLANK]
        came_from, moves = stack[top, _CAME_FROM], stack[top, _MOVES]
        first = stack[top, _PLACINGS], stack[top, _DISTANCES]
        second = stack[top, _PLACINGS + 1], stack[top, _DISTANCES + 1]
        route[moves] = blank
        if homes == goal:
            return -1, nodes
        moves_left = bound - moves
        # Only a position with moves to spare has enough below it to be worth remembering.
        if moves_left > max(first[1], second[1]) >> _SUM:
            slot = np.uint64(homes * HASH_MULTIPLIER >> 40 & _MEMORY_SIZE - 1)
            if memory[slot, 0] == homes and memory[slot, 1] >= moves_left:
                continue
            memory[slot, 0], memory[slot, 1] = homes, moves_left
        for side in range(4):
            cell = beside[np.uint64(blank), side]
            if cell < 0:
                break
            if cell == came_from:
                continue
            nodes += 1
            home = homes >> 4 * cell & 15
            swap = home ^ homes >> 4 * blank & 15
            new_first = _after_move(0, first, home, cell, blank, databases, look_up)
            new_second = _after_move(1, second, home, cell, blank, databases, look_up)
            # Writing every child and then keeping or dropping it is quicker than a branch.
            top = np.uint64(height)
            stack[top, _HOMES] = homes ^ swap << 4 * cell ^ swap << 4 * blank
            stack[top, _BLANK], stack[top, _CAME_FROM], stack[top, _MOVES] = cell, blank, moves + 1
            stack[top, _PLACINGS], stack[top, _DISTANCES] = new_first
            stack[top, _PLACINGS + 1], stack[top, _DISTANCES + 1] = new_second
            height += max(new_first[1], new_second[1]) >> _SUM < moves_left
    return height, nodes


@njit(nogil=True)
def _after_move(
    view: int,
    before: tuple[Any, Any],
    home: int,
    source: int,
    target: int,
    databases: Array,
    look_up: Array,
) -> tuple[int, int]:
    """A view's placings and distances after the tile with this home moves."""
    placings, distances = before
    tile, old, new = np.uint64(home), np.uint64(source), np.uint64(target)
    change = look_up[view, old, _IMAGE] ^ look_up[view, new, _IMAGE]
    placings ^= change << look_up[view, tile, _SLOT]
    placing = placings >> look_up[view, tile, _SHIFT] & look_up[view, tile, _MASK]
    entry = databases[np.uint64(look_up[view, tile, _START] + placing)]
    byte = look_up[view, tile, _BYTE]
    if_it_rose = (distances >> byte) + 1
    fell = (entry >> look_up[view, old, _DOMINO] ^ if_it_rose >> 1) & 1
    return placings, distances + (1 - 2 * fell) * (1 << byte | 1 << _SUM)


KERNELS = {
    spread: "i4[::1], i8, u1[::1], u1[::1], i8, u2[::1], u1[::1]",
    read_distance: "u1[::1], i8, i8, i8, i8, u2[::1], u1[::1]",
    _deepen: "i8[:, ::1], i8, i8, i8, i8[::1], i8[:, ::1], u1[::1], i8[:, :, ::1], i4[:, ::1]",
}
TABLES = {"4x4": _databases_4x4}
