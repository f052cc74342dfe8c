"""Wrong answers to lesson 13, each with its diagnosis, and some unusual right ones."""

from statistics import fmean, pstdev, stdev

from puzzlelib.game2048 import DIRECTIONS
from puzzlelib.solvers import expectimax


def greedy(grid):
    return max(reversed(grid.legal_moves), key=grid.points)


def needs_points(grid):
    best, most = "", 0
    for direction in grid.legal_moves:
        if grid.points(direction) > most:
            best, most = direction, grid.points(direction)
    return best


def careful(grid):
    """The lesson's own best player, which the last exercise must not accept."""

    def room(grid):
        return len(grid.empty_cells)

    return max(grid.legal_moves, key=lambda direction: expectimax(grid.move(direction), 1, room))


def by_hand(scores):
    count = len(scores)
    return (4 * sum((score - fmean(scores)) ** 2 for score in scores) / (count - 1) / count) ** 0.5


def worth(grid, evaluate, tiles=(2,) * 9 + (4,), choose=max, lost=(0,)):
    spawned = [grid.place(cell, tile) for cell in grid.empty_cells for tile in tiles]
    return fmean(
        choose([evaluate(new.move(direction)) for direction in new.legal_moves] or lost)
        for new in spawned
    )


WRONG = [
    ("greedy_player", "not a direction", lambda grid: max(map(grid.points, DIRECTIONS))),
    ("greedy_player", "not a direction", needs_points),
    ("greedy_player", "illegal move", lambda grid: max(DIRECTIONS, key=grid.points)),
    ("greedy_player", "not the most points", lambda grid: max(grid.legal_moves)),
    ("error_bar", "one standard error", lambda scores: by_hand(scores) / 2),
    ("error_bar", "no square root", lambda scores: 2 * stdev(scores) / len(scores)),
    ("error_bar", "spread of single games", lambda scores: 2 * stdev(scores)),
    ("error_bar", "deviation too small", lambda scores: 2 * pstdev(scores) / len(scores) ** 0.5),
    ("expected_worth", "2 and 4 equally likely", lambda *case: worth(*case, tiles=(2, 4))),
    ("expected_worth", "forgot the 4", lambda *case: worth(*case, tiles=(2,))),
    ("expected_worth", "averaged the moves", lambda *case: worth(*case, choose=fmean)),
    ("expected_worth", "ValueError", lambda *case: worth(*case, lost=())),
    (
        "expected_worth",
        "total, not average",
        lambda grid, evaluate: expectimax(grid, 1, evaluate) * len(grid.empty_cells),
    ),
    ("strong_player", "illegal move", lambda grid: "left"),
    ("strong_player", "not strong enough", greedy),
    ("strong_player", "not strong enough", careful),
]

RIGHT = [
    ("greedy_player", greedy),
    ("error_bar", by_hand),
    ("expected_worth", worth),
]
