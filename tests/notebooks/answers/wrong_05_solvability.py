"""Answers that learners give in lesson 05."""

from itertools import combinations, pairwise, product

from puzzlelib import Board
from puzzlelib.sliding import count_inversions, find_tile, is_solvable


def flat(rows):
    return [tile for row in rows for tile in row]


def tiles(rows):
    return [tile for tile in flat(rows) if tile]


def falls(pairs):
    return sum(first > second for first, second in pairs)


def parity_rule(extra):
    """A test that adds `extra(height, width, blank_row)` to the inversions."""

    def rule(rows):
        added = extra(len(rows), len(rows[0]), find_tile(rows, 0)[0])
        return (count_inversions(rows) + added) % 2 == 0

    return rule


def by_sorting(rows):
    """Each move is one swap and one step of the blank, so the two counts have the same parity."""
    order, swaps = [tile or len(flat(rows)) for tile in flat(rows)], 0
    for place in range(len(order)):
        while (home := order[place] - 1) != place:
            order[place], order[home] = order[home], order[place]
            swaps += 1
    row, col = find_tile(rows, 0)
    return swaps % 2 == (len(rows) - 1 - row + len(rows[0]) - 1 - col) % 2


def relabelled(rows, labels):
    return [[labels.get(tile, tile) for tile in row] for row in rows]


def swapped(rows, first, second):
    return relabelled(rows, {first: second, second: first})


def if_broken(repair):
    return lambda rows: rows if is_solvable(rows) else repair(rows)


def by_renaming(start, target):
    goal = flat(Board.solved(len(start), len(start[0])).rows)
    while find_tile(target, 0) != (len(start) - 1, len(start[0]) - 1):
        target = Board(target).move(Board(target).legal_moves[-1]).rows
    return is_solvable(relabelled(start, dict(zip(flat(target), goal, strict=True))))


def searches(start, target):
    seen, queue = {Board(start)}, [Board(start)]
    for board in queue:
        new = {board.move(tile) for tile in board.legal_moves} - seen
        seen |= new
        queue += new
    return Board(target) in seen


WRONG = [
    ("count_inversions", "wrong answer", lambda rows: 0),
    ("count_inversions", "counted the blank", lambda rows: falls(combinations(flat(rows), 2))),
    ("count_inversions", "neighbours only", lambda rows: falls(pairwise(tiles(rows)))),
    ("count_inversions", "counted every pair", lambda rows: falls(product(tiles(rows), repeat=2))),
    (
        "count_inversions",
        "each row alone",
        lambda rows: sum(falls(combinations(tiles([row]), 2)) for row in rows),
    ),
    (
        "count_inversions",
        "counted the pairs in order",
        lambda rows: falls(combinations(tiles(rows)[::-1], 2)),
    ),
    ("is_solvable", "forgot the blank's row", parity_rule(lambda h, w, row: 0)),
    ("is_solvable", "always added the blank's row", parity_rule(lambda h, w, row: h - 1 - row)),
    ("is_solvable", "used the height", parity_rule(lambda h, w, row: 0 if h % 2 else h - 1 - row)),
    ("is_solvable", "counted rows from the top", parity_rule(lambda h, w, r: 0 if w % 2 else r)),
    ("is_solvable", "off by one row", parity_rule(lambda h, w, row: 0 if w % 2 else h - row)),
    ("is_solvable", "the wrong way round", lambda rows: not by_sorting(rows)),
    ("repair_shuffle", "was not broken", lambda rows: swapped(rows, 1, 2)),
    ("repair_shuffle", "moved the blank", if_broken(lambda rows: swapped(rows, *rows[0][:2]))),
    ("repair_shuffle", "lost a tile", if_broken(lambda rows: relabelled(rows, {1: 2}))),
    ("repair_shuffle", "still unsolvable", lambda rows: rows),
    ("repair_shuffle", "wrong shape", lambda rows: [flat(rows)]),
    ("can_reach", "both must be solvable", lambda a, b: by_sorting(a) and by_sorting(b)),
    (
        "can_reach",
        "forgot the blank's row",
        lambda a, b: (count_inversions(a) - count_inversions(b)) % 2 == 0,
    ),
    ("can_reach", "searched", searches),
]

RIGHT = [
    ("count_inversions", lambda rows: falls(combinations(tiles(rows), 2))),
    ("is_solvable", by_sorting),
    ("repair_shuffle", if_broken(lambda rows: swapped(rows, *tiles(rows)[-2:]))),
    ("can_reach", by_renaming),
]
