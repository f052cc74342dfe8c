"""Exercises on turning a click into a move."""

import random
from collections.abc import Iterator
from itertools import product

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlecheck.values import plain, short
from puzzlelib import Tiles
from puzzlelib.picture import cell_at
from puzzlelib.sliding import Board, find_tile, neighbours

from .common import Cell, Rows, Shape, as_lists, exchanged, pick, random_board
from .drawing import as_board, as_visits
from .judges import lost_a_tile
from .live import play_sliding

SHAPES = [(3, 3), (2, 2), (2, 3), (3, 2), (4, 4), (3, 5), (5, 4)]


def clicks(dice: random.Random) -> Iterator[Case]:
    """The middles of cells, then their edges, then clicks off the board."""
    layouts = [((300, 300), (3, 3)), ((400, 100), (2, 4)), ((500, 500), (3, 3))]
    layouts.append(((pick(range(200, 600), dice), pick(range(200, 600), dice)), (5, 9)))
    for (width, height), (rows, cols) in layouts:
        for row, col in product(range(rows), range(cols)):
            x, y = (2 * col + 1) * width // (2 * cols), (2 * row + 1) * height // (2 * rows)
            yield x, y, (width, height), (rows, cols)
    # Where the size does not divide, a pixel between two cells could fairly go to either.
    for size, shape in layouts[:2]:
        yield from ((x, y, size, shape) for x in (0, 99, 100, 199, 200) for y in (0, 49, 50, 99))
    for (width, height), shape in layouts:
        for x, y in product(
            (width - 1, 0, width, -1, 2 * width), (0, height - 1, height, -1, 2 * height)
        ):
            yield x, y, (width, height), shape


def no_such_cell(got: Attempt) -> str:
    x, y, (width, height), (rows, cols) = got.arguments
    message = f"This board has no cell `{short(got.actual)}`."
    if got.actual == (y // (height // rows), x // (width // cols)):
        message += " A tile's size that is rounded down falls short of the far edge."
        message += " Multiply first, and divide last."
    return message


@declare(
    task="Return the `(row, col)` under the pixel, or `None` if it is off the board. "
    "`size` is `(width, height)` and `shape` is `(rows, cols)`.",
    cases=clicks,
    optional=True,
    hints=[
        "A pixel is on the board if `x` is from 0 to `width - 1`, and `y` is from 0 to `height - "
        "1`.",
        "Multiply first, and divide last: the column is `x * cols // width`.",
        "The row comes in the same way from `y`, `rows` and `height`.",
    ],
    mistakes=[
        Mistake(
            "off the board",
            "This pixel is off the board, so the answer is `None`. "
            "`x` runs from 0 to `width - 1`, and `y` from 0 to `height - 1`.",
            when=lambda got: got.expected is None,
        ),
        Mistake(
            "refused a good click",
            "This pixel is on the board, but your function returned `None`. `x` runs from 0 "
            "to `width - 1`, and `y` from 0 to `height - 1`.",
            when=lambda got: got.actual is None,
        ),
        Mistake(
            "x and y swapped",
            "Those are the right two numbers in the wrong order. The row goes first, and it "
            "comes from `y`.",
            when=lambda got: got.actual[::-1] == got.expected,
        ),
        Mistake(
            "past the last cell",
            no_such_cell,
            when=lambda got: (
                got.actual[0] >= got.arguments[3][0] or got.actual[1] >= got.arguments[3][1]
            ),
            guess="Do you multiply first, and divide last?",
        ),
    ],
    shortcuts=[cell_at],
)
def my_clicked_cell(x: int, y: int, size: tuple[int, int], shape: Shape) -> Cell | None:
    """The (row, col) under the pixel (x, y), or None if the pixel is off the board."""
    width, height = size
    rows, cols = shape
    if x < 0 or x >= width:
        return None
    if y < 0 or y >= height:
        return None
    row = y * rows // height
    col = x * cols // width
    return row, col


def cells(dice: random.Random) -> Iterator[Case]:
    yield (1, 1), (3, 3)
    for shape in [*SHAPES, (pick(range(6, 10), dice), pick(range(6, 10), dice))]:
        yield from ((cell, shape) for cell in product(range(shape[0]), range(shape[1])))


def judge_neighbours(got: Attempt) -> None:
    cell, (height, width) = got.arguments
    for row, col in got.actual:
        if not (0 <= row < height and 0 <= col < width):
            message = f"Rows go from 0 to {height - 1}, and columns from 0 to {width - 1}."
            raise Wrong("off the board", f"`{short((row, col))}` is off the board. {message}")
        if (row, col) == cell:
            raise Wrong("its own neighbour", "A cell is not its own neighbour.")
        if (row, col) not in got.expected:
            message = "Neighbours differ by 1 in the row or in the column, but not in both."
            raise Wrong("no shared edge", f"`{short((row, col))}` shares no edge. {message}")
    for wanted in got.expected:
        if wanted not in got.actual:
            raise Wrong(
                "missed a neighbour",
                f"`{wanted}` is missing from your list.",
                guess="Do you try all four sides, and let row 0 and column 0 count?",
            )
    if len(got.actual) > len(got.expected):
        raise Wrong("listed twice", "List each neighbour only once.")


def as_marked(marked: list[Cell], shape: Shape) -> Tiles:
    """A board with a dot on each of these cells."""
    dot = ("•", "white")
    return Tiles([[face and dot for face in row] for row in as_visits(marked, shape).faces])


@declare(
    task="Return a list of the cells that share an edge with this one, each once, in any order. "
    "`shape` is `(rows, cols)`.",
    cases=cells,
    judge=judge_neighbours,
    hints=[
        "There are four candidates. The one above is `(row - 1, col)`. What are the others?",
        "Loop over a list of all four, and keep those that are on the board.",
        "With `height, width = shape`, keep `(r, c)` if `0 <= r < height and 0 <= c < width`.",
    ],
    draw_input=lambda cell, shape: as_marked([cell], shape),
    draw_output=lambda answer, _, shape: as_marked(answer, shape),
    shortcuts=[neighbours],
)
def my_neighbours(cell: Cell, shape: Shape) -> list[Cell]:
    """The cells that share an edge with this one."""
    row, col = cell
    height, width = shape
    found = []
    for r, c in [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]:
        if 0 <= r < height and 0 <= c < width:
            found.append((r, c))
    return found


def clicked_boards(dice: random.Random) -> Iterator[Case]:
    """Every cell of each board, from the blank outwards, and the blank itself last."""
    boards = [Board.solved(3), Board.parse("1 2 3/0 4 5/6 7 8")]
    for shape in SHAPES:
        boards += [random_board(shape, dice) for _ in range(4)]
    for board in boards:
        row, col = board.blank
        every = product(range(board.shape[0]), range(board.shape[1]))
        blank, *others = sorted(every, key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))
        yield from ((as_lists(board), cell) for cell in [*others, blank])


def play_with_clicks(rule: Function) -> object:
    start = Board.solved(3).scramble(8, seed=1).rows
    return play_sliding(start, lambda rows, tile: rule(rows, find_tile(rows, tile)), picture="reef")


CLICK_MISTAKES = [
    Mistake(
        "rows instead of None",
        "Nothing moves here, so return `None`. That tells the game not to count a step.",
        when=lambda got: got.expected is None and got.actual == plain(got.arguments[0]),
    ),
    Mistake(
        "lost a tile",
        "A number has vanished from the board. Each tile that moves goes to its new "
        "cell, and the clicked cell ends up 0.",
        when=lost_a_tile,
    ),
]


@declare(
    task="Return new rows after the tile in this cell slides into the blank beside it, or `None` "
    "if it is not beside the blank. Leave `rows` unchanged.",
    cases=clicked_boards,
    optional=True,
    hints=[
        "`find_tile(rows, 0)` is the blank's cell. Only its neighbours may move.",
        "`[list(line) for line in rows]` copies every row.",
        "In the copy, write the clicked tile, `rows[row][col]`, into the blank's cell. Then write "
        "0 into the clicked cell.",
    ],
    mistakes=[
        *CLICK_MISTAKES,
        Mistake(
            "moved from afar",
            "This cell shares no edge with the blank, so nothing may move, and the answer "
            "is `None`.",
            when=lambda got: got.expected is None,
        ),
        Mistake(
            "refused a good move",
            "This tile is beside the blank, so it should slide, but your function returned `None`.",
            when=lambda got: got.actual is None,
        ),
    ],
    draw_input=as_board,
    draw_output=as_board,
    play=play_with_clicks,
    shortcuts=[Board.move, Board.push],
)
def my_after_click(rows: Rows, cell: Cell) -> Rows | None:
    """New rows after a click on this cell, or None if its tile cannot move."""
    shape = (len(rows), len(rows[0]))
    row, col = cell
    blank_row, blank_col = find_tile(rows, 0)
    if cell not in neighbours((blank_row, blank_col), shape):
        return None
    moved = [list(line) for line in rows]
    moved[blank_row][blank_col] = rows[row][col]
    moved[row][col] = 0
    return moved


def after_click(rows: Rows, cell: Cell) -> Rows:
    """As in the lesson, for a tile that is beside the blank."""
    blank_row, blank_col = find_tile(rows, 0)
    moved = [list(line) for line in rows]
    moved[blank_row][blank_col] = rows[cell[0]][cell[1]]
    moved[cell[0]][cell[1]] = 0
    return moved


def jumped(got: Attempt) -> bool:
    rows, (row, col) = got.arguments
    return bool(got.actual == plain(exchanged(rows, 0, rows[row][col])))


@declare(
    task="Return new rows after the tile in this cell, and all between it and the blank, slide "
    "one place towards the blank. Return `None` unless it is a tile in the blank's row or column. "
    "Leave `rows` unchanged.",
    cases=clicked_boards,
    optional=True,
    hints=[
        "With the blank at `(row, col)`, a cell is in neither its row nor its column if `cell[0] "
        "!= row and cell[1] != col`. Return `None` for that, and for the blank itself.",
        "Each time round the loop, change `row` or `col` by 1, so that it comes nearer to `cell`.",
        "The click is further left if `cell[1] < col`. If it is not up, down or left, it is "
        "right. `after_click` then moves the tile in that next cell.",
    ],
    mistakes=[
        *CLICK_MISTAKES,
        Mistake(
            "not in line",
            "Only a tile in the blank's row or column can be pushed. Return `None` for this cell.",
            when=lambda got: got.expected is None,
        ),
        Mistake(
            "refused a good push",
            "This tile is in line with the blank, so it can be pushed, but your function "
            "returned `None`.",
            when=lambda got: got.actual is None,
        ),
        Mistake(
            "jumped over tiles",
            "The clicked tile jumped over the others. Each of them should slide one place.",
            when=jumped,
        ),
    ],
    draw_input=as_board,
    draw_output=as_board,
    play=play_with_clicks,
    shortcuts=[Board.move, Board.push],
)
def my_after_push(rows: Rows, cell: Cell) -> Rows | None:
    """New rows after this tile pushes those between it and the blank, or None if it cannot."""
    row, col = find_tile(rows, 0)
    if cell == (row, col):
        return None
    if cell[0] != row and cell[1] != col:
        return None
    while (row, col) != cell:
        if cell[0] < row:
            row -= 1
        elif cell[0] > row:
            row += 1
        elif cell[1] < col:
            col -= 1
        else:
            col += 1
        rows = after_click(rows, (row, col))
    return rows
