"""The four functions of the Game of Fifteen."""

import random
from collections.abc import Iterator
from itertools import chain, combinations

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlelib.sliding import Board, find_tile, neighbours

from .common import Rows, as_lists, exchanged, in_rows, pick, random_board, tiles_of
from .drawing import as_board
from .judges import check_lined_up, lines_of_text
from .live import play_sliding

SIZES = range(3, 10)


def has_1_and_2_exchanged(got: Attempt) -> bool:
    return bool(exchanged(got.actual, 1, 2) == got.solved)


@declare(
    task="Return the rows of a d×d board: tiles in falling order, then 0 for the blank. "
    "If `d` is even, tiles 1 and 2 change places.",
    cases=lambda dice: [(d,) for d in SIZES],
    hints=[
        "One cell is the blank, so the largest tile is `d * d - 1`. Counting down from there ends "
        "on 0.",
        "For each cell, `row.append(tile)`, and then take 1 from `tile`.",
        "If `d % 2 == 0`, finish by setting `rows[-1][-3]` to 1 and `rows[-1][-2]` to 2.",
    ],
    mistakes=[
        Mistake(
            "one flat list",
            "Those are the tiles in one list. Give each row a list of its own.",
            when=lambda got: got.actual == sum(got.expected, ()),
        ),
        Mistake(
            "did not swap 1 and 2",
            "Only tiles 1 and 2 are wrong. When `d` is even they change places, or the "
            "board cannot be solved.",
            when=lambda got: got.arguments[0] % 2 == 0 and has_1_and_2_exchanged(got),
        ),
        Mistake(
            "swapped on an odd board",
            "Only tiles 1 and 2 are wrong. They change places only when `d` is even.",
            when=has_1_and_2_exchanged,
        ),
        Mistake(
            "started too high",
            "Your first tile is `d * d`. One cell is the blank, so the largest tile is `d * "
            "d - 1`.",
            when=lambda got: got.actual[0][0] == got.arguments[0] ** 2,
        ),
        Mistake(
            "rising order",
            "Your first two tiles count up. The game starts with the largest, and counts down.",
            when=lambda got: got.actual[0][0] + 1 == got.actual[0][1],
        ),
    ],
    draw_output=as_board,
    shortcuts=[Board.descending],
)
def my_init(d: int) -> Rows:
    """The rows of a d×d board at the start of the game."""
    tile = d * d - 1
    rows = []
    for _ in range(d):
        row = []
        for _ in range(d):
            row.append(tile)
            tile -= 1
        rows.append(row)
    if d % 2 == 0:
        rows[-1][-3] = 1
        rows[-1][-2] = 2
    return rows


def boards(dice: random.Random, each: int) -> Iterator[Rows]:
    for d in SIZES:
        yield my_init(d)
        yield from (as_lists(random_board((d, d), dice)) for _ in range(each))


def judge_drawing(got: Attempt) -> None:
    (rows,) = got.arguments
    lines = lines_of_text(got)
    shown = [line.replace("__", "_").split() for line in lines]
    wanted = [[str(tile or "_") for tile in row] for row in rows]
    if len(lines) == 1:
        if shown[0] in wanted:
            raise Wrong("one row", f"Only one row came back, and the board has {len(rows)}.")
        message = f"Your text is all on one line, but each of the {len(rows)} rows needs its own."
        raise Wrong("one line", message, guess='Is there a `"\\n"` between the rows?')
    if shown == [list(map(str, row)) for row in rows]:
        raise Wrong("drew the 0", "The blank is stored as 0, but it is drawn as `_`.")
    if shown != wanted:
        if ["".join(line) for line in shown] == ["".join(line) for line in wanted]:
            raise Wrong("no gaps", "Some cells run together, with no space between them.")
        message = "Each line should show the tiles of one row, `_` for the blank, and nothing else."
        raise Wrong("wrong tiles", message)
    check_lined_up(lines, "Is every cell two wide, even the blank and the very first cell?")


def draw_cell(tile: int) -> str:
    """As in the lesson: one cell, two characters wide."""
    if tile == 0:
        return " _"
    return f"{tile:>2}"


@declare(
    task="Return the board as one string, with a line for each row and `_` for the blank. The "
    "cells must have space between them, and each column must line up on the right. Leave `rows` "
    "unchanged.",
    cases=lambda dice: [(rows,) for rows in boards(dice, 3)],
    judge=judge_drawing,
    mistakes=[
        Mistake(
            "TypeError",
            "If it stopped at a `join`, look at the list that it was given. Every item has to be "
            "a string already, so each row's cells are joined before the lines are.",
            error="TypeError",
        ),
    ],
    hints=[
        "`draw_cell(tile)` is one cell, two characters wide. Make a list of those for the row.",
        '`" ".join(cells)` makes a line of them.',
        'Collect the lines in a list too, and return `"\\n".join(lines)`.',
    ],
    draw_input=as_board,
    shortcuts=[Board.__str__],
)
def my_draw(rows: Rows) -> str:
    """The board as text, with a line for each row."""
    lines = []
    for row in rows:
        cells = [draw_cell(tile) for tile in row]
        lines.append(" ".join(cells))
    return "\n".join(lines)


def moves(dice: random.Random) -> Iterator[Case]:
    """Every tile with the blank in every cell, then larger boards, then numbers on no tile."""
    for d in (3, 4):
        goal = as_lists(Board.solved(d))
        for displaced in range(d * d):
            yield from ((exchanged(goal, 0, displaced), tile) for tile in range(1, d * d))
    for rows in boards(dice, 2):
        tiles = [*Board(rows).legal_moves, *(pick(range(1, len(rows) ** 2), dice) for _ in rows)]
        yield from ((rows, tile) for tile in tiles)
    for rows in boards(dice, 1):
        yield from ((rows, tile) for tile in (len(rows) ** 2, 0, -1, 100))


def gap_jumped(got: Attempt) -> tuple[int, int] | None:
    """How many rows and columns lay between the blank and a tile that should not have moved."""
    rows, tile = got.arguments
    if got.expected is not None or list(map(list, got.actual)) != exchanged(rows, 0, tile):
        return None
    (row, col), (blank_row, blank_col) = find_tile(rows, tile), find_tile(rows, 0)
    return abs(row - blank_row), abs(col - blank_col)


def play_with_move(move: Function) -> object:
    return play_sliding(my_init(3), move, lambda rows: "ftw!" if my_won(rows) else None)


@declare(
    task="Return new rows after the tile with this number slides into the blank. Return `None` if "
    "it is not beside the blank, or if there is no such tile. Leave `rows` unchanged.",
    cases=moves,
    optional=True,
    hints=[
        "Find the blank with `find_tile(rows, 0)`, and loop over its `neighbours`. The shape is "
        "`(len(rows), len(rows))`.",
        "If a neighbour holds `tile`, copy with `[list(line) for line in rows]`. Write the tile "
        "in the blank's cell and 0 in the neighbour's, and return the copy.",
        "Return `None` only after the loop, when no neighbour held the tile.",
    ],
    mistakes=[
        Mistake(
            "refused without None",
            "This move is illegal. Say so by returning `None`, which the game loop looks for.",
            when=lambda got: (
                got.expected is None
                and (got.actual is False or list(map(list, got.actual)) == got.arguments[0])
            ),
        ),
        Mistake(
            "refused a legal move",
            "This tile is beside the blank, so it can move, but your function returned `None`.",
            when=lambda got: got.actual is None,
        ),
        Mistake(
            "half a swap",
            "Your board does not have the same numbers as before. A move changes two cells: "
            "the blank's gets the tile, and the tile's gets 0.",
            when=lambda got: sorted(chain(*got.actual)) != sorted(chain(*got.arguments[0])),
        ),
        Mistake(
            "moved diagonally",
            "That tile touches the blank only at a corner. They must share an edge.",
            when=lambda got: gap_jumped(got) == (1, 1),
        ),
        Mistake(
            "moved from afar",
            "That tile is not beside the blank. A tile must touch the blank to move.",
            when=lambda got: sum(gap_jumped(got) or ()) > 1,
        ),
    ],
    draw_input=as_board,
    draw_output=as_board,
    play=play_with_move,
    shortcuts=[Board.move, Board.push],
)
def my_move(rows: Rows, tile: int) -> Rows | None:
    """New rows after this tile slides into the blank, or None if it cannot."""
    blank_row, blank_col = find_tile(rows, 0)
    for row, col in neighbours((blank_row, blank_col), (len(rows), len(rows))):
        if rows[row][col] == tile:
            moved = [list(line) for line in rows]
            moved[blank_row][blank_col] = tile
            moved[row][col] = 0
            return moved
    return None


def finishes(dice: random.Random) -> Iterator[Case]:
    """Each goal, and boards that only just miss it."""
    for d in SIZES:
        goal = as_lists(Board.solved(d))
        yield (goal,)
        order = [*range(1, d * d), 0]
        # The tiles stay in order while the blank goes through every place.
        for place in reversed(range(d * d - 1)):
            tiles = [*order[:place], 0, *order[place:-1]]
            yield (in_rows(tiles, d),)
        pairs = combinations(order, 2) if d == 3 else ((n, n + 1) for n in range(1, d * d - 1))
        yield from ((exchanged(goal, *pair),) for pair in pairs)
    yield from ((rows,) for rows in boards(dice, 2))


def is_rising(tiles: list[int]) -> bool:
    return tiles == sorted(tiles)


@declare(
    task="Return `True` if the tiles are in rising order with the blank last, and `False` if not. "
    "Leave `rows` unchanged.",
    cases=finishes,
    hints=[
        "Write down what the goal reads, row by row. Where does the 0 come?",
        "Make one list of the rows, `flat`, and build the list that the goal would give.",
        "The goal is `list(range(1, len(flat))) + [0]`, and `==` compares two whole lists.",
    ],
    mistakes=[
        Mistake(
            "the blank broke the order",
            "This is the goal, but your function says it is not.",
            like=lambda rows: is_rising(list(chain(*rows))),
            guess="Do you ask for each number to be larger than the last? The blank is 0, "
            "and belongs at the end.",
        ),
        Mistake(
            "ignored the blank",
            "The tiles are in order, but the blank is not in the last cell, so this is no win.",
            like=lambda rows: is_rising(tiles_of(chain(*rows))),
        ),
    ],
    draw_input=as_board,
    shortcuts=[vars(Board)["is_solved"].fget],
)
def my_won(rows: Rows) -> bool:
    """Are the tiles in rising order, with the blank last?"""
    flat = [tile for row in rows for tile in row]
    goal = list(range(1, len(flat))) + [0]  # noqa: RUF005 - as the lesson writes it
    return flat == goal
