"""Exercises in which the learner writes the tests, and the code under test is broken."""

import random
from collections.abc import Iterator
from itertools import chain, count, product
from typing import Any

from puzzlecheck.declaring import Case, Function, Mistake, Wrong, declare
from puzzlelib.game2048 import DIRECTIONS, Grid, merge_line
from puzzlelib.sliding import Board, random_walk

from .common import Cell, Line, Rows, as_lists, exchanged, in_rows, random_rows, shuffled, tiles_of
from .drawing import as_board, as_grid

MOST_LINES = 4


def try_the_move(run: Function, dice: random.Random) -> str:
    rows, tile = run()
    try:
        board = Board(rows)
    except ValueError as error:
        raise Wrong("not a board", f"A fair test uses a real board. {error}") from None
    tiles = [number for row in board.rows for number in row]
    if tile == 0 or tile not in tiles:
        raise Wrong("not a tile", "Choose the number of a tile that is on your board.")
    panels = {"Your board": as_board(rows)}
    if tile in board.legal_moves:
        raise Wrong("a legal move", f"Tile {tile} may move, and the suspect agrees.", panels)
    if abs(tiles.index(tile) - tiles.index(0)) != 1:
        message = f"Tile {tile} may not move, and the suspect agrees."
        raise Wrong("rightly refused", message, panels)
    return f"Caught! Tile {tile} leaves one edge of the board and comes in at the other."


@declare(
    task="Return `rows, tile`: a real board and one of its tiles, for which `flat_move` breaks "
    "the rules.",
    trial=try_the_move,
    hints=[
        "Places that differ by 1 in the flat list are usually side by side. When are they not?",
        "Put the blank at the start of the second row. Which tile comes just before it?",
    ],
)
def my_expose_move() -> tuple[Rows, int]:
    """A board and a tile that flat_move gets wrong."""
    rows = [[1, 2, 3], [0, 4, 5], [6, 7, 8]]
    tile = 3
    return rows, tile


def merged(line: Line) -> Line:
    return tiles_of(merge_line(line)[0])


def merge_once(line: Line) -> Line:
    tiles = tiles_of(line)
    for i in range(len(tiles) - 1):
        if tiles[i] == tiles[i + 1]:
            return [*tiles[:i], 2 * tiles[i], *tiles[i + 2 :]]
    return tiles


def merge_without_sliding(line: Line) -> Line:
    if 0 not in line:
        return merged(line)
    gap = line.index(0)
    return merged(line[:gap]) + merge_without_sliding(line[gap + 1 :])


def merge_small_tiles(line: Line) -> Line:
    tiles = tiles_of(line)
    if len(tiles) < 2:
        return tiles
    if tiles[0] == tiles[1] < 32768:
        return [2 * tiles[0], *merge_small_tiles(tiles[2:])]
    return [tiles[0], *merge_small_tiles(tiles[1:])]


# Each gives the tiles of the merged line, without its empty cells.
BROKEN_MERGES: dict[str, Function] = {
    "lets a new tile merge again": lambda line: merged(merged(line)),
    "makes only one merge a line": merge_once,
    "merges three equal tiles at the wrong end": lambda line: merged(line[::-1])[::-1],
    "does not merge across a gap": merge_without_sliding,
    "cannot make a tile above 32768": merge_small_tiles,
}


def try_the_lines(run: Function, dice: random.Random) -> str:
    lines = [list(line) for line in run()]
    if len(lines) > MOST_LINES:
        raise Wrong("too many lines", f"Use {MOST_LINES} at most. One line can catch two bugs.")
    for line in lines:
        if len(line) != 4 or any(tile == 1 or tile < 0 or tile & (tile - 1) for tile in line):
            raise Wrong("not a line", f"`{line}` should be four of 0, 2, 4, 8, 16 and so on.")
    free = [
        bug
        for bug, merge in BROKEN_MERGES.items()
        if all(merge(line) == merged(line) for line in lines)
    ]
    if free:
        caught = f"You caught {len(BROKEN_MERGES) - len(free)} of {len(BROKEN_MERGES)}."
        raise Wrong(f"missed: {free[0]}", f"{caught} One that got away {free[0]}.")
    return f"Your lines catch all {len(BROKEN_MERGES)} broken merges."


@declare(
    task="Return at most four lines of four cells, so that each broken merge gets one wrong. "
    "A cell is 0, or 2, 4, 8 and so on.",
    trial=try_the_lines,
    hints=[
        "Take each rule of the merge, and write the simplest line in which it matters.",
        "That makes five lines. Two can share: put a gap between two very large tiles.",
    ],
)
def my_merge_tests() -> list[Line]:
    """Lines that catch all five broken merges."""
    return [[2, 2, 4, 0], [2, 2, 2, 2], [4, 4, 4, 0], [32768, 0, 32768, 0]]


def turns(dice: random.Random) -> Iterator[Case]:
    """Turns that keep the rules, and turns with each cell or two tampered with."""
    starts = [[[2, 2], [0, 0]], [[2, 0], [4, 0]], [[0, 8], [0, 16]], [[2, 4], [4, 2]]]
    starts += [random_rows([0, 2, 4], (2, 3), dice) for _ in range(4)]
    for rows, direction in product(starts, DIRECTIONS):
        grid = Grid(rows)
        moved = grid.move(direction) if direction in grid.legal_moves else grid
        cells = list(product(range(len(rows)), range(len(rows[0]))))
        singles = [[(cell, added)] for cell in cells for added in (2, 4, 8)]
        doubles = [[(cells[0], 2), (cell, 2)] for cell in cells[1:]]
        flooded = [(cell, 2) for cell in moved.empty_cells]
        for additions in chain([[], flooded], singles, doubles):
            yield rows, direction, with_added(as_lists(moved), additions)
        # A fair new tile, or none, on tiles that did not move as they should have.
        others = [grid, *(grid.move(way) for way in grid.legal_moves)]
        for other in [as_lists(item) for item in others] + tampered(as_lists(moved)):
            yield rows, direction, other
            for cell in Grid(other).empty_cells:
                yield rows, direction, with_added(other, [(cell, 2)])


def with_added(rows: Rows, additions: list[tuple[Cell, int]]) -> Rows:
    after = [list(row) for row in rows]
    for (row, col), added in additions:
        after[row][col] += added
    return after


def tampered(rows: Rows) -> list[Rows]:
    """The same cells filled, with two tiles exchanged; and the rows with a tile gone."""
    tiles = sorted(set(tiles_of(chain(*rows))))
    gone = [[0 if tile == tiles[-1] else tile for tile in row] for row in rows]
    return [exchanged(rows, tiles[0], tiles[-1]), gone] if tiles else []


@declare(
    task="Return `True` if a turn in this direction can change `before` into `after`, and "
    "`False` if not. Leave both unchanged.",
    cases=turns,
    hints=[
        "If the direction is not in `Grid(before).legal_moves`, nothing may change at all.",
        "Otherwise loop over `moved.empty_cells`, and inside that over `[2, 4]`. Append "
        "`moved.place(cell, tile)` to `allowed` each time.",
    ],
    mistakes=[
        Mistake(
            "allowed a free tile",
            "This move changes nothing, so `after` must equal `before`.",
            when=lambda got: (
                got.actual is True and got.arguments[1] not in Grid(got.arguments[0]).legal_moves
            ),
        ),
        Mistake(
            "missed a bad spawn",
            "This turn breaks the rules, but your function let it by. The tiles must move, "
            "and then exactly one 2 or 4 appear in a cell left empty.",
            when=lambda got: got.actual is True,
        ),
        Mistake(
            "false alarm",
            "This turn keeps the rules, but your function rejected it.",
            when=lambda got: got.actual is False,
            guess="Do you allow a new 4, and a blocked move that adds no tile?",
        ),
    ],
    draw_input=lambda before, _, after: [as_grid(before), as_grid(after)],
)
def my_is_fair_turn(before: Rows, direction: str, after: Rows) -> bool:
    """Could a turn in this direction change before into after?"""
    grid = Grid(before)
    if direction not in grid.legal_moves:
        return after == before
    moved = grid.move(direction)
    allowed = []
    for cell in moved.empty_cells:
        for tile in [2, 4]:
            allowed.append(moved.place(cell, tile))
    return Grid(after) in allowed


def honest(side: int, steps: int, seed: int) -> Board:
    return Board.solved(side).scramble(steps, seed=seed)


def plain_shuffle(side: int, steps: int, seed: int) -> Board:
    tiles = shuffled(range(side * side), random.Random(f"{steps}/{seed}"))
    board = Board(in_rows(tiles, side))
    return honest(side, steps, seed) if board.is_solved else board


def forgetful() -> Function:
    """Deals honest boards, but not the same one twice running."""
    calls = count()
    return lambda side, steps, seed: honest(side, steps, next(calls))


def lands_on_the_goal(side: int, steps: int, seed: int) -> Board:
    return Board(random_walk(Board.solved(side).rows, steps, seed))


def unsolvable_if(test: Function) -> Function:
    def scramble(side: int, steps: int, seed: int) -> Board:
        board = honest(side, steps, seed)
        return Board(exchanged(board.rows, 1, 2)) if test(side, steps) else board

    return scramble


def with_side(dealt: Function) -> Function:
    return lambda side, steps, seed: honest(dealt(side), steps, seed)


def try_the_audit(run: Function, dice: random.Random) -> str:
    solvable = "Do you ask each board if it can be solved?"
    sides = "Do you try every side, and compare it with the board's shape?"
    twice = "Do you call it twice with the same arguments, and compare the two boards?"
    solved = "Do you ask if the board is solved already, for every side and number of steps?"
    every = "Do you try every side and number of steps?"
    unsolvable = "deals unsolvable boards"
    # What is wrong with each, and a question about an audit that misses it.
    suspects: list[tuple[Function, str, str]] = [
        (plain_shuffle, unsolvable, solvable),
        (with_side(lambda side: 3), "always deals 3×3", sides),
        (forgetful(), "ignores the seed", twice),
        (lands_on_the_goal, "can end on the goal", solved),
        (with_side(lambda side: side + (side == 4)), "deals 5×5 for a side of 4", sides),
        (unsolvable_if(lambda side, steps: side == 3), f"{unsolvable} for a side of 3", every),
        (unsolvable_if(lambda side, steps: steps == 1), f"{unsolvable} for 1 step", every),
        (unsolvable_if(lambda side, steps: steps == 20), f"{unsolvable} for 20 steps", every),
        (honest, "", ""),
        (lambda side, steps, seed: Board.random(side, seed=f"{steps}/{seed}"), "", ""),
    ]
    # The blatant ones come first, so that an audit hears of its largest gap.
    for scrambler, bug, guess in suspects:
        verdict = run(under_cover(scrambler))
        if verdict not in (True, False):
            raise Wrong("wrong kind of answer", "The answer is `True` or `False`.", last_call=True)
        if bug and verdict:
            raise Wrong(f"missed: {bug}", f"You trusted a scrambler that {bug}.", guess=guess)
        if not bug and not verdict:
            raise Wrong("false alarm", "You rejected a scrambler that keeps all four promises.")
    try_the_rare_slip(run)
    return f"You judged all {len(suspects) + 1} scramblers rightly."


def try_the_rare_slip(run: Function) -> None:
    """This scrambler slips up just where the audit of an honest one did not look."""
    tried = set()

    def scramble(side: int, steps: int, seed: int) -> Board:
        tried.add((side, steps))
        return honest(side, steps, seed)

    run(scramble)
    missed = [pair for pair in product(range(2, 5), range(1, 21)) if pair not in tried]
    for rare in missed[-5:] or [(4, 13)]:  # an audit that rolls dice may catch one by luck
        if run(under_cover(unsolvable_if(lambda *pair, rare=rare: pair == rare))):
            raise Wrong(
                "missed: slips up rarely",
                f"You trusted a scrambler that deals unsolvable boards for a side of {rare[0]} "
                f"with {rare[1]} steps, and only then.",
                guess="Do you try every number of steps with every side?",
            )


def under_cover(suspect: Function) -> Function:
    """Every suspect goes by the same name on a card."""

    def scramble(side: int, steps: int, seed: int) -> Any:
        return suspect(side, steps, seed)

    return scramble


@declare(
    task="Return `True` if `scramble(side, steps, seed)` always gives a solvable, unsolved Board "
    "of that side, and the same one for the same seed. Sides are 2 to 4, and steps 1 to 20. "
    "A slip may show for only one side with one number of steps. An audit may take 10 seconds.",
    trial=try_the_audit,
    hints=[
        "Loop over every side, every number of steps and a few seeds. Return `False` as soon as "
        "a promise is broken, and `True` only after the loops.",
        "Use `board.shape`, `board.is_solvable` and `board.is_solved`. For the last promise, "
        "call `scramble` again with the same arguments, and compare.",
    ],
    seconds=10,
)
def my_audit_scrambler(scramble: Function) -> bool:
    """Does this scrambler keep all four promises?"""
    for side, steps, seed in product(range(2, 5), range(1, 21), range(3)):
        board = scramble(side, steps, seed)
        if board.shape != (side, side) or not board.is_solvable or board.is_solved:
            return False
        if scramble(side, steps, seed) != board:
            return False
    return True
