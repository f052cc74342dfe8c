"""Answers that learners give in lesson 04."""

import random

from puzzlelib.sliding import find_tile, neighbours, random_walk


def walking(*, avoids=True, seeds="once", clears=True, extra=0):
    def walk(rows, steps, seed):
        if seeds == "once":
            random.seed(seed)
        rows, previous = [list(row) for row in rows], None
        blank = find_tile(rows, 0)
        for _ in range(steps + extra):
            if seeds == "every step":
                random.seed(seed)
            beside = neighbours(blank, (len(rows), len(rows[0])))
            choices = [cell for cell in beside if not avoids or cell != previous]
            row, col = choices[int(random.random() * len(choices))]
            rows[blank[0]][blank[1]] = rows[row][col]
            if clears:
                rows[row][col] = 0
            previous, blank = blank, (row, col)
        return rows

    return walk


def stepping(choose, *, clears=True):
    def step(rows, dice):
        rows, (row, col) = [list(row) for row in rows], find_tile(rows, 0)
        r, c = choose(neighbours((row, col), (len(rows), len(rows[0]))), dice)
        rows[row][col], rows[r][c] = rows[r][c], 0 if clears else rows[r][c]
        return rows

    return step


def rolls_until_it_can_move(rows, steps, seed):
    dice, rows = random.Random(seed), [list(row) for row in rows]
    path = [None, find_tile(rows, 0)]
    while len(path) < steps + 2:
        (row, col), (down, across) = path[-1], dice.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        r, c = row + down, col + across
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and (r, c) != path[-2]:
            rows[row][col], rows[r][c] = rows[r][c], 0
            path.append((r, c))
    return rows


def cancels_in_one_pass(path):
    kept, i = [], 0
    while i < len(path):
        if path[i + 2 : i + 3] == [path[i]]:
            i += 2
        else:
            kept.append(path[i])
            i += 1
    return kept


def cancels_until_done(path):
    shorter = cancels_in_one_pass(path)
    return path if shorter == path else cancels_until_done(shorter)


def cuts_back_to_any_visit(path):
    kept = []
    for cell in path:
        if cell in kept:
            del kept[kept.index(cell) :]
        kept.append(cell)
    return kept


def without(path, offset):
    """Drops one cell of each there-and-back: the middle one, or the last."""
    turns = [i + offset for i in range(len(path) - 2) if path[i] == path[i + 2]]
    return [cell for i, cell in enumerate(path) if i not in turns]


WRONG = [
    ("pick_at_random", "not an item", lambda items, dice: int(dice.random() * len(items))),
    ("pick_at_random", "never picked", lambda xs, dice: xs[int(dice.random() * (len(xs) - 1))]),
    ("pick_at_random", "unfair", lambda xs, dice: xs[round(dice.random() * (len(xs) - 1))]),
    ("pick_at_random", "IndexError", lambda xs, dice: xs[round(dice.random() * len(xs))]),
    ("pick_at_random", "ignored the dice", lambda items, dice: random.choice(items)),
    ("random_step", "did not move", lambda rows, dice: rows),
    ("random_step", "wrong shape", lambda rows, dice: [rows[0]]),
    ("random_step", "lost a tile", stepping(lambda cells, dice: cells[0], clears=False)),
    ("random_step", "illegal move", lambda rows, dice: random_walk(rows, 3, 1)),
    ("random_step", "never picked", stepping(lambda cells, dice: dice.choice(cells[:2]))),
    ("random_step", "unfair", stepping(lambda cells, dice: dice.choice(cells + cells[:1]))),
    ("random_step", "ignored the dice", stepping(lambda cells, dice: random.choice(cells))),
    (
        "count_reversals",
        "wrong answer",
        lambda path: sum(path[i] == path[i - 1] for i in range(1, len(path))),
    ),
    (
        "count_reversals",
        "counted every revisit",
        lambda path: sum(path[i] in path[:i] for i in range(len(path))),
    ),
    (
        "count_reversals",
        "wrapped round",
        lambda path: sum(cell == path[i - 2] for i, cell in enumerate(path)),
    ),
    (
        "count_reversals",
        "IndexError",
        lambda path: sum(cell == path[i + 2] for i, cell in enumerate(path)),
    ),
    ("random_walk", "turned back", walking(avoids=False)),
    ("random_walk", "ignored the seed", walking(seeds="never")),
    ("random_walk", "not random enough", walking(seeds="every step")),
    ("random_walk", "lost a tile", walking(clears=False)),
    ("random_walk", "wrong number of steps", walking(extra=-1)),
    ("cancel_reversals", "a reversal remains", cancels_in_one_pass),
    ("cancel_reversals", "cut out a loop", cuts_back_to_any_visit),
    ("cancel_reversals", "stands still", lambda path: without(path, 1)),
    ("cancel_reversals", "ends elsewhere", lambda path: without(path, 2)),
]

RIGHT = [
    ("pick_at_random", lambda items, dice: dice.choice(items)),
    ("pick_at_random", lambda items, dice: min(items, key=lambda _: dice.random())),
    ("count_reversals", lambda path: sum(a == b for a, b in zip(path, path[2:], strict=False))),
    ("random_step", stepping(lambda cells, dice: dice.choice(cells))),
    ("random_walk", random_walk),
    ("random_walk", walking()),
    ("random_walk", rolls_until_it_can_move),
    ("cancel_reversals", cancels_until_done),
]
