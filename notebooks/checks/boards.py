"""Exercises on holding a board as a list of rows."""

import random
from collections.abc import Iterator
from itertools import product

from puzzlecheck.declaring import Attempt, Case, Mistake, Wrong, declare
from puzzlelib.game2048 import Grid

from .common import Cell, Rows, in_rows, pick, random_rows, shuffled
from .drawing import as_board, as_grid
from .judges import judge_equal, lost_a_tile

SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (6, 4)]


def grids(dice: random.Random) -> Iterator[Case]:
    yield ([[2, 0], [0, 0]],)
    yield from (([[a, b], [c, d]],) for a, b, c, d in product((0, 2), repeat=4))
    for shape in SHAPES[1:]:
        yield from ((random_rows([0, 0, 2, 4, 16], shape, dice),) for _ in range(8))


@declare(
    task="Return how many cells of the grid are empty. An empty cell holds 0. Leave `rows` "
    "unchanged.",
    cases=grids,
    hints=[
        "The two loops put each number of the grid in `tile`, in turn. What is `tile` when the "
        "cell is empty?",
        "`==` asks whether two things are equal, and `count += 1` adds 1 to the count.",
        "Add 1 whenever `tile == 0`. The `return` goes after both loops, not inside them.",
    ],
    mistakes=[
        Mistake(
            "counted the tiles",
            "That is how many cells hold a tile. The empty ones are those that equal 0.",
            like=lambda rows: sum(tile != 0 for row in rows for tile in row),
        ),
    ],
    draw_input=as_grid,
    shortcuts=[vars(Grid)["empty_cells"].fget],
)
def my_count_empty_cells(rows: Rows) -> int:
    """How many cells hold 0."""
    count = 0
    for row in rows:
        for tile in row:
            if tile == 0:
                count += 1
    return count


def indexes(dice: random.Random) -> Iterator[Case]:
    yield 5, 3
    yield from ((index, width) for width in range(2, 6) for index in range(6 * width))
    yield from ((pick(range(1000), dice), pick(range(6, 33), dice)) for _ in range(20))


@declare(
    task="Return the `(row, col)` of this index in a flat list, for a board of this width.",
    cases=indexes,
    hints=[
        "How many whole rows fit before the index? How many cells are then left over?",
        "`index // width` answers the first question, and `index % width` the second.",
    ],
    mistakes=[
        Mistake(
            "column first",
            "Those are the right two numbers in the wrong order. The row goes first.",
            when=lambda got: got.actual[::-1] == got.expected,
        ),
        Mistake(
            "counted from one",
            "Your row and column are always 1 too large. Both count from 0, so index 0 is "
            "the cell `(0, 0)`.",
            like=lambda index, width: (index // width + 1, index % width + 1),
        ),
    ],
)
def my_cell_of_index(index: int, width: int) -> Cell:
    """The (row, col) of an index in the flat list."""
    row = index // width
    col = index % width
    return row, col


def judge_empty_rows(got: Attempt) -> None:
    judge_equal(got)
    if any(isinstance(row, tuple) for row in got.returned):
        raise Wrong("not lists", "A row has to be a list. No tile can be put in a tuple.")
    if len({id(row) for row in got.returned if isinstance(row, list)}) not in (0, len(got.actual)):
        got.returned[0][0] = got.returned[-1][-1] = 2
        panels = {"Yours, after putting just two tiles in": as_grid(got.returned)}
        got.returned[0][0] = got.returned[-1][-1] = 0
        raise Wrong(
            "shared rows",
            "It looks right, but the same list is used for more than one row, so a tile put in one "
            "shows up in another.",
            panels,
        )


@declare(
    task="Return `height` rows of `width` zeros, in which every row is a list of its own.",
    cases=lambda dice: [*SHAPES, (pick(range(7, 20), dice), pick(range(7, 20), dice))],
    judge=judge_empty_rows,
    hints=[
        "`[0] * width` makes a new list each time that it runs. How often should it run?",
        "Start with `rows = []`. In a loop that goes round `height` times, append `[0] * width`.",
    ],
    mistakes=[
        Mistake(
            "height and width swapped",
            "Your grid lies on its side. `height` is the number of rows, and `width` is the "
            "length of each.",
            when=lambda got: got.actual == tuple(zip(*got.expected, strict=True)) != got.expected,
        ),
        Mistake(
            "one flat list",
            "That is one flat list of zeros. The answer is a list of rows, each a list itself.",
            when=lambda got: set(got.actual) == {0},
        ),
    ],
    draw_output=as_grid,
)
def my_empty_rows(height: int, width: int) -> Rows:
    """Rows full of zeros, each a list of its own."""
    rows = []
    for _ in range(height):
        rows.append([0] * width)
    return rows


def swaps(dice: random.Random) -> Iterator[Case]:
    for height, width in SHAPES:
        cells = list(product(range(height), range(width)))
        for _ in range(8):
            rows = in_rows(shuffled(range(height * width), dice), width)
            yield rows, *shuffled(cells, dice)[:2]
        yield rows, cells[1], cells[1]


def swapped_column_first(rows: Rows, first: Cell, second: Cell) -> Rows:
    return my_swap_cells(rows, first[::-1], second[::-1])


@declare(
    task="Return new rows in which the contents of two cells have changed places. "
    "The two may be the same cell. Leave `rows` unchanged.",
    cases=swaps,
    hints=[
        "First make a copy with new rows: `list(rows)` alone would share them.",
        "`[list(row) for row in rows]` is a true copy.",
        "Read from the old rows and write into the copy: `swapped[row1][col1] = rows[row2][col2]`, "
        "and then the other way round.",
    ],
    mistakes=[
        Mistake(
            "lost a tile",
            "A number has gone from the board.",
            when=lost_a_tile,
            guess="Did you write over it before you had read it?",
        ),
        Mistake(
            "column first",
            "Your answers are right for cells that are `(col, row)`. A cell is `(row, "
            "col)`, and its number is `rows[row][col]`.",
            like=swapped_column_first,
        ),
    ],
    draw_input=as_board,
    draw_output=as_board,
)
def my_swap_cells(rows: Rows, first: Cell, second: Cell) -> Rows:
    """New rows, in which the contents of two cells have changed places."""
    row1, col1 = first
    row2, col2 = second
    swapped = [list(row) for row in rows]
    swapped[row1][col1] = rows[row2][col2]
    swapped[row2][col2] = rows[row1][col1]
    return swapped
