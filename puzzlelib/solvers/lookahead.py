"""Look ahead in 2048, as the lessons build it."""

from collections.abc import Callable

from ..game2048 import Grid


def expectimax(grid: Grid, depth: int, evaluate: Callable[[Grid], float]) -> float:
    """The worth of a grid just after a move, looking `depth` new tiles ahead.

    It is the average, over every tile that may appear, of the best move that follows.
    A lost game is worth 0, so `evaluate` should give every grid more than that.
    """
    if depth == 0:
        return evaluate(grid)
    total = 0.0
    for cell in grid.empty_cells:
        for tile, chance in [(2, 0.9), (4, 0.1)]:
            spawned = grid.place(cell, tile)
            best = 0.0
            for direction in spawned.legal_moves:
                best = max(best, expectimax(spawned.move(direction), depth - 1, evaluate))
            total += chance * best
    return total / len(grid.empty_cells)
