"""Answers that learners give in lesson 09."""

import random
from functools import partial
from itertools import pairwise

from puzzlelib import Grid


def empty(rows):
    return Grid(rows).empty_cells


def row_then_cell(rows, dice):
    row = dice.choice(sorted({row for row, _ in empty(rows)}))
    return dice.choice([cell for cell in empty(rows) if cell[0] == row])


def spawner(where=lambda rows, dice: dice.choice(empty(rows)), tiles=(2,) * 9 + (4,)):
    def spawn(rows, dice):
        (row, col), spawned = where(rows, dice), [list(line) for line in rows]
        spawned[row][col] = dice.choice(tiles)
        return spawned

    return spawn


def nearly_fair(twos):
    """Only a whole trial can tell. As a partial it has no source, or each edit would get one."""
    return partial(spawner(tiles=(2,) * twos + (4,)))


def rolls_once(rows, dice):
    roll = dice.random()
    cell = empty(rows)[int(roll * len(empty(rows)))]
    return Grid(rows).place(cell, 2 if roll < 0.9 else 4)


def spawns_on_the_old_rows(rows, way, dice):
    return spawner()(rows, dice), Grid(rows).points(way)


def forgets_the_new_tile(rows, way, dice):
    grid = Grid(rows)
    return (grid.move(way).rows, grid.points(way)) if way in grid.legal_moves else None


def scores_the_largest_tile(rows, way, dice):
    if way not in Grid(rows).legal_moves:
        return None
    moved = Grid(rows).move(way)
    return moved.chance(dice).rows, max(map(max, moved.rows))


def fills_the_first_gap(rows, way, dice):
    if way not in Grid(rows).legal_moves:
        return None
    moved = Grid(rows).move(way)
    return moved.place(moved.empty_cells[0], 2).rows, Grid(rows).points(way)


def looks_cells_up(rows):
    return [(rows.index(row), row.index(tile)) for row in rows for tile in row if tile == 0]


def takes_it_for_square(rows):
    return [(r, c) for r in range(len(rows)) for c in range(len(rows)) if rows[r][c] == 0]


def turn(counts=lambda grid, way: way in grid.legal_moves, spawn=None):
    def take_turn(rows, way, dice):
        grid = Grid(rows)
        if not counts(grid, way):
            return None
        moved = (grid.move(way) if way in grid.legal_moves else grid).rows
        after = (spawn or spawner())(moved, dice) if empty(moved) else moved
        return after, grid.points(way)

    return take_turn


def looks_across_only(rows):
    return not empty(rows) and not any(a == b for row in rows for a, b in pairwise(row))


WRONG = [
    ("free_cells", "swapped row and col", lambda rows: [cell[::-1] for cell in empty(rows)]),
    (
        "free_cells",
        "one a row",
        lambda rows: [(i, r.index(0)) for i, r in enumerate(rows) if 0 in r],
    ),
    ("free_cells", "found the first zero again", looks_cells_up),
    ("free_cells", "wrong answer", takes_it_for_square),
    ("spawn_tile", "one roll for both", rolls_once),
    ("spawn_tile", "ignored the dice", lambda rows, dice: spawner()(rows, random)),
    ("spawn_tile", "unfair cells", spawner(row_then_cell)),
    ("spawn_tile", "wrong share of 4s", spawner(tiles=(2, 4))),
    ("spawn_tile", "changed a tile", spawner(lambda rows, dice: (dice.randrange(2), 0), (64,))),
    ("is_game_over", "full means lost", lambda rows: not empty(rows)),
    ("is_game_over", "missed a move", looks_across_only),
    ("take_turn", "a turn for nothing", turn(lambda grid, way: True)),
    ("take_turn", "refused a move", turn(Grid.points)),
    ("take_turn", "no new tile", forgets_the_new_tile),
    ("take_turn", "changed a tile", spawns_on_the_old_rows),
    ("take_turn", "wrong points", scores_the_largest_tile),
    ("spawn_tile", "wrong share of 4s", nearly_fair(10)),
    ("spawn_tile", "wrong share of 4s", nearly_fair(8)),
    ("is_game_over", "saw a move that is not there", lambda rows: False),
    ("take_turn", "unfair cells", fills_the_first_gap),
    ("take_turn", "wrong share of 4s", turn(spawn=spawner(tiles=(2,)))),
]

RIGHT = [
    ("free_cells", empty),
    ("spawn_tile", spawner()),
    ("is_game_over", lambda rows: not Grid(rows).legal_moves),
    ("take_turn", turn()),
]
