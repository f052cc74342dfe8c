"""Exercises on the rest of 2048: new tiles, the end of the game, and a whole turn."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from .._chance import pick
from .._table import Cell
from ..game import Game
from ..game2048 import DIRECTIONS, Grid, merge_line, traversal
from ._drawing import as_grid
from ._spec import Case, Function, Mistake, Spec, Wrong, live_board
from ._tiles import as_lists

Rows = list[list[int]]

SPAWNS = 3000
DEVIATIONS_ALLOWED = 5  # a fair answer strays this far less than once in 100,000 checks


def grids(dice: random.Random) -> Iterator[Rows]:
    """Every 2×2 grid of small tiles, then larger ones that are full or nearly so."""
    for a, b, c, d in product((2, 4, 0), repeat=4):
        yield [[a, b], [c, d]]
    for height, width in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5)]:
        stuck = [[2 << (row + 2 * col) % 5 for col in range(width)] for row in range(height)]
        yield stuck
        for row, col in product(range(height), range(width)):
            for tile in (0, stuck[row - 1][col], stuck[row][col - 1], pick([2, 4, 64], dice)):
                rows = [list(line) for line in stuck]
                rows[row][col] = tile
                yield rows


def grid_cases(dice: random.Random) -> list[Case]:
    return [(rows,) for rows in grids(dice)]


@Spec(
    task="Return a list of the `(row, col)` of every empty cell, in reading order.",
    cases=grid_cases,
    hints=[
        "You need the places, not the tiles, so loop over `range(len(rows))`.",
        "Inside that, loop over the columns. If `rows[row][col] == 0`, append `(row, col)`.",
    ],
    mistakes=[
        Mistake(
            "swapped row and col",
            "Your cells are `(col, row)`. The row goes first.",
            like=lambda rows: [(col, row) for row, col in Grid(rows).empty_cells],
        ),
        Mistake(
            "one a row",
            "You found only the first empty cell of each row. That is all that `index` finds.",
            like=lambda rows: [(i, row.index(0)) for i, row in enumerate(rows) if 0 in row],
        ),
        Mistake(
            "found the first zero again",
            "A cell is listed twice. `index` always finds the first match, so loop over the "
            "numbers of the rows and columns instead.",
            when=lambda got: len(got.actual) == len(got.expected) > len(set(got.actual)) > 0,
        ),
        Mistake(
            "square grids only",
            "A grid need not be square. It has `len(rows)` rows, and `len(rows[0])` columns.",
            like=lambda rows: [
                (row, col) for row, col in product(range(len(rows)), repeat=2) if not rows[row][col]
            ],
        ),
    ],
    draw_input=as_grid,
    shortcuts=[vars(Grid)["empty_cells"].fget],
)
def my_free_cells(rows: Rows) -> list[Cell]:
    """The (row, col) of each empty cell, in reading order."""
    return [(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if rows[r][c] == 0]


def new_tile(before: Rows, after: Any) -> tuple[Cell, int]:
    """The one tile that was added. Anything else is wrong."""
    panels = {"Before the new tile": as_grid(before), "Your answer": as_grid(after)}
    changes = [
        ((row, col), old, new)
        for row, lines in enumerate(zip(before, after, strict=True))
        for col, (old, new) in enumerate(zip(*lines, strict=True))
        if old != new
    ]
    if not changes:
        message = "No tile appeared. Put one in an empty cell, and return the grid that has it."
        raise Wrong("no new tile", message, panels)
    if any(old for _, old, _ in changes):
        raise Wrong("changed a tile", "A tile was lost. A new one needs an empty cell.", panels)
    if len(changes) > 1:
        raise Wrong("several new tiles", "Exactly one tile should appear.", panels)
    cell, _, tile = changes[0]
    if tile not in (2, 4):
        raise Wrong("not a 2 or a 4", "A new tile is a 2 or a 4.", panels)
    return cell, tile


def is_far_from(count: int, chance: float) -> bool:
    deviation = math.sqrt(SPAWNS * chance * (1 - chance))
    return abs(count - SPAWNS * chance) > DEVIATIONS_ALLOWED * deviation


def try_spawning(run: Function, dice: random.Random) -> str:
    for rows in filter(my_free_cells, grids(dice)):
        new_tile(rows, run(rows, dice))
    rows = [[0, 0, 0], [8, 16, 0], [0, 8, 0]]
    seed = dice.random()
    rolled, again = random.Random(seed), random.Random(seed)
    spawns = [new_tile(rows, run(rows, rolled)) for _ in range(SPAWNS)]
    cells, empty = Counter(cell for cell, _ in spawns), my_free_cells(rows)
    if any(is_far_from(cells[cell], 1 / len(empty)) for cell in empty):
        counts = "\n".join(f"{cell}: {cells[cell]}" for cell in empty)
        raise Wrong(
            "unfair cells",
            "Some empty cells are chosen more than others. List them all, then pick one.",
            {"Input": as_grid(rows), f"Where {SPAWNS:,} tiles landed": counts},
        )
    fours = sum(tile == 4 for _, tile in spawns)
    if is_far_from(fours, 0.1):
        message = f"{fours / SPAWNS:.0%} of your new tiles were 4s. It should be about 10%."
        raise Wrong("wrong share of 4s", message)
    if never := [cell for cell in empty if (cell, 4) not in spawns]:
        raise Wrong(
            "one roll for both",
            f"No 4 ever landed on `{never[0]}`. Roll once for the cell, and again for the tile.",
            {"Input": as_grid(rows)},
        )
    if any(new_tile(rows, run(rows, again)) != spawn for spawn in spawns[:60]):
        message = "Dice with the same seed gave other tiles. Roll the `dice` that you are given."
        raise Wrong("ignored the dice", message)
    return f"{SPAWNS:,} new tiles were spread fairly, and about one in ten was a 4."


@Spec(
    task="Return new rows with one more tile, in an empty cell chosen fairly: a 2 nine times in "
    "ten, and otherwise a 4. Roll only the `dice` that you are given. There is always room.",
    trial=try_spawning,
    hints=[
        "Copy the rows, list the empty cells, and pick one of them.",
        "`cells[int(dice.random() * len(cells))]` picks a cell. `dice.random() < 0.9` is true "
        "nine times in ten. Roll once for each choice.",
    ],
    draw_input=as_grid,
)
def my_spawn_tile(rows: Rows, dice: random.Random) -> Rows:
    """New rows, with a 2 or a 4 in a random empty cell."""
    cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if rows[r][c] == 0]
    row, col = cells[int(dice.random() * len(cells))]
    spawned = [list(line) for line in rows]
    spawned[row][col] = 2
    if dice.random() < 0.1:
        spawned[row][col] = 4
    return spawned


@Spec(
    task="Return `True` if no move can change the grid, and `False` if one can. "
    "The grid has at least one tile.",
    cases=lambda dice: [(rows,) for rows in grids(dice) if any(chain(*rows))],
    hints=[
        "A move is possible if there is an empty cell, or if two equal tiles share an edge.",
        "Or let `swipe` tell you: try all four `DIRECTIONS`, and return `False` as soon as one "
        "changes the rows.",
    ],
    mistakes=[
        Mistake(
            "full means lost",
            "This grid is full, but two equal tiles touch, so a move can still merge them.",
            like=lambda rows: all(chain(*rows)),
        ),
        Mistake(
            "missed a move",
            "There is still a move here. Look for empty cells, and for pairs both across and "
            "down, in the last row and column too.",
            when=lambda got: got.actual is True,
        ),
        Mistake(
            "saw a move that is not there",
            "Nothing can move here. Did an index of -1 compare opposite edges, or did you compare "
            "`rows` with the whole pair that `swipe` returns?",
            when=lambda got: got.actual is False,
        ),
    ],
    draw_input=as_grid,
    shortcuts=[vars(Grid)["legal_moves"].fget, vars(Game)["is_over"].fget],
)
def my_is_game_over(rows: Rows) -> bool:
    """Is there no move that changes the grid?"""
    columns = [[row[col] for row in rows] for col in range(len(rows[0]))]
    for line in rows + columns:
        for i in range(len(line)):
            if line[i] == 0 or (i > 0 and line[i] == line[i - 1]):
                return False
    return True


def try_turns(run: Function, dice: random.Random) -> str:
    turns = list(product(grids(dice), DIRECTIONS))
    for rows, direction in turns:
        grid, answer = Grid(rows), run(rows, direction, dice)
        panels = {f"Before moving {direction}": as_grid(rows), "Your answer": answer}
        if direction not in grid.legal_moves:
            if answer is not None:
                message = "This move changes nothing, so it is not a turn. Return `None`."
                raise Wrong("a turn for nothing", message, panels)
            continue
        if answer is None:
            message = "This move changes the grid, so it is a turn, even if it scores nothing."
            raise Wrong("refused a move", message, panels)
        after, points = answer
        new_tile(as_lists(grid.move(direction)), after)
        if points != grid.points(direction):
            message = f"This move scores {grid.points(direction)}: its merges, and nothing else."
            raise Wrong("wrong points", message, panels)
    return f"`my_take_turn` kept the rules in all {len(turns):,} tries."


def swipe(rows: Rows, direction: str) -> tuple[Rows, int]:
    """As in the lesson: new rows after a move, and the points scored."""
    moved = [list(row) for row in rows]
    total = 0
    for cells in traversal(direction, (len(rows), len(rows[0]))):
        line, points = merge_line([rows[row][col] for row, col in cells])
        total += points
        for j, (row, col) in enumerate(cells):
            moved[row][col] = line[j]
    return moved, total


def spawn_tile(rows: Rows, dice: random.Random) -> Rows:
    """As in the lesson: new rows, with a 2 or a 4 in a random empty cell."""
    grid = Grid(rows)
    grid = grid.place(dice.choice(grid.empty_cells), dice.choice([2] * 9 + [4]))
    return [list(row) for row in grid.rows]


def play_turns(take_turn: Function) -> object:
    dice = random.Random()
    start = [[0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0]]
    return live_board(start, lambda rows, way: take_turn(rows, way, dice), kind="2048")


@Spec(
    task="Return `new_rows, points` after the tiles move and one new tile appears. "
    "Return `None` if the move changes nothing.",
    trial=try_turns,
    optional=True,
    hints=[
        "Follow the flow chart. Begin with `moved, points = swipe(rows, direction)`.",
        "If `moved == rows`, return `None`. If not, return `spawn_tile(moved, dice), points`.",
    ],
    mistakes=[
        Mistake(
            "no room for the tile",
            "Did you spawn on a full grid? The new tile goes on the rows that `swipe` returns, "
            "and only if they differ from `rows`.",
            error="IndexError",
        ),
    ],
    draw_input=as_grid,
    play=play_turns,
    shortcuts=[Game.move],
)
def my_take_turn(rows: Rows, direction: str, dice: random.Random) -> tuple[Rows, int] | None:
    """New rows and points after a move and a new tile, or None if nothing moves."""
    moved, points = swipe(rows, direction)
    if moved == rows:
        return None
    return spawn_tile(moved, dice), points
