"""Solve a board of any shape as a person does: finish one edge, and a smaller puzzle is left.

Cells are numbered here in reading order from 0, so the home of tile n is cell n - 1.
"""

import heapq

from .._support.rows import Rows
from ..sliding import neighbours
from .slices import Work, run

_Places = tuple[int, ...]  # the cell of the blank, then the cells of the tiles being moved

_MOVES_PER_STEP = 4  # about what it takes to bring a tile one cell nearer home


def row_by_row(rows: Rows) -> list[int]:
    """A list of tiles that solves a solvable board. It is quick to find, but far from shortest."""
    puzzle = ShrinkingPuzzle(rows)
    run(puzzle.shrink_to(0))
    return puzzle.moves


class ShrinkingPuzzle:
    """A board whose top rows and left columns are finished, and the moves that did it."""

    def __init__(self, rows: Rows) -> None:
        self.moves: list[int] = []
        self._tiles = [tile for row in rows for tile in row]
        width = len(rows[0])
        self._coordinates = [divmod(cell, width) for cell in range(len(self._tiles))]
        self._open_neighbours = [
            [row * width + col for row, col in neighbours(cell, (len(rows), width))]
            for cell in self._coordinates
        ]
        self._unfinished = [list(range(row * width, (row + 1) * width)) for row in range(len(rows))]

    def shrink_to(self, side: int) -> Work[None]:
        """Finish one short edge after another, until no side of what is left is longer."""
        while self._unfinished and max(len(self._unfinished), len(self._unfinished[0])) > side:
            cells = self._unfinished
            if len(cells) == len(cells[0]) == 2:
                yield from self._bring_home([*cells[0], cells[1][0]])
                cells.clear()
            elif len(cells) >= len(cells[0]):
                yield from self._finish_edge(cells.pop(0))
            else:
                yield from self._finish_edge([row.pop(0) for row in cells])

    def remainder(self) -> tuple[Rows, list[int]]:
        """The unfinished part as a puzzle of its own, and the real number of each of its tiles."""
        real = [0, *(cell + 1 for row in self._unfinished for cell in row)][:-1]
        number = {tile: place for place, tile in enumerate(real)}
        rows = tuple(tuple(number[self._tiles[cell]] for cell in row) for row in self._unfinished)
        return rows, real

    def _finish_edge(self, edge: list[int]) -> Work[None]:
        for home in edge[:-2]:
            yield from self._bring_home([home])
            self._close(home)
        # The last tile cannot get in without disturbing the one before, so they go in together.
        yield from self._bring_home(edge[-2:-1])
        yield from self._bring_home(edge[-2:])
        self._close(edge[-2])
        self._close(edge[-1])

    def _close(self, cell: int) -> None:
        for neighbour in self._open_neighbours[cell]:
            self._open_neighbours[neighbour].remove(cell)

    def _bring_home(self, homes: list[int]) -> Work[None]:
        tiles, left = self._tiles, self._unfinished
        yield "Solving row by row", 1 - len(left) * len(left[0]) / len(tiles)
        blank = tiles.index(0)
        for cell in self._route((blank, *(tiles.index(home + 1) for home in homes)), homes):
            self.moves.append(tiles[cell])
            tiles[blank], tiles[cell] = tiles[cell], 0
            blank = cell

    def _route(self, start: _Places, homes: list[int]) -> list[int]:
        """Where the blank must go. The search is small, as it sees all other tiles as alike."""
        came_from = {start: start}
        places, queue = start, list[tuple[int, _Places]]()
        while list(places[1:]) != homes:
            blank = places[0]
            for cell in self._open_neighbours[blank]:
                after = (cell, *[blank if place == cell else place for place in places[1:]])
                if after not in came_from:
                    came_from[after] = places
                    heapq.heappush(queue, (self._work_left(after, homes), after))
            if not queue:
                raise ValueError("This board cannot be solved. Check is_solvable(rows) first.")
            places = heapq.heappop(queue)[1]
        route = []
        while places != start:
            route.append(places[0])
            places = came_from[places]
        return route[::-1]

    def _work_left(self, places: _Places, homes: list[int]) -> int:
        """A guess: the tiles must travel home, and the blank must get in front of the last one."""
        work = approach = 0
        blank_row, blank_col = self._coordinates[places[0]]
        for place, home in zip(places[1:], homes, strict=True):
            if place != home:
                row, col = self._coordinates[place]
                home_row, home_col = self._coordinates[home]
                down, across = home_row - row, home_col - col
                work += _MOVES_PER_STEP * (abs(down) + abs(across))
                # A zigzag costs 3 moves a step and a straight line 5, so keep to the diagonal.
                if abs(down) > abs(across):
                    row += 1 if down > 0 else -1
                else:
                    col += 1 if across > 0 else -1
                approach = abs(blank_row - row) + abs(blank_col - col)
        return work + approach
