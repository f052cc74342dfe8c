"""Exercises on visiting the cells of a grid in any direction."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from puzzlecheck.declaring import Case, Function, Mistake, declare
from puzzlelib import Tiles
from puzzlelib.game2048 import DIRECTIONS, traversal

from .common import Cell, Rows, Shape, in_rows, pick, shuffled
from .drawing import as_grid, as_line, as_visits
from .live import play_2048, swiped


def shapes(dice: random.Random) -> list[Shape]:
    small = sorted(product(range(2, 6), repeat=2), key=lambda shape: shape[0] * shape[1])
    large = [(pick(range(6, 13), dice), pick(range(2, 13), dice)) for _ in range(6)]
    return [*((height, width) for height, width in small), *large]


def grids(dice: random.Random) -> Iterator[Rows]:
    """Grids of many shapes. On the small ones no two tiles are alike."""
    for height, width in shapes(dice):
        tiles = shuffled([2 ** (1 + place % 12) for place in range(height * width)], dice)
        if height * width > 12:
            tiles[pick(range(len(tiles)), dice)] = 0
        yield in_rows(tiles, width)


@declare(
    task="Return the tiles of column `col` as a list, from the bottom row to the top. Leave "
    "`rows` unchanged.",
    cases=lambda dice: [(rows, col) for rows in grids(dice) for col in range(len(rows[0]))],
    hints=[
        "Rows count from 0, so the bottom row is number `len(rows) - 1`.",
        "A column has one tile from each row: `rows[row][col]`, where only `row` changes.",
    ],
    mistakes=[
        Mistake(
            "read downwards",
            "That is the right column, read from the top. It should start at the bottom row.",
            like=lambda rows, col: [row[col] for row in rows],
        ),
        Mistake(
            "began at minus zero",
            "Your list begins with the top tile, and only then goes up from the bottom.",
            like=lambda rows, col: [rows[-i][col] for i in range(len(rows))],
            guess="Is one of your indexes `-0`? That is just 0.",
        ),
        Mistake(
            "stopped before row 0",
            "The top tile is missing.",
            when=lambda got: got.actual == got.expected[:-1],
            guess="Does your `range` reach row 0? It stops before its second number.",
        ),
        Mistake(
            "swapped row and col",
            "Those tiles come from a row, not a column.",
            when=lambda got: sorted(got.actual) == sorted(got.arguments[0][got.arguments[1]]),
            guess="Does the row go first, as in `rows[row][col]`?",
        ),
    ],
    draw_input=as_grid,
    draw_output=as_line,
)
def my_read_upwards(rows: Rows, col: int) -> list[int]:
    """The tiles of one column, from the bottom row to the top."""
    bottom = len(rows) - 1
    tiles = []
    for row in range(bottom, -1, -1):
        tiles.append(rows[row][col])
    return tiles


def walks(dice: random.Random) -> Iterator[Case]:
    """Walks that stay on a grid, in the four directions and then by any step."""
    for length in (2, 3, 1, 4):
        far = length - 1
        for offset in range(3):
            yield (offset, 0), (0, 1), length
            yield (0, offset), (1, 0), length
            yield (offset, far), (0, -1), length
            yield (far, offset), (-1, 0), length
    for _ in range(20):
        start = pick(range(16, 30), dice), pick(range(16, 30), dice)
        yield start, (pick(range(-2, 3), dice), pick([-1, 1, 2], dice)), pick(range(2, 9), dice)


def walk_drawn(cells: Any, start: Cell, along: Cell, length: int) -> Tiles:
    side = max(3, length, *(number + 1 for cell in cells for number in cell))
    if side > 6:
        raise ValueError("This walk is too far from the corner to draw.")
    return as_visits(cells, (side, side))


@declare(
    task="Return a list of `length` cells: `start`, then each one a step of `along` further.",
    cases=walks,
    hints=[
        "Unpack the start with `row, col = start`. A step adds `along[0]` to the row and "
        "`along[1]` to the column.",
        "Repeat `length` times: first append `(row, col)` to your list, then take the step.",
    ],
    mistakes=[
        Mistake(
            "skipped the start",
            "Your line begins one step on. It should begin with `start` itself.",
            when=lambda got: got.actual[0] == got.expected[1],
        ),
        Mistake(
            "one cell too many",
            "There is one cell too many. `start` counts as one of the `length` cells.",
            when=lambda got: got.actual[:-1] == got.expected,
        ),
        Mistake(
            "swapped row and col",
            "Your cells have their two numbers the wrong way round. The row goes first.",
            when=lambda got: tuple(cell[::-1] for cell in got.actual) == got.expected,
        ),
    ],
    draw_output=walk_drawn,
)
def my_line_cells(start: Cell, along: Cell, length: int) -> list[Cell]:
    """The cells of one line: start, then a step of along each time."""
    row, col = start
    cells = []
    for _ in range(length):
        cells.append((row, col))
        row += along[0]
        col += along[1]
    return cells


def play_on_lines(lines: Function) -> object:
    start = [[2, 0, 0, 2, 0], [0, 4, 0, 0, 0], [0, 4, 0, 8, 0]]
    return play_2048(start, partial(swiped, lines=lines))


@declare(
    task="Return the lines of a grid whose shape is `(height, width)`, top row first or left "
    "column first. Each is a list of `(row, col)` cells that starts at the wall that the tiles "
    "travel to.",
    cases=lambda dice: [(way, shape) for shape in shapes(dice) for way in DIRECTIONS],
    hints=[
        "Each 3 and each 4 of the 4×4 code came from the height or from the width. Which?",
        '`start["right"]` is in the last column, `width - 1`, and `start["down"]` is in the last '
        "row.",
        "For up and down there are `width` lines of `height` cells. The sum for `col` is the one "
        "for `row`, with `[1]` in place of each `[0]`.",
    ],
    mistakes=[
        Mistake(
            "fixed size",
            "Your lines do not fit this grid.",
            when=lambda got: (
                got.arguments[1] != (4, 4)
                and (
                    [len(line) for line in got.actual] == [4] * 4
                    or (got.actual[0][0] in [(0, 3), (3, 0)] and max(got.arguments[1]) < 4)
                )
            ),
            guess="Is there still a 3 or a 4 from the 4×4 code? Every size comes from `shape`.",
        ),
        Mistake(
            "one flat list",
            "Those are the right cells, all in one list. Give each line a list of its own.",
            when=lambda got: got.actual == sum(got.expected, ()),
        ),
        Mistake(
            "started at the wrong wall",
            lambda got: (
                f"Your lines run backwards. When the tiles travel {got.arguments[0]}, "
                "each line starts at the wall that they travel to."
            ),
            when=lambda got: tuple(line[::-1] for line in got.actual) == got.expected,
        ),
        Mistake(
            "swapped row and col",
            "Your cells have their two numbers the wrong way round. The row goes first.",
            when=lambda got: (
                got.expected == tuple(tuple(cell[::-1] for cell in line) for line in got.actual)
            ),
        ),
        Mistake(
            "swapped height and width",
            lambda got: (
                f"Moving {got.arguments[0]} on this grid takes {len(got.expected)} lines of "
                f"{len(got.expected[0])} cells, and yours are the other way round. "
                "Rows are as long as the width, and columns as long as the height."
            ),
            when=lambda got: (
                len(got.actual) == len(got.expected[0]) != len(got.actual[0]) == len(got.expected)
            ),
        ),
    ],
    draw_output=lambda lines, _, shape: as_visits([cell for line in lines for cell in line], shape),
    play=play_on_lines,
    shortcuts=[traversal],
)
def my_traversal(direction: str, shape: Shape) -> list[list[Cell]]:
    """The cells of each line, starting at the wall that the tiles travel to."""
    height, width = shape
    start = {"left": (0, 0), "up": (0, 0), "right": (0, width - 1), "down": (height - 1, 0)}
    along = {"left": (0, 1), "up": (1, 0), "right": (0, -1), "down": (-1, 0)}
    across = {"left": (1, 0), "up": (0, 1), "right": (1, 0), "down": (0, 1)}
    if direction in ("left", "right"):
        line_count, line_length = height, width
    else:
        line_count, line_length = width, height
    lines = []
    for i in range(line_count):
        line = []
        for j in range(line_length):
            row = start[direction][0] + i * across[direction][0] + j * along[direction][0]
            col = start[direction][1] + i * across[direction][1] + j * along[direction][1]
            line.append((row, col))
        lines.append(line)
    return lines


@declare(
    task="Return new rows: the grid after a quarter turn anticlockwise. Leave `rows` unchanged.",
    cases=lambda dice: [(rows,) for rows in grids(dice)],
    hints=[
        "Write a small grid on paper and turn the paper. Which corner is now at the top left?",
        "The new top row is the old right-hand column, read downwards. So start at `(0, width - "
        "1)`, go along by `(1, 0)`, and go across by `(0, -1)`.",
        "Use the two loops of exercise 3, for `width` lines of `height` cells. Append the tile, "
        "`rows[row][col]`, in place of the cell.",
    ],
    mistakes=[
        Mistake(
            "turned clockwise",
            "That is a quarter turn clockwise. The top right tile should end at the top left.",
            when=lambda got: got.actual == tuple(row[::-1] for row in got.expected[::-1]),
        ),
        Mistake(
            "mirrored",
            "Your rows are the right lines in the wrong order, which makes a mirror image. "
            "The top row should be the old right-hand column.",
            when=lambda got: got.actual == got.expected[::-1],
        ),
    ],
    draw_input=as_grid,
    draw_output=as_grid,
)
def my_turn_anticlockwise(rows: Rows) -> Rows:
    """New rows: the grid after a quarter turn anticlockwise."""
    height, width = len(rows), len(rows[0])
    start, along, across = (0, width - 1), (1, 0), (0, -1)
    turned = []
    for i in range(width):
        line = []
        for j in range(height):
            row = start[0] + i * across[0] + j * along[0]
            col = start[1] + i * across[1] + j * along[1]
            line.append(rows[row][col])
        turned.append(line)
    return turned
