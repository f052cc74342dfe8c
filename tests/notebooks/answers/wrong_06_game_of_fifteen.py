"""Answers that learners give in lesson 06."""

from puzzlelib import Board
from puzzlelib.sliding import find_tile


def square(tiles):
    d = round(len(tiles) ** 0.5)
    return [list(tiles[start : start + d]) for start in range(0, len(tiles), d)]


def joined(rows):
    return [tile for row in rows for tile in row]


def shares_rows(d):
    rows = [[0] * d] * d
    for place in range(d * d):
        rows[place // d][place % d] = d * d - 1 - place
    return rows


def drawn(cell, between=" ", end="\n"):
    return lambda rows: "".join(between.join(map(cell, row)) + end for row in rows)


def two_wide(tile):
    return f"{tile or '_':>2}"


def mover(touches, refusal=lambda rows: None):
    """A move that is allowed when `touches(rows down, columns across, d)`."""

    def move(rows, tile):
        if tile == 0 or tile not in joined(rows):
            return refusal(rows)
        (row, col), (blank_row, blank_col) = find_tile(rows, tile), find_tile(rows, 0)
        if not touches(row - blank_row, col - blank_col, len(rows)):
            return refusal(rows)
        return square([{tile: 0, 0: tile}.get(other, other) for other in joined(rows)])

    return move


def beside(down, across, d):
    return abs(down) + abs(across) == 1


def with_negative_indices(down, across, d):
    return beside(down, across, d) or sorted([down, across]) == [0, d - 1]


def trusts_the_number(rows, tile):
    find_tile(rows, tile)
    return mover(beside)(rows, tile)


def moves_in_place(rows, tile):
    moved = mover(beside)(rows, tile)
    rows[:] = moved or rows
    return moved


def leaves_the_tile_behind(rows, tile):
    return mover(beside)(rows, tile) and square([other or tile for other in joined(rows)])


WRONG = [
    ("init", "did not swap 1 and 2", lambda d: square(range(d * d - 1, -1, -1))),
    ("init", "swapped on an odd board", lambda d: square([*range(d * d - 1, 2, -1), 1, 2, 0])),
    ("init", "one flat list", lambda d: list(range(d * d - 1, -1, -1))),
    ("init", "started too high", lambda d: square(range(d * d, 0, -1))),
    ("init", "rising order", Board.solved),
    ("init", "wrong answer", shares_rows),
    ("draw", "printed instead of returning", lambda rows: print(Board(rows))),
    ("draw", "wrong kind of answer", lambda rows: drawn(two_wide)(rows).splitlines()),
    ("draw", "TypeError", drawn(lambda tile: tile or "_")),
    ("draw", "one line", drawn(two_wide, end=" ")),
    ("draw", "one row", lambda rows: drawn(two_wide)(rows[:1])),
    ("draw", "drew the 0", drawn(lambda tile: f"{tile:2}")),
    ("draw", "no gaps", drawn(two_wide, between="")),
    ("draw", "not lined up", drawn(lambda tile: str(tile or "_"))),
    ("draw", "not lined up", lambda rows: drawn(two_wide)(rows).strip()),
    ("draw", "wrong tiles", lambda rows: drawn(two_wide)(rows).replace("0", "_")),
    ("move", "refused without None", mover(beside, refusal=lambda rows: rows)),
    ("move", "refused without None", mover(beside, refusal=lambda rows: False)),
    ("move", "refused a legal move", mover(lambda down, across, d: (down, abs(across)) == (0, 1))),
    ("move", "refused a legal move", lambda rows, t: mover(beside)(rows, t) if t in rows else None),
    ("move", "refused a legal move", lambda rows, t: mover(beside)(rows, t) if 0 < t < 9 else None),
    ("move", "moved from afar", mover(lambda down, across, d: True)),
    ("move", "moved diagonally", mover(lambda down, across, d: max(abs(down), abs(across)) == 1)),
    ("move", "moved from afar", mover(lambda down, over, d: abs(down * d + over) in (1, d))),
    ("move", "moved from afar", mover(with_negative_indices)),
    ("move", "ValueError", trusts_the_number),
    ("move", "changed the argument", moves_in_place),
    ("move", "half a swap", leaves_the_tile_behind),
    ("won", "the blank broke the order", lambda rows: joined(rows) == sorted(joined(rows))),
    (
        "won",
        "ignored the blank",
        lambda rows: [tile for tile in joined(rows) if tile] == sorted(joined(rows))[1:],
    ),
    ("won", "wrong answer", lambda rows: joined(rows)[:-1] == range(1, len(rows) ** 2)),
    ("won", "wrong answer", lambda rows: rows == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]),
    ("won", "wrong answer", lambda rows: rows[0][0] == 1),
]

RIGHT = [
    ("init", Board.descending),
    ("draw", lambda rows: str(Board(rows))),
    ("draw", drawn(two_wide, end=" \n")),
    ("draw", drawn(lambda tile: f"{tile or '__':>4}", between="", end="\r\n\r\n")),
    ("move", mover(beside)),
    ("move", lambda rows, t: Board(rows).move(t) if t in Board(rows).legal_moves else None),
    ("won", lambda rows: Board(rows).is_solved),
]
