"""Wrong answers to lesson 12, each with its diagnosis, and some unusual right ones."""

from itertools import count

from remembered import breadth_first, next_positions
from wrong_10_shortest_solutions import ring_by_ring, table

from puzzlelib import Board
from puzzlelib.solvers import a_star, row_by_row


def returns_in_the_loop(rows, goal, limit):
    if rows == goal or limit == 0:
        return rows == goal
    for _, after in next_positions(rows):
        return returns_in_the_loop(after, goal, limit - 1)


def keeps_the_limit(rows, goal, limit):
    if rows == goal or limit == 0:
        return rows == goal
    return any(keeps_the_limit(after, goal, limit) for _, after in next_positions(rows))


def looks_only_at_the_end(rows, goal, limit):
    if limit == 0:
        return rows == goal
    return any(looks_only_at_the_end(after, goal, limit - 1) for _, after in next_positions(rows))


def deepen(start, goal, estimate, step=1):
    """Counts the moves made, and lets a tile move straight back."""

    def search(rows, route, bound):
        if len(route) + estimate(rows) > bound:
            return None
        if rows == goal:
            return route
        found = (search(after, [*route, tile], bound) for tile, after in next_positions(rows))
        return next((tiles for tiles in found if tiles is not None), None)

    bound = estimate(start)
    while (tiles := search(start, [], bound)) is None:
        bound += step
    return tiles


def blurred(goal, kept, mark="?"):
    return tuple(tuple(tile if tile in kept else mark for tile in row) for row in goal)


def never_prunes(start, goal, estimate):
    def search(rows, left, last):
        estimate(rows)
        if rows == goal or left == 0:
            return [] if rows == goal else None
        for tile, after in next_positions(rows):
            if tile != last and (rest := search(after, left - 1, tile)) is not None:
                return [tile, *rest]

    return next(tiles for limit in count() if (tiles := search(start, limit, 0)) is not None)


def searches_whole_positions(rows, tile):
    return breadth_first(rows, Board.solved(len(rows), len(rows[0])).rows)


WRONG = [
    ("solvable_within", "wrong answer", returns_in_the_loop),
    ("solvable_within", "no base case", keeps_the_limit),
    ("solvable_within", "used every move", looks_only_at_the_end),
    ("solvable_within", "one move short", lambda a, b, limit: len(breadth_first(a, b)) < limit),
    (
        "solvable_within",
        "one move too many",
        lambda rows, goal, limit: len(breadth_first(rows, goal)) <= limit + 1,
    ),
    ("ida_star", "backwards", lambda *case: deepen(*case)[::-1]),
    ("ida_star", "not shortest", lambda *case: deepen(*case, step=6)),
    ("ida_star", "ignored the estimate", lambda start, goal, estimate: breadth_first(start, goal)),
    ("pattern_table", "did not blur", lambda goal, pattern: table(goal)),
    ("pattern_table", "ValueError", lambda goal, pattern: table(blurred(goal, pattern))),
    ("pattern_table", "wrong keys", lambda goal, pattern: table(blurred(goal, [0, *pattern], 9))),
    ("fetch_tile", "not home", lambda rows, tile: row_by_row(rows)[:1]),
    ("fetch_tile", "illegal move", lambda rows, tile: [tile, 0]),
    ("ida_star", "searched too much", never_prunes),
    ("ida_star", "not depth first", a_star),
    ("ida_star", "never finished", lambda *case: deepen(*case, step=0)),
    ("fetch_tile", "searched whole positions", searches_whole_positions),
]

RIGHT = [
    ("solvable_within", lambda rows, goal, limit: len(breadth_first(rows, goal)) <= limit),
    ("ida_star", deepen),
    ("ida_star", lambda *case: deepen(*case, step=2)),
    ("pattern_table", lambda goal, pattern: ring_by_ring(blurred(goal, [0, *pattern]))),
    ("fetch_tile", lambda rows, tile: row_by_row(rows)),
]
