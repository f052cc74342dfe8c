"""IDA* in plain Python on the library's 4×4 tables: what the compiled search is measured against.

It reads the tables as bytes and uses only lists and ints, which is Python at its quickest.
"""

from puzzlelib import Board
from puzzlelib.solvers._compiled import shortest
from puzzlelib.solvers._compiled.cells import Array, homes_of


class PlainSearch:
    def __init__(self, databases: Array) -> None:
        self._array = databases
        self._databases = databases.tobytes()
        self._views, look_up, beside = shortest._prepare((4, 4))
        self._look_up = look_up.tolist()
        self._beside = [[cell for cell in cells if cell >= 0] for cells in beside.tolist()]

    def shortest_length(self, board: Board) -> tuple[int, int]:
        """The length of a shortest solution, and the nodes generated."""
        homes = homes_of(board.rows)
        databases, beside, (first_view, second_view) = self._databases, self._beside, self._look_up
        total = shortest._SUM
        memory: dict[tuple[int, ...], int] = {}
        nodes = 0

        def after_move(view, placings, distances, home, source, target):
            _, _, slot, shift, mask, start, byte, _ = view[home]
            placings ^= (view[source][0] ^ view[target][0]) << slot
            entry = databases[start + (placings >> shift & mask)]
            step = 1 << byte | 1 << total
            if (entry >> view[source][1] ^ (distances >> byte) + 1 >> 1) & 1:
                return placings, distances - step
            return placings, distances + step

        def reaches_goal(blank, came_from, moves_left, first, second):
            nonlocal nodes
            if first[1] == 0:
                return True
            if moves_left > max(first[1], second[1]) >> total:
                position = tuple(homes)
                if memory.get(position, -1) >= moves_left:
                    return False
                memory[position] = moves_left
            for cell in reversed(beside[blank]):
                if cell == came_from:
                    continue
                nodes += 1
                home = homes[cell]
                new_first = after_move(first_view, *first, home, cell, blank)
                if new_first[1] >> total >= moves_left:
                    continue
                new_second = after_move(second_view, *second, home, cell, blank)
                if new_second[1] >> total >= moves_left:
                    continue
                homes[blank], homes[cell] = home, 15
                if reaches_goal(cell, blank, moves_left - 1, new_first, new_second):
                    return True
                homes[blank], homes[cell] = 15, home
            return False

        looks = [shortest._first_look(view, homes, (4, 4), self._array) for view in self._views]
        bound = max(distances for _, distances in looks) >> total
        while not reaches_goal(homes.index(15), -1, bound, *looks):
            bound += 2
        return bound, nodes
