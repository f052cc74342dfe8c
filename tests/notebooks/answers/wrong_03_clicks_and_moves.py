"""Answers that learners give in lesson 03."""

from itertools import product

from puzzlelib import Board
from puzzlelib.picture import cell_at
from puzzlelib.sliding import find_tile, neighbours


def is_inside(x, y, size):
    return 0 <= x < size[0] and 0 <= y < size[1]


def divides_by_the_tile(x, y, size, shape):
    if is_inside(x, y, size):
        return y // (size[1] // shape[0]), x // (size[0] // shape[1])


def clamps_to_the_last_cell(x, y, size, shape):
    if cell := divides_by_the_tile(x, y, size, shape):
        return min(cell[0], shape[0] - 1), min(cell[1], shape[1] - 1)


def gives_x_first(x, y, size, shape):
    if is_inside(x, y, size):
        return x * shape[1] // size[0], y * shape[0] // size[1]


def includes_the_far_edge(x, y, size, shape):
    if 0 <= x <= size[0] and 0 <= y <= size[1]:
        return y * shape[0] // size[1], x * shape[1] // size[0]


def leaves_out_zero(x, y, size, shape):
    if 0 < x < size[0] and 0 < y < size[1]:
        return y * shape[0] // size[1], x * shape[1] // size[0]


def cells_where(test):
    return lambda cell, shape: [
        (row, col)
        for row, col in product(range(shape[0]), range(shape[1]))
        if test(abs(row - cell[0]), abs(col - cell[1]))
    ]


def ignores_the_edges(cell, shape):
    row, col = cell
    return [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]


def swapping_if(test):
    def click(rows, cell):
        blank = find_tile(rows, 0)
        if not test(cell[0] - blank[0], cell[1] - blank[1], len(rows[0])):
            return None
        moved = [list(row) for row in rows]
        moved[blank[0]][blank[1]], moved[cell[0]][cell[1]] = rows[cell[0]][cell[1]], 0
        return moved

    return click


slides = swapping_if(lambda down, across, _: abs(down) + abs(across) == 1)
wraps_round = swapping_if(lambda down, across, width: abs(down * width + across) in (1, width))


def forgets_the_zero(rows, cell):
    if slides(rows, cell):
        return [[tile or rows[cell[0]][cell[1]] for tile in row] for row in rows]


def pushes(rows, cell):
    board = Board(rows)
    if (cell[0] == board.blank[0]) != (cell[1] == board.blank[1]):
        return board.push(board[cell])


def pushes_round_corners(rows, cell):
    corner = (find_tile(rows, 0)[0], cell[1])
    return pushes(rows, cell) or pushes(pushes(rows, corner).rows, cell)


WRONG = [
    ("clicked_cell", "past the last cell", divides_by_the_tile),
    ("clicked_cell", "x and y swapped", gives_x_first),
    ("clicked_cell", "off the board", includes_the_far_edge),
    ("clicked_cell", "refused a good click", leaves_out_zero),
    ("neighbours", "off the board", ignores_the_edges),
    ("neighbours", "no shared edge", cells_where(lambda down, across: max(down, across) == 1)),
    ("neighbours", "its own neighbour", cells_where(lambda down, across: down + across <= 1)),
    ("neighbours", "missed a neighbour", lambda *given: [c for c in neighbours(*given) if all(c)]),
    ("after_click", "moved from afar", wraps_round),
    ("after_click", "refused a good move", swapping_if(lambda down, across, _: down + across == 1)),
    ("after_click", "rows instead of None", lambda rows, cell: slides(rows, cell) or rows),
    ("after_click", "lost a tile", forgets_the_zero),
    ("after_push", "refused a good push", slides),
    ("after_push", "jumped over tiles", swapping_if(lambda down, across, _: down * across == 0)),
    ("after_push", "not in line", pushes_round_corners),
    (
        "clicked_cell",
        "not whole numbers",
        lambda x, y, size, shape: (
            (y // (size[1] / shape[0]), x // (size[0] / shape[1]))
            if is_inside(x, y, size)
            else None
        ),
    ),
]

RIGHT = [
    ("clicked_cell", lambda x, y, size, shape: cell_at(x=x, y=y, size=size, shape=shape)),
    ("clicked_cell", clamps_to_the_last_cell),
    ("neighbours", cells_where(lambda down, across: down + across == 1)),
    ("neighbours", lambda cell, shape: set(neighbours(cell, shape))),
    ("after_click", slides),
    ("after_push", pushes),
]
