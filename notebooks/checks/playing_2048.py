"""Exercises on programs that play 2048, and on comparing them."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlelib import Game
from puzzlelib.game2048 import DIRECTIONS, Grid
from puzzlelib.solvers import best_move, expectimax

from .common import pick, random_rows
from .drawing import as_grid

Evaluate = Callable[[Grid], float]

TARGET_TILE = 128
GAME_COUNT = 40
WINS_NEEDED = 30


def watch_player(player: Function) -> object:
    from puzzlelib.widgets import explore, step_through

    def frames(size: int, seed: int) -> Iterator[object]:
        game = Game(Grid.random(size, seed=seed), seed=seed)
        yield game.state, "The start"
        while not game.is_over:
            direction = player(game.state)
            game.move(direction)
            yield game.state, f"Moved {direction}. Score: {game.score:,}"

    return explore(
        lambda size, seed: step_through(frames(size, seed), delay=0.15, live=True),
        size=[3, 4],
        seed=range(1, 21),
    )


def random_grids(dice: random.Random, tiles: Sequence[int]) -> Iterator[Grid]:
    for shape, count in [((2, 2), 30), ((2, 3), 20), ((3, 3), 30), ((4, 4), 20)]:
        yield from (Grid(random_rows(tiles, shape, dice)) for _ in range(count))


def check_direction(grid: Grid, direction: object) -> None:
    if direction not in DIRECTIONS:
        message = 'A player returns a direction, such as `"left"`.'
        raise Wrong("not a direction", message, last_call=True)
    if direction not in grid.legal_moves:
        rule = "A player chooses among `grid.legal_moves`."
        message = f"Moving {direction} changes nothing here. {rule}"
        raise Wrong("illegal move", message, last_call=True)


def judge_greedy(got: Attempt) -> None:
    (grid,) = got.arguments
    check_direction(grid, got.actual)
    if grid.points(got.actual) < grid.points(got.expected):
        raise Wrong(
            "not the most points",
            f"Moving {got.actual} scores {grid.points(got.actual)}, but moving {got.expected} "
            f"scores {grid.points(got.expected)}.",
        )


@declare(
    task="Return a legal direction that scores the most points right now. Any will do in a tie.",
    cases=lambda dice: [
        (grid,) for grid in random_grids(dice, [0, 2, 2, 4, 4, 8]) if grid.legal_moves
    ],
    judge=judge_greedy,
    hints=[
        "`grid.legal_moves` lists the choices, and `grid.points(direction)` is what one scores.",
        "Start with the first legal move as the best so far. Replace it whenever another scores "
        "more, and return it after the loop.",
    ],
    draw_input=as_grid,
    play=watch_player,
)
def my_greedy_player(grid: Grid) -> str:
    """A legal direction that scores the most points right now."""
    best = grid.legal_moves[0]
    for direction in grid.legal_moves:
        if grid.points(direction) > grid.points(best):
            best = direction
    return best


def score_lists(dice: random.Random) -> Iterator[Case]:
    yield from [([100, 300],), ([10, 10, 10, 50],), ([40, 40, 40],)]
    for count in (2, 3, 5, 10, 30, 100):
        for _ in range(5):
            yield ([pick(range(0, 2000, 4), dice) for _ in range(count)],)


@declare(
    task="Return two standard errors: twice the standard deviation of the scores, divided by the "
    "square root of how many there are. Do not round it, and leave `scores` unchanged.",
    cases=score_lists,
    hints=[
        "`statistics.stdev(scores)` is the standard deviation.",
        "The square root of the number of games is `len(scores) ** 0.5`. Do not round the answer.",
    ],
    mistakes=[
        Mistake(
            "one standard error",
            "That is one standard error, which misses about one time in three. The bar is two.",
            like=lambda scores: statistics.stdev(scores) / len(scores) ** 0.5,
        ),
        Mistake(
            "no square root",
            "That is what comes of dividing by the number of games. Luck fades more slowly: "
            "by its square root.",
            like=lambda scores: 2 * statistics.stdev(scores) / len(scores),
        ),
        Mistake(
            "spread of single games",
            "That is how much single games vary. Their average is steadier, by the square "
            "root of the number of games.",
            like=lambda scores: 2 * statistics.stdev(scores),
        ),
        Mistake(
            "deviation too small",
            "That comes from a standard deviation that divides by the number of games. For "
            "a sample it divides by one fewer, as `statistics.stdev` does.",
            like=lambda scores: 2 * statistics.pstdev(scores) / len(scores) ** 0.5,
        ),
    ],
)
def my_error_bar(scores: Sequence[int]) -> float:
    """How far the true average may be from the average of these scores."""
    standard_error: float = statistics.stdev(scores) / len(scores) ** 0.5
    return 2 * standard_error


def room(grid: Grid) -> float:
    return len(grid.empty_cells)


def cornered(grid: Grid) -> float:
    """A tile counts in full in the top left corner, and half as much for each step away."""
    total = 0.0
    for row, line in enumerate(grid.rows):
        for col, tile in enumerate(line):
            total += tile / 2 ** (row + col)
    return total


def afterstates(dice: random.Random) -> Iterator[Case]:
    yield from ((Grid.parse(text), room) for text in ["2 0/8 16", "2 0/2 0", "8 0/16 8"])
    for grid in random_grids(dice, [0, 2, 4, 8, 16]):
        if grid.empty_cells:
            yield grid, pick([room, cornered], dice)


def miscounted(combine: Function = max, chance_of_two: float = 0.9) -> Function:
    """The expected worth, with another way to choose a move or other odds for the new tile."""

    def worth_of(grid: Grid, evaluate: Evaluate) -> float:
        return statistics.fmean(
            sum(
                chance * combine([evaluate(new.move(way)) for way in new.legal_moves] or [0])
                for tile, chance in [(2, chance_of_two), (4, 1 - chance_of_two)]
                for new in [grid.place(cell, tile)]
            )
            for cell in grid.empty_cells
        )

    return worth_of


@declare(
    task="Return the average, over every tile that may appear, of `evaluate` after the best move "
    "that follows. A tile that ends the game is worth 0.",
    cases=afterstates,
    hints=[
        "Loop over `grid.empty_cells`, and inside that over `[(2, 0.9), (4, 0.1)]`. "
        "`grid.place(cell, tile)` is the grid with the new tile.",
        "For that grid, start with `best = 0`, and raise it to the highest "
        "`evaluate(spawned.move(direction))` among its legal moves.",
        "Add up `chance * best`. At the very end, divide by the number of empty cells.",
    ],
    mistakes=[
        Mistake(
            "2 and 4 equally likely",
            "Your answers take a 2 and a 4 to be equally likely. A 2 appears nine times in ten.",
            like=miscounted(chance_of_two=0.5),
        ),
        Mistake(
            "forgot the 4",
            "Your answers take every new tile to be a 2. One in ten is a 4.",
            like=miscounted(chance_of_two=1),
        ),
        Mistake(
            "averaged the moves",
            "Your answers average over the moves. Only the new tile is luck: the move is "
            "your choice, so the best one counts.",
            like=miscounted(statistics.fmean),
        ),
        Mistake(
            "total, not average",
            "That is the total over the empty cells. The tile lands in only one of them, so "
            "the answer is their average.",
            like=lambda grid, evaluate: expectimax(grid, 1, evaluate) * len(grid.empty_cells),
        ),
    ],
    draw_input=as_grid,
    shortcuts=[expectimax],
)
def my_expected_worth(grid: Grid, evaluate: Evaluate) -> float:
    """The average worth of a grid, after one new tile and the best reply to it."""
    total = 0.0
    for cell in grid.empty_cells:
        for tile, chance in [(2, 0.9), (4, 0.1)]:
            spawned = grid.place(cell, tile)
            best = 0.0
            for direction in spawned.legal_moves:
                best = max(best, evaluate(spawned.move(direction)))
            total += chance * best
    return total / len(grid.empty_cells)


def played_for_the_target(run: Function, seed: int | str) -> Grid:
    """The last grid of a game that stops at the target tile."""
    game = Game(Grid.random(3, seed=seed), seed=seed)
    while not game.is_over and not has_target(game.state):
        direction = run(game.state)
        check_direction(game.state, direction)
        game.move(direction)
    return game.state


def has_target(grid: Grid) -> bool:
    return any(TARGET_TILE in row for row in grid.rows)


def try_player(run: Function, dice: random.Random) -> str:
    wins = losses = 0
    while wins < WINS_NEEDED:
        grid = played_for_the_target(run, str(dice.random()))
        wins += has_target(grid)
        losses += not has_target(grid)
        if losses > GAME_COUNT - WINS_NEEDED:
            raise Wrong(
                "not strong enough",
                f"Your player made a {TARGET_TILE} in {wins} of its first {wins + losses} games, "
                f"so it cannot reach {WINS_NEEDED} of {GAME_COUNT}.",
                {"How its last game ended": grid},
                guess="When you watch it lose, are its large tiles kept apart by small ones?",
            )
    return f"Your player made a {TARGET_TILE} in {wins} of its first {wins + losses} games."


@declare(
    task=f"Return a legal direction, well enough to make a {TARGET_TILE} tile on a 3×3 grid in "
    f"{WINS_NEEDED} games out of {GAME_COUNT}. A move may take 2 seconds, and all the games 120.",
    trial=try_player,
    hints=[
        "Keep the search of `careful_player`, and give it a better function than `room`.",
        "Good players keep their largest tile in a corner, with the next largest beside it.",
        "Add up the tiles, each times a weight for its cell. Let the weight be 1 in one corner, "
        "and halve with every step away from it.",
    ],
    draw_input=as_grid,
    play=watch_player,
    patience=120,
    shortcuts=[best_move],
)
def my_strong_player(grid: Grid) -> str:
    """The direction that does most to keep the large tiles in a corner."""

    def evaluate(after: Grid) -> float:
        total = 0.0
        for row, line in enumerate(after.rows):
            for col, tile in enumerate(line):
                total += tile / 2 ** (row + col)
        return total

    def worth(direction: str) -> float:
        return expectimax(grid.move(direction), 1, evaluate)

    return max(grid.legal_moves, key=worth)
