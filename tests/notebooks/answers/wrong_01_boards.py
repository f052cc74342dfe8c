"""Answers that learners give in lesson 01."""

from copy import deepcopy

import numpy as np


def returns_inside_the_loop(rows):
    for row in rows:
        return row.count(0)


def resets_the_counter(rows):
    for row in rows:
        count = 0
        for tile in row:
            count += tile == 0
    return count


def assumes_a_square(rows):
    return sum(rows[r][c] == 0 for r in range(len(rows)) for c in range(len(rows)))


def appends_one_row(height, width):
    row = [0] * width
    return [row for _ in range(height)]


def swapping(copy=deepcopy, order=1):
    def swap(rows, first, second):
        (a, b), (c, d) = first[::order], second[::order]
        rows = copy(rows)
        rows[a][b], rows[c][d] = rows[c][d], rows[a][b]
        return rows

    return swap


def overwrites(rows, first, second):
    (a, b), (c, d), rows = first, second, deepcopy(rows)
    rows[a][b] = rows[c][d]
    rows[c][d] = rows[a][b]
    return rows


def indexes_with_cells(rows, first, second):
    rows = deepcopy(rows)
    rows[first], rows[second] = rows[second], rows[first]
    return rows


def relabels(rows, first, second):
    one, other = rows[first[0]][first[1]], rows[second[0]][second[1]]
    return [tuple({one: other, other: one}.get(tile, tile) for tile in row) for row in rows]


WRONG = [
    ("empty_rows", "not lists", lambda height, width: [(0,) * width] * height),
    ("count_empty_cells", "wrong answer", returns_inside_the_loop),
    ("count_empty_cells", "wrong answer", resets_the_counter),
    ("count_empty_cells", "wrong answer", lambda rows: rows.count(0)),
    ("count_empty_cells", "counted the tiles", np.count_nonzero),
    ("count_empty_cells", "wrong answer", assumes_a_square),
    ("cell_of_index", "column first", lambda index, width: (index % width, index // width)),
    ("cell_of_index", "wrong answer", lambda index, width: (index / width, index % width)),
    ("cell_of_index", "counted from one", lambda i, width: (i // width + 1, i % width + 1)),
    ("cell_of_index", "wrong answer", lambda index, width: (index // 3, index % 3)),
    ("empty_rows", "shared rows", lambda height, width: [[0] * width] * height),
    ("empty_rows", "shared rows", appends_one_row),
    ("empty_rows", "height and width swapped", lambda h, w: [[0] * h for _ in range(w)]),
    ("empty_rows", "one flat list", lambda height, width: [0] * width * height),
    ("swap_cells", "changed the argument", swapping(copy=list)),
    ("swap_cells", "column first", swapping(order=-1)),
    ("swap_cells", "lost a tile", overwrites),
    ("swap_cells", "TypeError", indexes_with_cells),
]

RIGHT = [
    ("count_empty_cells", lambda rows: sum(row.count(0) for row in rows)),
    ("cell_of_index", lambda index, width: [int(index / width), index % width]),
    ("empty_rows", lambda height, width: [[0 for _ in range(width)] for _ in range(height)]),
    ("empty_rows", lambda height, width: np.zeros((height, width), int)),
    ("swap_cells", swapping()),
    ("swap_cells", relabels),
]
