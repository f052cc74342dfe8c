"""Exercises on telling which sliding puzzles can be solved."""

import math
import random
from collections.abc import Iterator
from itertools import chain, combinations, pairwise, permutations, product

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlelib.sliding import Board, count_inversions, find_tile, is_solvable

from .common import Rows, in_rows, shuffled, tiles_of
from .drawing import as_board
from .live import play_sliding

SHAPES = [(2, 3), (3, 2), (3, 3), (2, 4), (3, 4), (4, 3), (4, 4), (5, 4), (2, 5), (5, 5), (5, 6)]


def boards_of(height: int, width: int, dice: random.Random) -> list[Rows]:
    """Every 2×2 board, or some shuffles of a larger one."""
    tiles = [*range(1, height * width), 0]
    orders = permutations(tiles) if len(tiles) == 4 else (shuffled(tiles, dice) for _ in range(20))
    return [in_rows(order, width) for order in orders]


def boards(dice: random.Random) -> Iterator[Case]:
    for height, width in [(2, 2), *SHAPES]:
        yield from ((rows,) for rows in boards_of(height, width, dice))


def with_the_pairs(got: Attempt) -> str:
    tiles = tiles_of(chain(*got.arguments[0]))
    pairs = [f"{first} before {later}" for first, later in combinations(tiles, 2) if first > later]
    return f"Your count is {got.actual}, but it should be {len(pairs)}: {', '.join(pairs)}."


@declare(
    task="Return how many pairs of tiles are in the wrong order, reading row by row and leaving "
    "out the blank. Leave `rows` unchanged.",
    cases=boards,
    hints=[
        "With the tiles in one flat list, take each in turn, and look only at those that come "
        "after it.",
        "The slice `tiles[i + 1 :]` holds the tiles after `tiles[i]`.",
        "Count one for each of those that is smaller than `tiles[i]`.",
    ],
    mistakes=[
        Mistake(
            "counted the blank",
            "Your counts treat the blank as a tile numbered 0. It is not a tile.",
            like=lambda rows: count_inversions([[tile + 1 for tile in row] for row in rows]),
        ),
        Mistake(
            "neighbours only",
            "Your counts are of the tiles that are larger than the very next one. Every "
            "later tile counts.",
            like=lambda rows: sum(a > b for a, b in pairwise(tiles_of(chain(*rows)))),
        ),
        Mistake(
            "each row alone",
            "Your counts take in only the pairs inside a row. A pair counts even if its "
            "tiles are rows apart.",
            like=lambda rows: sum(count_inversions([row]) for row in rows),
        ),
        Mistake(
            "counted every pair",
            "That is the number of all the pairs, in order or not.",
            like=lambda rows: math.comb(len(rows) * len(rows[0]) - 1, 2),
        ),
        Mistake(
            "counted the pairs in order",
            "That is the number of pairs in the right order. In an inversion the larger "
            "tile is first.",
            like=lambda rows: count_inversions([[-tile for tile in row] for row in rows]),
        ),
        Mistake(
            "wrong answer",
            with_the_pairs,
            when=lambda got: type(got.actual) is int and 0 < got.expected <= 6,
        ),
    ],
    draw_input=as_board,
    shortcuts=[count_inversions],
)
def my_count_inversions(rows: Rows) -> int:
    """How many pairs of tiles are in the wrong order."""
    tiles = [tile for row in rows for tile in row if tile != 0]
    count = 0
    for i in range(len(tiles)):
        for later in tiles[i + 1 :]:
            if later < tiles[i]:
                count += 1
    return count


def is_even_with_rows_below(rows: Rows, *, counts: bool) -> bool:
    rows_below = len(rows) - 1 - find_tile(rows, 0)[0]
    return (count_inversions(rows) + counts * rows_below) % 2 == 0


def is_even_with_rows_above(rows: Rows) -> bool:
    rows_above = find_tile(rows, 0)[0] if len(rows[0]) % 2 == 0 else 0
    return (count_inversions(rows) + rows_above) % 2 == 0


@declare(
    task="Return `True` if legal moves can bring the board to the goal, and `False` if not. The "
    "board may have any shape. Leave `rows` unchanged.",
    cases=boards,
    hints=[
        "Start with `total = count_inversions(rows)`. The width is `len(rows[0])`.",
        "Only if the width is even, add the number of rows below the blank. "
        "The blank is in row `find_tile(rows, 0)[0]`.",
        "There are `len(rows) - 1 - blank_row` rows below it. The board can be solved when "
        "`total % 2 == 0`.",
    ],
    mistakes=[
        Mistake(
            "forgot the blank's row",
            "Your answers follow the inversions alone. When the width is even, a move up or "
            "down changes their parity, so the rows below the blank count too.",
            like=lambda rows: is_even_with_rows_below(rows, counts=False),
        ),
        Mistake(
            "always added the blank's row",
            "Your answers depend on the blank's row even when the width is odd. There, the "
            "inversions alone decide.",
            like=lambda rows: is_even_with_rows_below(rows, counts=True),
        ),
        Mistake(
            "used the height",
            "In your answers the blank's row counts when the height is even. It is the "
            "width that says how many tiles a move jumps over.",
            like=lambda rows: is_even_with_rows_below(rows, counts=len(rows) % 2 == 0),
        ),
        Mistake(
            "counted rows from the top",
            "Your answers are those that come from counting the rows above the blank. It is "
            "the rows below it that count, and the goal has 0 of them.",
            like=is_even_with_rows_above,
        ),
        Mistake(
            "off by one row",
            "Every board of even width gets the opposite answer.",
            like=lambda rows: is_solvable(rows) != (len(rows[0]) % 2 == 0),
            guess="With the blank in the bottom row, do you count 0 rows below it?",
        ),
        Mistake(
            "the wrong way round",
            "Every answer is the opposite of the right one. The goal has a total of 0, so the "
            "solvable boards are the even ones.",
            like=lambda rows: not is_solvable(rows),
        ),
    ],
    draw_input=as_board,
    shortcuts=[is_solvable, vars(Board)["is_solvable"].fget],
)
def my_is_solvable(rows: Rows) -> bool:
    """Can legal moves bring these rows to the goal?"""
    total = count_inversions(rows)
    if len(rows[0]) % 2 == 0:
        blank_row = find_tile(rows, 0)[0]
        total += len(rows) - 1 - blank_row
    return total % 2 == 0


def judge_repair(got: Attempt) -> None:
    (rows,) = got.arguments
    before, after = list(chain(*rows)), list(chain(*got.actual))
    if list(map(len, got.actual)) != list(map(len, rows)):
        raise Wrong("wrong shape", "Return rows of the same shape as those you were given.")
    if sorted(after) != sorted(before):
        raise Wrong(
            "lost a tile",
            "A tile has gone from the board.",
            guess="Does your swap remember the first tile before it writes over it?",
        )
    if is_solvable(rows) and after != before:
        raise Wrong("was not broken", "This board was solvable already, so leave it as it is.")
    if after.index(0) != before.index(0):
        raise Wrong(
            "moved the blank", "The blank has moved. Only two numbered tiles may change places."
        )
    if not is_solvable(got.actual):
        news = "Nothing has changed, so the" if after == before else "Your"
        raise Wrong("still unsolvable", f"{news} board still cannot be solved.")
    if sum(old != new for old, new in zip(before, after, strict=True)) > 2:
        raise Wrong("changed too much", "Only two tiles may change places. One swap is enough.")


def play_repaired(repair: Function) -> object:
    dice = random.Random(1)
    return play_sliding(lambda: repair(in_rows(shuffled(range(9), dice), 3)))


@declare(
    task="Return the same rows if they are solvable. If not, return new rows in which two "
    "numbered tiles have changed places, so that they are. Leave `rows` unchanged.",
    cases=boards,
    judge=judge_repair,
    hints=[
        "Make a copy with `[list(row) for row in rows]`, and ask `is_solvable` if it needs repair.",
        "Any two tiles will do, but the first two cells might hold the blank. Which two tiles "
        "does every board have?",
        "`find_tile` gives the cells of tiles 1 and 2. Write 2 in the first and 1 in the second.",
    ],
    draw_input=as_board,
    draw_output=as_board,
    play=play_repaired,
)
def my_repair_shuffle(rows: Rows) -> Rows:
    """Solvable rows that differ from these by one swap at most."""
    repaired = [list(row) for row in rows]
    if not is_solvable(rows):
        row, col = find_tile(rows, 1)
        repaired[row][col] = 2
        row, col = find_tile(rows, 2)
        repaired[row][col] = 1
    return repaired


def journeys(dice: random.Random) -> Iterator[Case]:
    yield from product(boards_of(2, 2, dice)[:8], repeat=2)
    for height, width in SHAPES:
        yield from zip(boards_of(height, width, dice), boards_of(height, width, dice), strict=True)


@declare(
    task="Return `True` if legal moves can turn `start` into `target`, a board of the same shape, "
    "and `False` if not. Leave both unchanged. A call may take 2 seconds, which is far too little "
    "to search.",
    cases=journeys,
    hints=[
        "Do not search: a 4×4 board has far too many positions. Look again at the two rings.",
        "If both boards are solvable, go from one to the goal, then backwards to the other. "
        "What if neither is?",
        "Exchange the labels 1 and 2 on both boards, and two unsolvable boards become two "
        "solvable ones. So the answer is whether the two are in the same half.",
    ],
    mistakes=[
        Mistake(
            "both must be solvable",
            "Neither board can reach the goal, but they can still reach each other.",
            like=lambda start, target: is_solvable(start) and is_solvable(target),
        ),
        Mistake(
            "forgot the blank's row",
            "Your answers follow the inversions alone. When the width is even, the blank's "
            "row counts too.",
            like=lambda start, target: count_inversions(start) % 2 == count_inversions(target) % 2,
        ),
        Mistake(
            "searched",
            error="endless loop",
            guess="Are you searching? There are too many positions for that, and the answer "
            "needs no moves at all.",
        ),
    ],
    draw_input=lambda start, target: [as_board(start), as_board(target)],
)
def my_can_reach(start: Rows, target: Rows) -> bool:
    """Can legal moves turn start into target?"""
    return is_solvable(start) == is_solvable(target)
