"""Exercises on recursion, IDA*, pattern databases and large boards."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlecheck.declaring import Attempt, Case, Mistake, Wrong, declare
from puzzlelib.sliding import Board, find_tile
from puzzlelib.solvers import next_positions, row_by_row

from .common import pick, shuffled
from .drawing import as_board
from .heuristics import GUIDED, Estimate, WatchedEstimate, guided_journeys, judge_guided_route
from .shortest_solutions import (
    GOES_IN_CIRCLES,
    SEARCHES,
    Rows,
    judge_table,
    my_distance_table,
    replayed,
    scrambled,
)

Blurred = tuple[tuple[Any, ...], ...]

NEVER_STOPS = Mistake(
    "no base case",
    error="RecursionError",
    guess="Does each call get one move fewer, and stop when there are not enough left?",
)


def budgets(dice: random.Random) -> Iterator[Case]:
    for shape in [(2, 2), (2, 3), (3, 3)]:
        goal = Board.solved(*shape).rows
        for steps in range(6):
            for rows in dict.fromkeys(scrambled(shape, steps, dice) for _ in range(4)):
                yield from ((rows, goal, limit) for limit in range(7))


def in_exactly(rows: Rows, goal: Rows, limit: int) -> bool:
    if limit == 0:
        return rows == goal
    return any(in_exactly(after, goal, limit - 1) for _, after in next_positions(rows))


def in_fewer_than(rows: Rows, goal: Rows, limit: int) -> bool:
    return any(in_exactly(rows, goal, moves) for moves in range(limit))


@declare(
    task="Return True if `limit` moves or fewer can turn `rows` into `goal`, and False if not.",
    cases=budgets,
    hints=[
        "There are two base cases. At the goal, the answer is True. Anywhere else with a limit of "
        "0, it is False.",
        "Otherwise ask your own function about each of `next_positions(rows)`, with `limit - 1`.",
        "Return True as soon as one of them says True. Return False only after the loop.",
    ],
    mistakes=[
        NEVER_STOPS,
        Mistake(
            "used every move",
            "Your function says `True` only if exactly `limit` moves reach the goal. Moves "
            "may be left over.",
            like=in_exactly,
        ),
        Mistake(
            "one move short",
            "Your function allows one move too few. Reaching the goal with the very last "
            "move counts.",
            like=in_fewer_than,
        ),
        Mistake(
            "one move too many",
            "Your function allows one move too many. With a limit of 0, no move may be made.",
            like=lambda rows, goal, limit: in_fewer_than(rows, goal, limit + 2),
        ),
    ],
    draw_input=as_board,
    shortcuts=SEARCHES,
    alias="route_within",
)
def my_solvable_within(rows: Rows, goal: Rows, limit: int) -> bool:
    """Can limit moves or fewer turn rows into goal?"""
    if rows == goal:
        return True
    if limit == 0:
        return False
    for tile, after in next_positions(rows):  # noqa: SIM110, B007 - as in the starter
        if my_solvable_within(after, goal, limit - 1):
            return True
    return False


def no_guess(rows: Rows) -> int:
    return 0


# Eight moves from the goal, though its Manhattan distance is 4: no first limit is enough.
UNGUIDED = (((4, 2, 3), (5, 1, 0)), Board.solved(2, 3).rows, WatchedEstimate(no_guess))


def judge_deepening(got: Attempt) -> None:
    """With no estimate to follow, a queue never comes back from far away, and IDA* must."""
    judge_guided_route(got)
    start, _, watched = got.given
    if watched.estimate is no_guess:
        distances = my_distance_table(start)
        depths = [distances[rows] for rows in watched.asked]
        far = next((place for place, depth in enumerate(depths) if depth >= 5), len(depths))
        if min(depths[far:], default=5) > 1:
            raise Wrong(
                "not depth first",
                "Your route is right, but once your search was 5 moves deep it never asked "
                "`estimate` about a position near the start again. IDA* starts afresh with each "
                "limit, which is why it needs almost no memory.",
                guess="Do you keep a heap, a queue or a table of the positions that you have seen?",
            )


@declare(
    task="Return a shortest list of tiles that turns `start` into `goal`, by depth-first searches "
    "with a rising limit that turn back when `estimate` exceeds the moves left. Keep no queue "
    "and no table from one search to the next. " + GUIDED,
    cases=lambda dice: [*guided_journeys(dice, 14, repeats=2), UNGUIDED],
    judge=judge_deepening,
    hints=[
        "`dive` is `route_within` with one more base case: if `estimate(rows) > limit`, return "
        "`None`.",
        "Inside its loop, `rest = dive(after, limit - 1, tile)`. If `rest is not None`, return "
        "`[tile] + rest`.",
        "Call `dive(start, limit, None)`, and add 1 to the limit until its answer `is not None`. "
        "An empty list is an answer too.",
    ],
    mistakes=[
        NEVER_STOPS,
        Mistake(
            "never finished",
            error="endless loop",
            guess="Does your limit rise after each failure? Do you turn back when "
            "`estimate(rows)` is above the moves left? And does `[]` count as an "
            "answer?",
        ),
    ],
    draw_input=as_board,
    shortcuts=SEARCHES,
)
def my_ida_star(start: Rows, goal: Rows, estimate: Estimate) -> list[int]:
    """A shortest list of tiles that turns start into goal, found with almost no memory."""

    def dive(rows: Rows, limit: int, last: int | None) -> list[int] | None:
        """Tiles that reach the goal within the limit, or None."""
        if rows == goal:
            return []
        if limit == 0 or estimate(rows) > limit:
            return None
        for tile, after in next_positions(rows):
            if tile != last:
                rest = dive(after, limit - 1, tile)
                if rest is not None:
                    return [tile] + rest  # noqa: RUF005
        return None

    limit = 0
    while True:
        tiles = dive(start, limit, None)
        if tiles is not None:
            return tiles
        limit += 1


def rub_out(rows: Rows, pattern: Sequence[int]) -> Blurred:
    """The position with "?" in place of every tile that is not in the pattern."""
    lines = [[tile if tile == 0 or tile in pattern else "?" for tile in row] for row in rows]
    return tuple([tuple(line) for line in lines])


def patterns(dice: random.Random) -> Iterator[Case]:
    yield Board.solved(2).rows, [1]
    for height, width, size in [(2, 2, 2), (2, 3, 1), (2, 3, 2), (3, 2, 3), (3, 3, 2), (4, 4, 1)]:
        for _ in range(2):
            pattern = sorted(shuffled(range(1, height * width), dice)[:size])
            yield Board.solved(height, width).rows, pattern


def judge_pattern_table(got: Attempt) -> None:
    goal, pattern = got.arguments
    if goal in got.actual:
        raise Wrong(
            "did not blur",
            "Your table holds the whole goal. Every tile that is not in the pattern, "
            f'`{pattern}`, should be `"?"`.',
        )
    judge_table(got)


@declare(
    task="Return a dictionary from every blurred position to its fewest moves from the blurred "
    'goal. Blurring puts "?" in place of each tile that is not in `pattern`, and keeps the blank. '
    "Leave `pattern` unchanged.",
    cases=patterns,
    judge=judge_pattern_table,
    hints=[
        "Begin with `start = rub_out(goal, pattern)`.",
        "`next_positions` only looks for the 0, so it works on blurred positions as they are.",
        "The rest is `distance_table` from lesson 10, started from the blurred goal.",
    ],
    mistakes=[GOES_IN_CIRCLES],
    draw_input=as_board,
    shortcuts=SEARCHES,
)
def my_pattern_table(goal: Rows, pattern: Sequence[int]) -> dict[Blurred, int]:
    """The fewest moves between the blurred goal and every blurred position."""
    start = rub_out(goal, pattern)
    table = {start: 0}
    queue = deque([start])
    while queue:
        blurred = queue.popleft()
        for _, after in next_positions(blurred):
            if after not in table:
                table[after] = table[blurred] + 1
                queue.append(after)
    return table


def errands(dice: random.Random) -> Iterator[Case]:
    for height, width, count in [(2, 2, 4), (2, 3, 8), (3, 3, 8), (4, 4, 6), (4, 6, 3), (7, 7, 2)]:
        for _ in range(count):
            board = Board.random(height, width, seed=str(dice.random()))
            yield board.rows, pick(range(1, height * width), dice)
    yield Board.solved(3).rows, 5


def judge_errand(got: Attempt) -> None:
    rows, tile = got.arguments
    end = replayed(rows, got.actual)
    home = divmod(tile - 1, len(rows[0]))
    if find_tile(end, tile) != home:
        raise Wrong(
            "not home",
            f"Your moves leave tile {tile} at {find_tile(end, tile)}, but its home is {home}.",
            {"Your moves end here": as_board(end)},
        )


@declare(
    task="Return any list of tiles to move that brings `tile` to its home. The other tiles may "
    "end anywhere. Boards go up to 7×7, and a call may take 2 seconds.",
    cases=errands,
    judge=judge_errand,
    hints=[
        "The tile's home is the cell of the flat index `tile - 1`. Stop when "
        "`find_tile(position, tile)` is that cell.",
        "The pair that matters is `(find_tile(after, 0), find_tile(after, tile))`.",
        "The queue holds `(position, route)` pairs, and the route to `after` is `route + [moved]`.",
    ],
    mistakes=[
        Mistake(
            "searched whole positions",
            error="endless loop",
            guess="Are you searching whole positions? There are far too many. Two can count "
            "as the same if the blank and `tile` are in the same cells in both.",
        )
    ],
    draw_input=as_board,
    shortcuts=[*SEARCHES, row_by_row],
)
def my_fetch_tile(rows: Rows, tile: int) -> list[int]:
    """Moves that bring one tile home, on a board of any size."""
    home = divmod(tile - 1, len(rows[0]))
    seen = set()
    queue: deque[tuple[Rows, list[int]]] = deque([(rows, [])])
    while True:
        position, route = queue.popleft()
        if find_tile(position, tile) == home:
            return route
        for moved, after in next_positions(position):
            cells = (find_tile(after, 0), find_tile(after, tile))
            if cells not in seen:
                seen.add(cells)
                queue.append((after, route + [moved]))  # noqa: RUF005
