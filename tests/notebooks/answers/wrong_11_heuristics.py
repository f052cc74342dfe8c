"""Wrong answers to lesson 11, each with its diagnosis, and some unusual right ones."""

import heapq
from importlib import import_module
from itertools import combinations, count

from remembered import breadth_first, next_positions

from puzzlelib.solvers import (
    a_star,
    manhattan_distance,
    misplaced_tiles,
)


def flat(rows):
    return [tile for row in rows for tile in row]


def differences(rows):
    tiles = flat(rows)
    return sum(a != b for a, b in zip(tiles, [*range(1, len(tiles)), 0], strict=True))


def walk(rows, *, blank=False, size=abs, width=None):
    width, cells = width or len(rows[0]), len(flat(rows))
    total = 0
    for row, line in enumerate(rows):
        for col, tile in enumerate(line):
            if tile or blank:
                home_row, home_col = divmod((tile - 1) % cells, width)
                total += size(row - home_row) + size(col - home_col)
    return total


def best_first(start, goal, estimate, *, past=1, tie=1):
    """Marks a position as done only when it leaves the heap."""
    turn = count(0, tie)
    heap, done = [(0, next(turn), start, [])], set()
    while True:
        _, _, rows, route = heapq.heappop(heap)
        if rows == goal:
            return route
        if rows not in done:
            done.add(rows)
            for tile, after in next_positions(rows):
                total = past * (len(route) + 1) + estimate(after)
                heapq.heappush(heap, (total, next(turn), after, [*route, tile]))


def conflicts(rows):
    """The pairs out of order, in each row and each column."""
    lines = [[t for t in rows[i] if t and (t - 1) // 3 == i] for i in range(3)]
    lines += [[row[i] for row in rows if row[i] and (row[i] - 1) % 3 == i] for i in range(3)]
    return [sum(a > b for a, b in combinations(line, 2)) for line in lines]


def multiplies(start, goal, estimate):
    routes, heap = {start: []}, [(0, start)]
    while (rows := heapq.heappop(heap)[1]) != goal:
        for tile, after in next_positions(rows):
            if after not in routes or len(routes[rows]) + 1 < len(routes[after]):
                routes[after] = [*routes[rows], tile]
                heapq.heappush(heap, (len(routes[after]) * estimate(after), after))
    return routes[goal]


def asks_once(start, goal, estimate):
    estimate(start)
    return breadth_first(start, goal)


def table():
    return import_module("course_checks.heuristics").true_distances()[0]


WRONG = [
    ("misplaced_tiles", "counted the blank", differences),
    (
        "misplaced_tiles",
        "wrong answer",
        lambda rows: sum(tile != place for place, tile in enumerate(flat(rows), 1)),
    ),
    (
        "misplaced_tiles",
        "off by one",
        lambda rows: sum(tile not in (0, place) for place, tile in enumerate(flat(rows))),
    ),
    ("manhattan_distance", "counted the blank", lambda rows: walk(rows, blank=True)),
    ("manhattan_distance", "wrong answer", lambda rows: walk(rows, size=int)),
    ("manhattan_distance", "wrong answer", lambda rows: walk(rows, width=len(rows))),
    ("a_star", "not shortest", lambda *case: best_first(*case, past=0)),
    ("a_star", "ignored the estimate", lambda start, goal, estimate: breadth_first(start, goal)),
    ("a_star", "searched too much", lambda *case: best_first(*case, past=100)),
    ("a_star", "backwards", lambda *case: a_star(*case)[::-1]),
    ("sharper_estimate", "no sharper", manhattan_distance),
    ("sharper_estimate", "the true distance", lambda rows: table()[rows]),
    ("sharper_estimate", "looked it up", lambda rows: table()[rows] - 1),
    ("sharper_estimate", "only for solvable positions", lambda rows: table().get(rows, 0) - 1),
    (
        "sharper_estimate",
        "guessed too high",
        lambda rows: manhattan_distance(rows) + misplaced_tiles(rows),
    ),
    (
        "sharper_estimate",
        "guessed too high",
        lambda rows: manhattan_distance(rows) + 2 * sum(conflicts(rows)),
    ),
    ("a_star", "not shortest", multiplies),
    ("a_star", "ignored the estimate", asks_once),
    (
        "misplaced_tiles",
        "counted those at home",
        lambda rows: len(flat(rows)) - 1 - misplaced_tiles(rows),
    ),
    ("manhattan_distance", "not 0 at the goal", lambda rows: walk(rows) + 1),
]

RIGHT = [
    ("misplaced_tiles", lambda rows: differences(rows) - (rows[-1][-1] != 0)),
    ("manhattan_distance", walk),
    ("a_star", a_star),
    ("a_star", best_first),
    ("a_star", lambda *case: best_first(*case, tie=-1)),
    ("sharper_estimate", lambda rows: manhattan_distance(rows) + 2 * any(conflicts(rows)[:3])),
]
