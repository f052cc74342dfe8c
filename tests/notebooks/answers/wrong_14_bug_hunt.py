"""Answers that learners give in lesson 14."""

from itertools import product

from puzzlelib import Grid

ROWS = [[1, 2, 3], [4, 5, 0], [6, 7, 8]]
LINES = [[2, 2, 4, 8], [8, 8, 8, 8], [2, 0, 2, 2]]


def by_total(before, direction, after):
    gain = sum(map(sum, after)) - sum(map(sum, before))
    return gain in ((2, 4) if direction in Grid(before).legal_moves else (0,))


def by_cells(before, direction, after, tiles=(2, 4)):
    grid = Grid(before)
    if direction not in grid.legal_moves:
        return before == after
    pairs = zip(sum(grid.move(direction).rows, ()), sum(Grid(after).rows, ()), strict=True)
    return [pair for pair in pairs if pair[0] != pair[1]] in [[(0, tile)] for tile in tiles]


def auditor(sides=(2, 3, 4), calls=2, lengths=range(1, 21)):
    def audit(scramble):
        for side, steps in product(sides, lengths):
            board, *others = {scramble(side, steps, 7) for _ in range(calls)}
            if others or board.is_solved or not board.is_solvable or len(board.rows) != side:
                return False
        return True

    return audit


def by_new_tile_and_total(before, direction, after):
    grid = Grid(before)
    if direction not in grid.legal_moves:
        return before == after
    new = [after[row][col] for row, col in grid.move(direction).empty_cells if after[row][col]]
    return new in ([2], [4]) and sum(map(sum, after)) == sum(map(sum, before)) + new[0]


WRONG = [
    ("expose_move", "a legal move", lambda: (ROWS, 5)),
    ("expose_move", "rightly refused", lambda: (ROWS, 1)),
    ("expose_move", "not a board", lambda: ([[1, 2], [3, 4]], 3)),
    ("merge_tests", "missed: cannot make a tile above 32768", lambda: LINES),
    ("merge_tests", "missed: cannot make a tile above 32768", lambda: [*LINES, [65536, 0, 0, 0]]),
    ("audit_scrambler", "missed: slips up rarely", auditor(lengths=[1, 12, 20])),
    ("audit_scrambler", "missed: slips up rarely", auditor(lengths=[*range(1, 7), *range(8, 21)])),
    ("merge_tests", "missed: lets a new tile merge again", lambda: [[2, 2, 0, 0]]),
    ("merge_tests", "too many lines", lambda: list(product((0, 2, 4), repeat=4))),
    ("is_fair_turn", "missed a bad spawn", by_total),
    ("is_fair_turn", "false alarm", lambda *turn: by_cells(*turn, tiles=[2])),
    ("audit_scrambler", "missed: can end on the goal", auditor(sides=[4])),
    ("audit_scrambler", "missed: deals 5×5 for a side of 4", auditor(sides=[2, 3])),
    (
        "audit_scrambler",
        "missed: deals unsolvable boards for 20 steps",
        auditor(lengths=range(1, 20)),
    ),
    ("audit_scrambler", "missed: ignores the seed", auditor(calls=1)),
    ("is_fair_turn", "missed a bad spawn", by_new_tile_and_total),
    ("is_fair_turn", "missed a bad spawn", lambda *turn: turn[0] == turn[2] or by_cells(*turn)),
    (
        "is_fair_turn",
        "allowed a free tile",
        lambda *turn: by_cells(*turn) or turn[1] not in Grid(turn[0]).legal_moves,
    ),
]

RIGHT = [
    ("expose_move", lambda: (ROWS, 6)),
    ("merge_tests", lambda: [*LINES, [32768, 32768, 0, 0]]),
    ("is_fair_turn", by_cells),
    ("audit_scrambler", auditor()),
]
