"""Answers that learners give in lesson 07."""

from puzzlelib.game2048 import traversal


def counts_back_from_zero(rows, col):
    return [rows[-i][col] for i in range(len(rows))]


def adds_tuples(start, along, length):
    cells = [start]
    for _ in range(length - 1):
        cells.append(cells[-1] + along)
    return cells


def steps_first(start, along, length):
    return [(start[0] + j * along[0], start[1] + j * along[1]) for j in range(1, length + 1)]


def counts_steps(start, along, length):
    return [(start[0] + j * along[0], start[1] + j * along[1]) for j in range(length + 1)]


def always_height_lines(direction, shape):
    return traversal(direction, shape if direction in ("left", "right") else shape[::-1])


def in_x_and_y(direction, shape):
    return [[(col, row) for row, col in line] for line in traversal(direction, shape)]


def turns_squares_only(rows):
    side = len(rows[0])
    return [[rows[j][side - 1 - i] for j in range(side)] for i in range(side)]


WRONG = [
    ("read_upwards", "read downwards", lambda rows, col: [row[col] for row in rows]),
    ("read_upwards", "began at minus zero", counts_back_from_zero),
    ("read_upwards", "stopped before row 0", lambda rows, col: [r[col] for r in rows[:0:-1]]),
    ("read_upwards", "swapped row and col", lambda rows, col: rows[col][::-1]),
    ("read_upwards", "IndexError", lambda rows, col: [rows[r][col] for r in (3, 2, 1, 0)]),
    ("line_cells", "wrong answer", adds_tuples),
    ("line_cells", "skipped the start", steps_first),
    ("line_cells", "one cell too many", counts_steps),
    ("traversal", "fixed size", lambda direction, shape: traversal(direction)),
    ("traversal", "swapped height and width", always_height_lines),
    ("traversal", "swapped row and col", in_x_and_y),
    ("traversal", "started at the wrong wall", lambda *a: [cells[::-1] for cells in traversal(*a)]),
    ("traversal", "one flat list", lambda *a: [cell for cells in traversal(*a) for cell in cells]),
    ("turn_anticlockwise", "turned clockwise", lambda rows: list(zip(*rows[::-1], strict=True))),
    ("turn_anticlockwise", "mirrored", lambda rows: list(zip(*rows, strict=True))),
    ("turn_anticlockwise", "IndexError", turns_squares_only),
    (
        "line_cells",
        "swapped row and col",
        lambda start, along, length: [
            cell[::-1] for cell in counts_steps(start, along, length - 1)
        ],
    ),
]

RIGHT = [
    ("read_upwards", lambda rows, col: reversed([row[col] for row in rows])),
    ("traversal", traversal),
    ("turn_anticlockwise", lambda rows: list(zip(*rows, strict=True))[::-1]),
]
