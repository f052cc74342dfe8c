"""Exercises on the rest of 2048: new tiles, the end of the game, and a whole turn."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from typing import Any

from puzzlecheck.declaring import Function, Mistake, Wrong, declare
from puzzlelib import Game
from puzzlelib.game2048 import DIRECTIONS, Grid, merge_line, traversal

from .common import Cell, Rows, changes
from .drawing import as_grid
from .fairness import CALLS, ROUNDS, is_exactly_fair, new_seed
from .judges import OTHER_DICE
from .live import play_2048

SPAWNS = 2000
BATCH = 500
LEAD_NEEDED = math.log(2000)  # so that a 4 one time in 9 or 11 passes once in 2,000 checks at most
DEVIATIONS_ALLOWED = 5  # a fair answer strays this far about once in 10,000 checks


def pick(items: Sequence[Any], dice: random.Random) -> Any:
    """As in the lesson: one of the items, each as likely as any other."""
    return items[int(dice.random() * len(items))]


def grids(dice: random.Random) -> Iterator[Rows]:
    """Every 2×2 grid of small tiles, then larger ones that are full or nearly so."""
    for a, b, c, d in product((2, 4, 0), repeat=4):
        yield [[a, b], [c, d]]
    for height, width in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5)]:
        stuck = [[2 << (row + 2 * col) % 5 for col in range(width)] for row in range(height)]
        yield stuck
        for row, col in product(range(height), range(width)):
            tiles = {0, stuck[row - 1][col], stuck[row][col - 1], pick([2, 4, 64], dice)}
            for tile in sorted(tiles - {stuck[row][col]}):
                rows = [list(line) for line in stuck]
                rows[row][col] = tile
                yield rows


@declare(
    task="Return a list of the `(row, col)` of every empty cell, in reading order. Leave `rows` "
    "unchanged.",
    cases=lambda dice: [(rows,) for rows in grids(dice)],
    hints=[
        "You need the places, not the tiles. The columns are `range(len(rows[0]))`.",
        "A cell is empty if `rows[row][col] == 0`.",
    ],
    mistakes=[
        Mistake(
            "swapped row and col",
            "Your cells are `(col, row)`. The row goes first.",
            like=lambda rows: [(col, row) for row, col in Grid(rows).empty_cells],
        ),
        Mistake(
            "one a row",
            "Your list has only the first empty cell of each row.",
            like=lambda rows: [(i, row.index(0)) for i, row in enumerate(rows) if 0 in row],
            guess="Do you use `index`? It finds only the first match.",
        ),
        Mistake(
            "found the first zero again",
            "A cell is listed twice.",
            when=lambda got: len(got.actual) == len(got.expected) > len(set(got.actual)) > 0,
            guess="Do you use `index`? It always finds the first match.",
        ),
    ],
    draw_input=as_grid,
    shortcuts=[vars(Grid)["empty_cells"].fget],
)
def my_free_cells(rows: Rows) -> list[Cell]:
    """The (row, col) of each empty cell, in reading order."""
    cells = []
    for row in range(len(rows)):
        for col in range(len(rows[0])):
            if rows[row][col] == 0:
                cells.append((row, col))
    return cells


def new_tile(before: Rows, after: Any) -> tuple[Cell, int]:
    """The one tile that was added. Anything else is wrong."""
    changed = changes(before, after)
    added = [(cell, new) for cell, (old, new) in changed.items() if old == 0]
    if len(added) < len(changed):
        label, message = "changed a tile", "A tile is not what it should be, or not where."
    elif not added:
        label, message = "no new tile", "No new tile appeared."
    elif len(added) > 1:
        label, message = "several new tiles", "Exactly one tile should appear."
    elif added[0][1] not in (2, 4):
        label, message = "not a 2 or a 4", "A new tile is a 2 or a 4."
    else:
        return added[0]
    raise Wrong(label, message, {"Right, before the new tile": as_grid(before)}, last_call=True)


def deviations(count: int, total: int, chance: float) -> float:
    """How far a count is from what this chance would give, in standard deviations."""
    return abs(count - total * chance) / math.sqrt(total * chance * (1 - chance))


def check_fours(fours: int, total: int) -> None:
    if deviations(fours, total, 0.1) > DEVIATIONS_ALLOWED:
        message = f"{fours / total:.1%} of {total:,} new tiles were 4s. It should be 10%."
        raise Wrong("wrong share of 4s", message)


def try_the_share_of_fours(spawn: Callable[[random.Random], int], dice: random.Random) -> None:
    """Spawn until one in ten is ruled out, or it beats both one in nine and one in eleven."""
    if is_exactly_fair(spawn, {2: 0.9, 4: 0.1}, dice):
        return
    fours = total = 0
    while min(lead_over(rival, fours, total) for rival in (1 / 9, 1 / 11)) < LEAD_NEEDED:
        fours += sum(spawn(dice) == 4 for _ in range(BATCH))
        total += BATCH
        check_fours(fours, total)


def lead_over(rival: float, fours: int, total: int) -> float:
    """The logarithm of how much better one in ten explains these tiles (Wald's test)."""
    return fours * math.log(0.1 / rival) + (total - fours) * math.log(0.9 / (1 - rival))


def try_spawning(run: Function, dice: random.Random) -> str:
    for rows in filter(my_free_cells, grids(dice)):
        new_tile(rows, run(rows, dice))
    rows = [[0, 0, 0], [8, 16, 0], [0, 8, 0]]
    seed = new_seed(dice)
    rolled, again = random.Random(seed), random.Random(seed)
    spawns = [new_tile(rows, run(rows, rolled)) for _ in range(60)]
    if any(new_tile(rows, run(rows, again)) != spawn for spawn in spawns):
        message = "Dice with the same seed gave other tiles."
        raise Wrong("ignored the dice", message, guess=OTHER_DICE)
    empty = my_free_cells(rows)
    is_spread = is_exactly_fair(
        lambda even: new_tile(rows, run(rows, even))[0], dict.fromkeys(empty, 1 / len(empty)), dice
    )
    while len(spawns) < SPAWNS and not (is_spread and all((c, 4) in spawns for c in empty)):
        spawns += [new_tile(rows, run(rows, rolled)) for _ in range(len(spawns) // 2)]
        check_spread(rows, empty, spawns)
    if never := [cell for cell in empty if (cell, 4) not in spawns]:
        raise Wrong(
            "one roll for both",
            f"Of {len(spawns):,} new tiles, no 4 ever landed on `{never[0]}`.",
            {"Input": as_grid(rows)},
            guess="Do you roll once for the cell, and again for the tile?",
        )
    try_the_share_of_fours(lambda rolled: run([[0, 8], [8, 16]], rolled)[0][0], dice)
    return "Your new tiles were spread fairly, and one in ten was a 4."


def check_spread(rows: Rows, empty: list[Cell], spawns: list[tuple[Cell, int]]) -> None:
    cells, total = Counter(cell for cell, _ in spawns), len(spawns)
    if any(deviations(cells[cell], total, 1 / len(empty)) > DEVIATIONS_ALLOWED for cell in empty):
        counts = "\n".join(f"{cell}: {cells[cell]}" for cell in empty)
        raise Wrong(
            "unfair cells",
            "Some empty cells are chosen more than others.",
            {"Input": as_grid(rows), f"Where {total:,} tiles landed": counts},
            guess="Do you list them all, and then pick one?",
        )
    check_fours(sum(tile == 4 for _, tile in spawns), total)


def free_cells(rows: Rows) -> list[Cell]:
    """As in the lesson: the (row, col) of each empty cell."""
    return [(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if rows[r][c] == 0]


@declare(
    task="Return new rows with one more tile, in an empty cell chosen fairly. Wherever it lands, "
    "it is a 2 nine times in ten, and otherwise a 4. There is always room. Roll only the `dice` "
    "that you are given, and leave `rows` unchanged.",
    trial=try_spawning,
    hints=[
        "`free_cells(rows)` lists the empty cells, and `pick(cells, dice)` takes one of them.",
        "`dice.random() < 0.9` is true nine times in ten. Then write 2 in `spawned[row][col]`, "
        "and otherwise 4.",
    ],
    draw_input=as_grid,
    draw_output=as_grid,
)
def my_spawn_tile(rows: Rows, dice: random.Random) -> Rows:
    """New rows, with a 2 or a 4 in a random empty cell."""
    row, col = pick(free_cells(rows), dice)
    spawned = [list(line) for line in rows]
    if dice.random() < 0.9:
        spawned[row][col] = 2
    else:
        spawned[row][col] = 4
    return spawned


@declare(
    task="Return `True` if no move can change the grid, and `False` if one can. The grid has at "
    "least one tile. Leave `rows` unchanged.",
    cases=lambda dice: [(rows,) for rows in grids(dice) if any(chain(*rows))],
    hints=[
        "Loop over `DIRECTIONS`, and try each with `moved, points = swipe(rows, direction)`.",
        "Return `False` as soon as `moved != rows`. Return `True` only after the loop.",
    ],
    mistakes=[
        Mistake(
            "full means lost",
            "This grid is full, but two equal tiles touch, so a move can still merge them.",
            like=lambda rows: all(chain(*rows)),
        ),
        Mistake(
            "missed a move",
            "There is still a move here, so the game is not over.",
            when=lambda got: got.actual is True,
            guess="Do you count a move that only slides, and pairs both across and down, in the "
            "last row and column too?",
        ),
        Mistake(
            "saw a move that is not there",
            "Nothing can move here, so the game is over.",
            when=lambda got: got.actual is False,
        ),
    ],
    draw_input=as_grid,
    shortcuts=[vars(Grid)["legal_moves"].fget, vars(Game)["is_over"].fget],
)
def my_is_game_over(rows: Rows) -> bool:
    """Is there no move that changes the grid?"""
    for direction in DIRECTIONS:  # noqa: SIM110 - as the lesson writes it
        if swipe(rows, direction)[0] != rows:
            return False
    return True


def try_turns(run: Function, dice: random.Random) -> str:
    turns = list(product(grids(dice), DIRECTIONS))
    for rows, direction in turns:
        (moved, scored), answer = swipe(rows, direction), run(rows, direction, dice)
        if moved == rows:
            if answer is not None:
                message = "This move changes nothing, so it is no turn, and the answer is `None`."
                raise Wrong("a turn for nothing", message, last_call=True)
            continue
        if answer is None:
            message = "This move changes the grid, so it is a turn, but your answer is `None`."
            message += "" if scored else " A move can slide tiles and score no points."
            raise Wrong("refused a move", message, last_call=True)
        after, points = answer
        if not isinstance(points, int):
            raise TypeError("Not rows and points.")
        new_tile(moved, after)
        if points != scored:
            message = f"This move scores {scored}: its merges, and nothing else."
            raise Wrong("wrong points", message, last_call=True)
    rows = [[0, 2, 0], [0, 0, 0]]
    if len({run(rows, "left", random.Random(seed)) for seed in [0] * 20}) > 1:
        message = "Dice with the same seed gave other tiles."
        raise Wrong("ignored the dice", message, guess=OTHER_DICE)
    moved = swipe(rows, "left")[0]
    spawns = []

    def spawn(rolled: random.Random) -> int:
        spawns.append(new_tile(moved, run(rows, "left", rolled)[0]))
        if len(spawns) == CALLS * ROUNDS:  # the fewest that the share of 4s is judged on
            check_spread(moved, my_free_cells(moved), spawns)
        return spawns[-1][1]

    try_the_share_of_fours(spawn, dice)
    return f"`my_take_turn` kept the rules on all {len(turns):,} inputs."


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
    row, col = pick(free_cells(rows), dice)
    spawned = [list(line) for line in rows]
    spawned[row][col] = 2 if dice.random() < 0.9 else 4
    return spawned


def play_turns(take_turn: Function) -> object:
    dice = random.Random()
    start = [[0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0]]
    return play_2048(start, lambda rows, way: take_turn(rows, way, dice))


@declare(
    task="Return `new_rows, points` after the tiles move and one new tile spawns fairly, with the "
    "`dice` that you are given. Return `None` if the move changes nothing. Leave `rows` unchanged.",
    trial=try_turns,
    optional=True,
    hints=[
        "Follow the flow chart. Begin with `moved, points = swipe(rows, direction)`.",
        "If `moved == rows`, return `None`. If not, return `spawn_tile(moved, dice), points`.",
    ],
    draw_input=as_grid,
    draw_output=lambda answer, *_: as_grid(answer[0]),
    play=play_turns,
    shortcuts=[Game.move],
)
def my_take_turn(rows: Rows, direction: str, dice: random.Random) -> tuple[Rows, int] | None:
    """New rows and points after a move and a new tile, or None if nothing moves."""
    moved, points = swipe(rows, direction)
    if moved == rows:
        return None
    return spawn_tile(moved, dice), points
