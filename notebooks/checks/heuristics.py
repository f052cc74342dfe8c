"""Exercises on estimating the moves left, and on A*."""

import functools
import heapq
import random
from collections.abc import Callable, Iterator
from itertools import chain
from statistics import fmean

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlecheck.values import plain, size
from puzzlelib.sliding import Board, find_tile
from puzzlelib.solvers import manhattan_distance, misplaced_tiles, next_positions, trace_back

from .common import exchanged, pick
from .drawing import as_board
from .live import play_sliding
from .shortest_solutions import (
    GOES_IN_CIRCLES,
    SEARCHES,
    CameFrom,
    Distances,
    Rows,
    judge_route,
    leads_to,
    my_distance_table,
    positions,
    replayed,
    scrambled,
)

Estimate = Callable[[Rows], float]

START = [[1, 8, 2], [4, 3, 5], [0, 7, 6]]  # no solution lowers the estimate at every move
GUIDED = (
    "Ask `estimate` about each position that you go on from, and about no more than twice as many "
    "as such a search can need."
)
LEAST_GAIN = 0.25
SAMPLE_SIZE = 2000
LOOKED_UP = "Do you look the position up in `distances`? Work the guess out from `rows` alone."


def play_with_estimate(estimate: Function) -> object:
    return play_sliding(START, status=lambda rows: f"Your estimate: {estimate(plain(rows))}")


def blanks_way_home(rows: Rows) -> int:
    row, col = find_tile(rows, 0)
    return len(rows) - 1 - row + len(rows[0]) - 1 - col


COUNTED_THE_BLANK = (
    "Your answers count the blank too. It is not a tile: it gets home when the tiles do."
)


@declare(
    task="Return how many tiles are away from their own cell. The blank is not a tile.",
    cases=positions,
    hints=[
        "Visit every `row` and `col`, and ask which tile belongs there.",
        "The tile that belongs in a cell is `row * width + col + 1`. Count the cells that hold "
        "some other tile, but not the one that holds 0.",
    ],
    mistakes=[
        Mistake(
            "counted the blank",
            COUNTED_THE_BLANK,
            like=lambda rows: misplaced_tiles(rows) + (rows[-1][-1] != 0),
        ),
        Mistake(
            "counted those at home",
            "That is how many tiles are at home. The answer is the number of the others.",
            like=lambda rows: len(rows) * len(rows[0]) - 1 - misplaced_tiles(rows),
        ),
        Mistake(
            "off by one",
            "No tile is away from home here.",
            when=lambda got: got.expected == 0 and got.actual > 1,
            guess="Do you take cell (0, 0) to be the home of tile 1?",
        ),
    ],
    draw_input=as_board,
    shortcuts=[misplaced_tiles],
)
def my_misplaced_tiles(rows: Rows) -> int:
    """How many tiles are away from their own cell."""
    width = len(rows[0])
    count = 0
    for row in range(len(rows)):
        for col in range(width):
            tile = rows[row][col]
            if tile != 0 and tile != row * width + col + 1:
                count += 1
    return count


@declare(
    task="Return the total, over all tiles, of the rows and the columns between a tile and its "
    "home. The blank is not a tile.",
    cases=positions,
    hints=[
        "Counting from 0, tile `t` belongs at flat index `t - 1`.",
        "Its home row is `(t - 1) // width`, and its home column is `(t - 1) % width`.",
        "For every tile but 0, add `abs(row - home_row) + abs(col - home_col)` to a total.",
    ],
    mistakes=[
        Mistake(
            "counted the blank",
            COUNTED_THE_BLANK,
            like=lambda rows: manhattan_distance(rows) + blanks_way_home(rows),
        ),
        Mistake(
            "not 0 at the goal",
            "Every tile is at home here, so the answer is 0.",
            when=lambda got: got.expected == 0 and got.actual > 0,
            guess="Do you skip the blank, and take tile `t` to belong at flat index `t - 1`?",
        ),
    ],
    draw_input=as_board,
    play=play_with_estimate,
    shortcuts=[manhattan_distance],
)
def my_manhattan_distance(rows: Rows) -> int:
    """The moves needed if tiles could slide through each other."""
    width = len(rows[0])
    total = 0
    for row in range(len(rows)):
        for col in range(width):
            tile = rows[row][col]
            if tile != 0:
                home_row, home_col = (tile - 1) // width, (tile - 1) % width
                total += abs(row - home_row) + abs(col - home_col)
    return total


class WatchedEstimate:
    """An estimate that notes each position that it is asked about."""

    def __init__(self, estimate: Estimate = manhattan_distance) -> None:
        self.estimate, self.__name__ = estimate, estimate.__name__
        self.asked: list[Rows] = []

    def __call__(self, rows: Rows) -> float:
        self.asked.append(tuple(map(tuple, rows)))
        return self.estimate(rows)


def guided_journeys(dice: random.Random, most_steps: int, repeats: int) -> Iterator[Case]:
    for shape, most in [((2, 2), 5), ((2, 3), most_steps), ((3, 3), most_steps), ((4, 4), 10)]:
        goal = Board.solved(*shape).rows
        for steps in range(1, most + 1):
            for _ in range(repeats):
                yield scrambled(shape, steps, dice), goal, WatchedEstimate()
        yield goal, goal, WatchedEstimate()


# Few boards this small catch out a heap that is ordered by moves times estimate.
MISLEADING = (((2, 5, 1), (3, 0, 4)), Board.solved(2, 3).rows, WatchedEstimate())


def worth_a_look(start: Rows, length: int, estimate: Estimate) -> set[Rows]:
    """Every position that a guided search may meet, however it breaks its ties."""
    seen, ring = {start}, {start}
    for moves in range(length + 1):
        hopeful = [rows for rows in ring if moves + estimate(rows) <= length]
        ring = {after for rows in hopeful for _, after in next_positions(rows)} - seen
        seen |= ring
    return seen


def judge_guided_route(got: Attempt) -> None:
    start, goal, watched = *got.arguments[:2], got.given[2]
    judge_route(got, goal)
    if len(got.expected) < 4:
        return  # a search may well see the goal before it needs any estimate
    asked = set(watched.asked)
    # Whatever `estimate` guides, it is asked about each position on the way that it finds.
    for moves in range(1, len(got.actual) - 1):
        if (rows := replayed(start, got.actual[:moves])) not in asked:
            raise Wrong(
                "ignored the estimate",
                "Your route is right, but `estimate` did not guide the search: it was never asked "
                "about this position on the way.",
                {"Never asked about": as_board(rows)},
            )
    enough = len(worth_a_look(start, len(got.expected), watched.estimate))
    if len(asked) > 2 * enough:
        raise Wrong(
            "searched too much",
            f"Your route is right, but you asked `estimate` about {len(asked)} positions where "
            f"{enough} are enough.",
            guess="Do you judge a position by the moves made plus `estimate` of the moves left?",
        )


@declare(
    task="Return a shortest list of tiles that turns `start` into `goal`, by a search that "
    "judges a position by the moves so far plus `estimate`, as A* does. " + GUIDED,
    cases=lambda dice: sorted(
        [*guided_journeys(dice, 18, repeats=4), MISLEADING], key=lambda case: size(case[0])
    ),
    judge=judge_guided_route,
    hints=[
        "`heapq.heappop(heap)` takes out the pair with the lowest total.",
        "`after` is new if it is not in `moves_to`. If it is there, this way is shorter when "
        "`moves < moves_to[after]`.",
        "Store `moves` in `moves_to` and `(rows, tile)` in `came_from`. Then push "
        "`(moves + estimate(after), after)`, with `heapq.heappush(heap, ...)`.",
    ],
    mistakes=[
        Mistake(
            "not shortest",
            when=lambda got: (
                len(got.actual) > len(got.expected)
                and leads_to(got.arguments[0], got.actual, got.arguments[1])
            ),
            guess="Is the heap ordered by the moves so far plus the estimate? And when you "
            "find a shorter way to a position that you have seen, do you store it and "
            "push it again?",
        ),
        GOES_IN_CIRCLES,
    ],
    draw_input=as_board,
    shortcuts=SEARCHES,
)
def my_a_star(start: Rows, goal: Rows, estimate: Estimate) -> list[int] | None:
    """A shortest list of tiles that turns start into goal, found with the help of estimate."""
    came_from: CameFrom = {start: None}
    moves_to = {start: 0}
    heap = [(estimate(start), start)]
    while heap:
        total, rows = heapq.heappop(heap)  # noqa: RUF059 - as in the starter
        if rows == goal:
            return trace_back(came_from, rows)
        moves = moves_to[rows] + 1
        for tile, after in next_positions(rows):
            if after not in moves_to or moves < moves_to[after]:
                moves_to[after] = moves
                came_from[after] = (rows, tile)
                heapq.heappush(heap, (moves + estimate(after), after))
    return None


@functools.cache
def true_distances() -> tuple[Distances, list[Rows], list[Rows]]:
    """Every 3×3 distance and position, and those on which an estimate most easily goes too high."""
    distances = my_distance_table(Board.solved(3).rows)
    tight = [rows for rows in distances if distances[rows] - manhattan_distance(rows) <= 2]
    # Three tiles in reverse order are three pairs out of order, but cost only two detours.
    reversals = [
        rows
        for rows in distances
        if rows[1] == (6, 5, 4) or (rows[0][1], rows[1][1], rows[2][1]) == (8, 5, 2)
    ]
    return distances, list(distances), tight + reversals


def try_beyond_the_table(run: Function, solvable: list[Rows]) -> None:
    """No table of distances holds an unsolvable position, but a rule works on one as on any."""
    others = [plain(exchanged(rows, 1, 2)) for rows in solvable]
    if not fmean(run(rows) - manhattan_distance(rows) for rows in others) > 0:
        raise Wrong(
            "only for solvable positions",
            "On positions that cannot be solved, your estimate gains nothing on the Manhattan "
            "distance. Estimate them in the same way as the others.",
            guess=LOOKED_UP,
        )


def try_estimate(run: Function, dice: random.Random) -> str:
    distances, every, traps = true_distances()
    sample = [pick(every, dice) for _ in range(SAMPLE_SIZE)]
    guesses = {}
    for rows in chain(traps, sample):
        guesses[rows] = run(rows)
        if guesses[rows] > distances[rows]:
            raise Wrong(
                "guessed too high",
                f"You guessed {guesses[rows]:g} for this position, but it can be solved in "
                f"{distances[rows]}. An estimate may count only moves that every solution makes.",
                last_call=True,
            )
    gain = fmean(guesses[rows] - manhattan_distance(rows) for rows in sample)
    if not gain >= LEAST_GAIN:
        raise Wrong(
            "no sharper",
            f"No guess was too high, but your average gain on the Manhattan distance is "
            f"{gain:.2f} moves. Aim for {LEAST_GAIN} or more.",
        )
    if all(guesses[rows] == distances[rows] for rows in sample):
        raise Wrong(
            "the true distance",
            "Every answer is the true distance, which takes a table or a search to know. Work "
            "out a guess from the position alone.",
        )
    try_beyond_the_table(run, sample[:200])
    return (
        f"Never too high on {len(guesses):,} positions, and on average {gain:.2f} moves above "
        "the Manhattan distance."
    )


@declare(
    task="Return an estimate for a 3×3 position that is never too high, and beats the Manhattan "
    f"distance by {LEAST_GAIN} moves or more on average. Work it out from the position alone, "
    "with no search and no table of distances, and in the same way if it cannot be solved.",
    trial=try_estimate,
    mistakes=[Mistake("looked it up", error="KeyError", guess=LOOKED_UP)],
    hints=[
        "Add to `manhattan_distance(rows)` only moves that it has certainly missed: 2 for a row "
        "or column in which tiles that are at home there must get past each other.",
        "A tile's home is in row `(tile - 1) // 3` and in column `(tile - 1) % 3`.",
        "A list `tiles` is out of order if `tiles != sorted(tiles)`. Add 2 for each such row, and "
        "do the same for the columns. Leave out the blank.",
    ],
    draw_input=as_board,
    play=play_with_estimate,
    shortcuts=SEARCHES,
)
def my_sharper_estimate(rows: Rows) -> int:
    """The Manhattan distance, plus 2 for each line in which tiles must get past each other."""
    total = manhattan_distance(rows)
    for i in range(3):
        column = [line[i] for line in rows]
        in_home_row = [tile for tile in rows[i] if tile != 0 and (tile - 1) // 3 == i]
        in_home_column = [tile for tile in column if tile != 0 and (tile - 1) % 3 == i]
        for tiles in [in_home_row, in_home_column]:
            if tiles != sorted(tiles):
                total += 2
    return total
