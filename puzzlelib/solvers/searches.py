"""Shortest solutions of a sliding board, as the lessons build them.

A position is a tuple of tuples, such as `board.rows`, so that it can be a key in a dictionary.
"""

import heapq
from collections import deque
from collections.abc import Callable

from .._support.rows import Rows
from ..sliding import find_tile, neighbours

# For each position, the position before it and the tile that moved. The start has None.
CameFrom = dict[Rows, tuple[Rows, int] | None]


def next_positions(rows: Rows) -> list[tuple[int, Rows]]:
    """Each tile that can move, paired with the position after it moves."""
    row, col = find_tile(rows, 0)
    found = []
    for r, c in neighbours((row, col), (len(rows), len(rows[0]))):
        moved = [list(line) for line in rows]
        moved[row][col] = rows[r][c]
        moved[r][c] = 0
        found.append((rows[r][c], tuple(tuple(line) for line in moved)))
    return found


def trace_back(came_from: CameFrom, rows: Rows) -> list[int]:
    """The tiles that were moved to get from the start to this position."""
    tiles = []
    step = came_from[rows]
    while step is not None:
        rows, tile = step
        tiles.append(tile)
        step = came_from[rows]
    tiles.reverse()
    return tiles


def breadth_first(start: Rows, goal: Rows) -> list[int] | None:
    """A shortest list of tiles that turns start into goal, or None if there is none.

    >>> breadth_first(((1, 2), (0, 3)), ((1, 2), (3, 0)))
    [3]
    """
    came_from: CameFrom = {start: None}
    queue = deque([start])
    while queue:
        rows = queue.popleft()
        if rows == goal:
            return trace_back(came_from, rows)
        for tile, after in next_positions(rows):
            if after not in came_from:
                came_from[after] = (rows, tile)
                queue.append(after)
    return None


def misplaced_tiles(rows: Rows) -> int:
    """How many tiles are away from their own cell. The blank is not a tile."""
    width = len(rows[0])
    count = 0
    for row in range(len(rows)):
        for col in range(width):
            tile = rows[row][col]
            if tile != 0 and tile != row * width + col + 1:
                count += 1
    return count


def manhattan_distance(rows: Rows) -> int:
    """The moves needed if tiles could slide through each other. The blank is not a tile."""
    width = len(rows[0])
    total = 0
    for row in range(len(rows)):
        for col in range(width):
            tile = rows[row][col]
            if tile != 0:
                home_row, home_col = divmod(tile - 1, width)
                total += abs(row - home_row) + abs(col - home_col)
    return total


def a_star(start: Rows, goal: Rows, estimate: Callable[[Rows], float]) -> list[int] | None:
    """A list of tiles that turns start into goal, or None if there is none.

    It is a shortest one if `estimate` never guesses more moves than a position needs.

    >>> a_star(((0, 1), (3, 2)), ((1, 2), (3, 0)), manhattan_distance)
    [1, 2]
    """
    came_from: CameFrom = {start: None}
    moves_to = {start: 0}
    queue = [(estimate(start), start)]
    while queue:
        rows = heapq.heappop(queue)[1]
        if rows == goal:
            return trace_back(came_from, rows)
        moves = moves_to[rows] + 1
        for tile, after in next_positions(rows):
            if after not in moves_to or moves < moves_to[after]:
                moves_to[after] = moves
                came_from[after] = (rows, tile)
                heapq.heappush(queue, (moves + estimate(after), after))
    return None
