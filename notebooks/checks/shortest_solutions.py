"""Exercises on breadth-first search."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlecheck.declaring import Attempt, Case, Mistake, Wrong, declare
from puzzlecheck.values import short
from puzzlelib.sliding import Board, find_tile, neighbours
from puzzlelib.solvers import a_star, breadth_first, next_positions, solve, trace_back

from .common import Shape, shuffled
from .drawing import as_board

Rows = tuple[tuple[int, ...], ...]  # from here on a position is a key, so it has no lists
Distances = dict[Rows, int]
CameFrom = dict[Rows, tuple[Rows, int] | None]

SEARCHES = (a_star, breadth_first, solve)


def scrambled(shape: Shape, steps: int, dice: random.Random) -> Rows:
    return Board.solved(*shape).scramble(steps, seed=str(dice.random())).rows


def positions(dice: random.Random) -> Iterator[Case]:
    """Every 2×2 position that can be solved, then random ones of other shapes."""
    yield from ((rows,) for rows in my_distance_table(Board.solved(2).rows))
    for shape in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (5, 4)]:
        for _ in range(25):
            yield (Board.random(*shape, seed=str(dice.random())).rows,)


def judge_one_move_away(got: Attempt) -> None:
    if any(isinstance(item[0], int) for item in got.actual):
        raise Wrong("not positions", "Return a list of whole positions, and nothing else.")
    if got.arguments[0] in got.actual:
        raise Wrong(
            "nothing moved",
            "One of your positions is the one that you started from.",
            guess="Do you swap the tile and the blank in the copy?",
        )
    if len(got.actual) > 1 and len(set(got.actual)) == 1:
        raise Wrong(
            "shared one copy",
            "All your positions are the same.",
            guess="Do you make a fresh copy of every row for each move?",
        )
    for rows in got.actual:
        if rows not in got.expected:
            raise Wrong(
                "not one move away",
                "One move cannot make this position. A move swaps the blank with a tile that "
                "shares an edge with it, and each move starts again from `rows`.",
                {"Out of reach": as_board(rows)},
            )
    if len(got.actual) != len(got.expected) or set(got.actual) != set(got.expected):
        raise Wrong(
            "wrong number of moves",
            f"There are {len(got.expected)} moves from here. List the result of each one once.",
        )


@declare(
    task="Return a list of every position that one move can make, each once, in any order. "
    "Make the moves yourself, without a `Board`.",
    cases=positions,
    judge=judge_one_move_away,
    hints=[
        "`find_tile(rows, 0)` gives the blank's cell, and `neighbours(cell, shape)` the cells "
        "beside it. The shape is `(len(rows), len(rows[0]))`.",
        "A tuple cannot be changed. For each neighbour, make a fresh copy that can: "
        "`[list(line) for line in rows]`.",
        "In the copy, put the neighbour's tile in the blank's cell and 0 in the neighbour's cell. "
        "Append the copy to your list.",
    ],
    draw_input=as_board,
    draw_output=lambda answer, _: [as_board(rows) for rows in answer],
    shortcuts=[next_positions, Board.move, Board.push],
)
def my_one_move_away(rows: Rows) -> list[list[list[int]]]:
    """Every position that one move can make."""
    row, col = find_tile(rows, 0)
    found = []
    for r, c in neighbours((row, col), (len(rows), len(rows[0]))):
        moved = [list(line) for line in rows]
        moved[row][col] = rows[r][c]
        moved[r][c] = 0
        found.append(moved)
    return found


def starts(dice: random.Random) -> Iterator[Case]:
    for shape in [(2, 2), (2, 3), (3, 2)]:
        yield (Board.solved(*shape).rows,)
        yield from ((scrambled(shape, steps, dice),) for steps in (3, 8, 15))


def judge_table(got: Attempt) -> None:
    """Compare two dictionaries of distances, nearest position first."""
    if got.actual.keys() - got.expected.keys():
        stranger = next(key for key in got.actual if key not in got.expected)
        raise Wrong(
            "wrong keys",
            "Your table has a key that is not one of the positions asked for.",
            {"The key": short(stranger)},
        )
    for rows, distance in got.expected.items():
        panels = {"This position": as_board(rows)}
        if rows not in got.actual:
            raise Wrong(
                "missed positions",
                f"Your table has {len(got.actual)} of the {len(got.expected)} positions, and lacks "
                f"this one, at distance {distance}.",
                panels,
                guess="Do you queue every new position, and go on until the queue is empty?",
            )
        if got.actual[rows] == distance:
            continue
        found = f"This position is at distance {distance}, but your table says {got.actual[rows]}."
        if distance == 0:
            label, guess = "start is not 0", "Does the start go in first, with 0, and stay so?"
        elif got.actual[rows] > distance:
            label = "the long way round"
            guess = "Do you take the oldest from the queue, and add 1 to that position's distance?"
        else:
            label, guess = "too near", "Is a new position one further than the one it came from?"
        raise Wrong(label, found, panels, guess=guess)


GOES_IN_CIRCLES = Mistake(
    "went in circles",
    error="endless loop",
    guess="Does a position go into the queue only the first time that you see it? "
    "Every move can be undone, so a search meets the same ones again and again.",
)


@declare(
    task="Return a dictionary from every position that can be reached to the fewest moves that "
    "reach it from `start`.",
    cases=starts,
    judge=judge_table,
    hints=[
        "Begin with `distances = {start: 0}` and `queue = deque([start])`.",
        "`while queue:` repeats until the queue is empty. Each time, take `queue.popleft()` and "
        "loop over its `next_positions`, which are `(tile, after)` pairs.",
        "If `after not in distances`, it is new: store `distances[rows] + 1` for it, and append "
        "it to the queue.",
    ],
    mistakes=[GOES_IN_CIRCLES],
    draw_input=as_board,
    shortcuts=SEARCHES,
)
def my_distance_table(start: Rows) -> Distances:
    """The fewest moves from start to every position that can be reached."""
    distances = {start: 0}
    queue = deque([start])
    while queue:
        rows = queue.popleft()
        for tile, after in next_positions(rows):  # noqa: B007 - as in the starter
            if after not in distances:
                distances[after] = distances[rows] + 1
                queue.append(after)
    return distances


def replayed(start: Rows, tiles: Sequence[Any]) -> Rows:
    """The position after an answer's moves, or Wrong if one of them cannot be made."""
    if not all(isinstance(tile, int) for tile in tiles):
        raise Wrong("not tiles", "List the number on each tile that moves, and nothing else.")
    board = Board(start)
    for turn, tile in enumerate(tiles, 1):
        if tile not in board.legal_moves:
            raise Wrong(
                "illegal move",
                f"Move {turn} of your answer is tile {tile}, which is not beside the blank then.",
                {f"Before move {turn}": board},
            )
        board = board.move(tile)
    return board.rows


def leads_to(start: Rows, tiles: Sequence[Any], goal: Rows) -> bool:
    try:
        return replayed(start, tiles) == goal
    except Wrong:
        return False


def judge_route(got: Attempt, goal: Rows) -> None:
    """Accept any shortest list of tiles from the first argument to the goal."""
    start = got.arguments[0]
    if got.expected is None:
        if got.actual is not None:
            raise Wrong("no such route", "No moves lead to this goal, so return `None`.")
        return
    if got.actual is None:
        raise Wrong("gave up", "Your function returned `None`, but this goal can be reached.")
    if not leads_to(start, got.actual, goal):
        if leads_to(start, got.actual[::-1], goal):
            raise Wrong("backwards", "These are the right tiles, but last first.")
        panels = {"Your moves end here": as_board(replayed(start, got.actual))}
        raise Wrong("misses the goal", "Your moves are legal, but do not end at the goal.", panels)
    if len(got.actual) > len(got.expected):
        raise Wrong(
            "not shortest",
            f"Your {len(got.actual)} moves reach the goal, but it takes only {len(got.expected)}.",
        )


def hills(dice: random.Random) -> Iterator[Case]:
    for shape in [(2, 2), (2, 3), (3, 2)]:
        table = my_distance_table(Board.solved(*shape).rows)
        some = shuffled(list(table), dice)[:25]
        yield from ((rows, table) for rows in sorted(some, key=lambda rows: table[rows] or 1.5))


def goal_of(rows: Rows) -> Rows:
    return Board.solved(len(rows), len(rows[0])).rows


@declare(
    task="Return the tiles to move, in order, to solve `rows` in the fewest moves. `distances` "
    "holds every position's distance from the goal. Leave it unchanged.",
    cases=hills,
    judge=lambda got: judge_route(got, goal_of(got.arguments[0])),
    hints=[
        "If a position is 9 moves from the goal, one of its next positions must be 8 moves away.",
        "Repeat `while distances[rows] > 0`. Look through `next_positions(rows)` for a position "
        "with a smaller distance.",
        "When you find one, append its tile, set `rows` to it, and leave the inner loop with "
        "`break`.",
    ],
    mistakes=[
        Mistake(
            "never arrived",
            error="endless loop",
            guess="Does each pass of your loop find a position with a smaller distance, and move "
            "to it?",
        )
    ],
    draw_input=as_board,
    shortcuts=SEARCHES,
)
def my_walk_downhill(rows: Rows, distances: Distances) -> list[int]:
    """The tiles of a shortest solution, read from a table of distances to the goal."""
    tiles = []
    while distances[rows] > 0:
        for tile, after in next_positions(rows):
            if distances[after] < distances[rows]:
                tiles.append(tile)
                rows = after
                break
    return tiles


def journeys(dice: random.Random) -> Iterator[Case]:
    for shape, most in [((2, 2), 6), ((2, 3), 16), ((3, 2), 9), ((3, 3), 11), ((4, 4), 7)]:
        goal = Board.solved(*shape).rows
        yield from ((scrambled(shape, steps, dice), goal) for steps in range(1, most + 1))
        yield goal, goal
        yield scrambled(shape, 3, dice), scrambled(shape, 4, dice)
    yield ((2, 1), (3, 0)), ((1, 2), (3, 0))
    yield ((2, 1, 3), (4, 5, 0)), ((1, 2, 3), (4, 5, 0))


@declare(
    task="Return a shortest list of tiles that turns `start` into `goal`, or `None` if none does. "
    "Boards go up to 4×4, and a call may take 2 seconds.",
    cases=journeys,
    judge=lambda got: judge_route(got, got.arguments[1]),
    optional=True,
    hints=[
        "Start from `distance_table`, and stop as soon as you take the goal from the queue.",
        "At the goal, `trace_back(came_from, rows)` gives the route.",
        "If `after not in came_from`, store `(rows, tile)` for it, and append it to the queue.",
    ],
    mistakes=[GOES_IN_CIRCLES],
    draw_input=lambda start, goal: [as_board(start), as_board(goal)],
    shortcuts=SEARCHES,
)
def my_breadth_first(start: Rows, goal: Rows) -> list[int] | None:
    """A shortest list of tiles that turns start into goal, or None if there is none."""
    came_from: CameFrom = {start: None}
    queue = deque([start])
    while queue:
        rows = queue.popleft()
        if rows == goal:
            return trace_back(came_from, rows)
        for tile, after in next_positions(rows):
            if after not in came_from:
                came_from[after] = (rows, tile)
                queue.append(after)
    return None
