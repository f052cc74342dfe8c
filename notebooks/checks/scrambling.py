"""Exercises on random choices and on the blank's random walk."""

import functools
import random
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from puzzlecheck.declaring import Case, Function, Mistake, Wrong, declare
from puzzlelib.sliding import Board, find_tile, is_solvable, neighbours, random_walk

from .common import Cell, Rows, as_lists, exchanged
from .drawing import as_board
from .fairness import is_exactly_fair, new_seed
from .judges import OTHER_DICE
from .live import play_sliding

FIRST_ROLLS, ROLLS = 100, 1500
SLACK = 2.5  # five standard deviations or more, so a fair pick does not fail by bad luck


def pick(items: Sequence[Any], dice: random.Random) -> Any:
    """As in the lesson: one of the items, each as likely as any other."""
    return items[int(dice.random() * len(items))]


def check_picks(items: Sequence[Any], picks: list[Any]) -> None:
    shares = [picks.count(item) / len(picks) for item in items]
    tally = {f"{len(picks):,} picks": "\n".join(f"{i}: {picks.count(i)} times" for i in items)}
    if 0 in shares:
        message = f"`{items[shares.index(0)]!r}` was never picked. Every item needs its chance."
        raise Wrong("never picked", message, tally)
    if any(abs(share - 1 / len(items)) > SLACK / len(picks) ** 0.5 for share in shares):
        message = "Some items are picked more often than others."
        raise Wrong("unfair", message, tally, guess="Do you roll once, and round down?")


def try_choosing(items: Sequence[Any], choose: Function, dice: random.Random) -> None:
    """See that `choose(dice)` is fair to the items, and follows its dice."""
    seed = new_seed(dice)
    rolled, again = random.Random(seed), random.Random(seed)
    picks = [choose(rolled) for _ in range(FIRST_ROLLS)]
    check_picks(items, picks)
    if [choose(again) for _ in range(60)] != picks[:60]:
        raise Wrong(
            "ignored the dice", "Dice with the same seed gave other picks.", guess=OTHER_DICE
        )
    if not is_exactly_fair(choose, dict.fromkeys(items, 1 / len(items)), dice):
        check_picks(items, picks + [choose(rolled) for _ in range(ROLLS - FIRST_ROLLS)])


def try_picking(run: Function, dice: random.Random) -> str:
    def picked(items: Sequence[Any], rolled: random.Random) -> Any:
        item = run(items, rolled)
        if item not in items:
            message = "Your answer is not one of the items."
            raise Wrong("not an item", message, guess="Is it an index?", last_call=True)
        return item

    for items in (["up", "down"], [20, 10, 0], [(0, 1), (1, 0), (1, 2), (2, 1)], ["only"]):
        try_choosing(items, functools.partial(picked, items), dice)
    return "`my_pick_at_random` gives every item the same chance."


@declare(
    task="Return one of the items, each as likely as any other. Roll only the `dice` that you are "
    "given, and leave `items` unchanged.",
    trial=try_picking,
    mistakes=[
        Mistake(
            "IndexError",
            error="IndexError",
            guess="Is the roll stretched by `len(items)`, and then rounded down, as `int` does it?",
        ),
    ],
    alias="pick",
    hints=[
        "With three items you need the index 0, 1 or 2, each a third of the time.",
        "`dice.random() * 3` is at least 0 and less than 3. What does `int` make of it?",
        "Use `len(items)` in place of 3, and return the item at that index.",
    ],
)
def my_pick_at_random(items: Sequence[Any], dice: random.Random) -> Any:
    """One of the items, each as likely as any other."""
    roll = dice.random()
    index = int(roll * len(items))
    return items[index]


def stepped_to(run: Function, start: Board, dice: random.Random) -> Cell:
    """Where the learner's step takes the blank, once it is known to be a legal move."""
    rows = as_lists(start)
    stepped = list(map(list, run(rows, dice)))
    if sorted(map(len, stepped)) != list(map(len, rows)):
        raise Wrong("wrong shape", "Return rows of the same shape as before.", last_call=True)
    check_the_tiles(rows, stepped)
    row, col = find_tile(stepped, 0)
    if stepped == rows:
        raise Wrong("did not move", "Nothing has moved.", last_call=True)
    is_swap = stepped == exchanged(rows, 0, rows[row][col])
    if not (is_swap and (row, col) in neighbours(start.blank, start.shape)):
        message = "One step swaps the blank with one of its neighbours, and changes nothing else."
        raise Wrong("illegal move", message, last_call=True)
    return row, col


def check_the_tiles(before: Rows, after: Sequence[Sequence[int]]) -> None:
    if sorted(chain(*after)) != sorted(chain(*before)):
        raise Wrong("lost a tile", "A tile has been lost or doubled.", last_call=True)


def try_stepping(run: Function, dice: random.Random) -> str:
    for shape in [(2, 2), (3, 3), (2, 4), (4, 2)]:
        goal = as_lists(Board.solved(*shape))
        for displaced in range(shape[0] * shape[1]):
            start = Board(exchanged(goal, 0, displaced))
            ways = set(neighbours(start.blank, shape))
            for _ in range(FIRST_ROLLS):
                if ways:
                    ways.discard(stepped_to(run, start, dice))
            if ways:
                message = (
                    f"In {FIRST_ROLLS} steps from here, the blank never went to `{min(ways)}`."
                )
                guess = "Do you pick among all its neighbours, with the `dice` that you are given?"
                raise Wrong("never picked", message, {"Input": as_board(start.rows)}, guess=guess)
    middle = Board.parse("1 2 3/4 0 6/7 5 8")
    try_choosing(neighbours((1, 1), (3, 3)), functools.partial(stepped_to, run, middle), dice)
    return "`my_random_step` keeps to the rules, and gives every neighbour the same chance."


@declare(
    task="Return new rows, after the blank swaps with one of its neighbours, each as likely as any "
    "other. Roll only the `dice` that you are given, and leave `rows` unchanged.",
    trial=try_stepping,
    hints=[
        "Find, pick, swap. `find_tile(rows, 0)` is the blank's `(row, col)`.",
        "`neighbours((row, col), shape)` lists the choices, and `pick(choices, dice)` takes one.",
        "First copy the tile: `stepped[row][col] = stepped[r][c]`. Then write 0 in its old cell.",
    ],
    draw_input=as_board,
    draw_output=as_board,
    shortcuts=[random_walk, Board.scramble],
)
def my_random_step(rows: Rows, dice: random.Random) -> Rows:
    """New rows, after the blank swaps with a neighbour that the dice pick."""
    shape = (len(rows), len(rows[0]))
    row, col = find_tile(rows, 0)
    r, c = pick(neighbours((row, col), shape), dice)
    stepped = [list(line) for line in rows]
    stepped[row][col] = stepped[r][c]
    stepped[r][c] = 0
    return stepped


def paths(dice: random.Random) -> Iterator[Case]:
    """Every short path from a corner of a 2×2 board, then long ones on a larger board."""
    level = [[(0, 0)]]
    for _ in range(6):
        level = [[*path, cell] for path in level for cell in neighbours(path[-1], (2, 2))]
        yield from ((path,) for path in level)
    yield ([(0, 0)],)
    for steps in range(5, 45):
        path = [(2, 2)]
        for _ in range(steps):
            path.append(pick(neighbours(path[-1], (3, 4)), dice))
        yield (path,)


@declare(
    task="Return how many steps of the path go straight back to the cell that the blank just "
    "left. Leave `path` unchanged.",
    cases=paths,
    hints=[
        "A step arrives at `path[i]` from `path[i - 1]`. Where was the blank just before that?",
        "Count the indexes `i` for which `path[i] == path[i - 2]`. The first that can count is 2.",
    ],
    mistakes=[
        Mistake(
            "counted every revisit",
            "Your count is of every return to a cell. A reversal is only a step straight back, to "
            "the cell that the blank has just left.",
            like=lambda path: len(path) - len(set(path)),
        ),
        Mistake(
            "wrapped round",
            "Your count takes in the first two cells of the path, as if the last two came "
            "before them. To Python, index -1 is the last item.",
            like=lambda path: sum(path[i] == path[i - 2] for i in range(len(path))),
        ),
    ],
)
def my_count_reversals(path: list[Cell]) -> int:
    """How many steps go straight back to the cell that the blank just left."""
    count = 0
    for i in range(2, len(path)):
        if path[i] == path[i - 2]:
            count += 1
    return count


@functools.cache
def walk_ends(start: Board, steps: int, *, may_reverse: bool = False) -> set[Any]:
    """The rows that a walk of exactly this many steps can end on."""
    ends = {(start, 0)}  # moving the same tile twice running is a reversal
    for _ in range(steps):
        ends = {
            (board.move(tile), tile)
            for board, last in ends
            for tile in board.legal_moves
            if may_reverse or tile != last
        }
    return {board.rows for board, _ in ends}


def walked_by(run: Function, start: Board, steps: int, seed: int, ends: set[Any] | None) -> Any:
    """The learner's walk, once it is known to be possible. A long one has too many ends to list."""
    rows = as_lists(start)
    walked = run(rows, steps, seed)
    check_the_tiles(rows, walked)
    if not is_solvable(walked):
        message = "No legal moves lead here. The blank swaps only with one of its neighbours."
        raise Wrong("illegal move", message, last_call=True)
    distance = sum(find_tile(walked, 0)) + sum(start.blank)
    message = f"No walk of exactly {steps} step{'s' * (steps != 1)} ends like this."
    if (distance + steps) % 2:
        guess = "Does your loop go round `steps` times, and move a tile each time?"
        raise Wrong("wrong number of steps", message, guess=guess, last_call=True)
    if ends is not None and walked not in ends:
        if walked in walk_ends(start, steps, may_reverse=True):
            raise Wrong(
                "turned back",
                f"A walk of {steps} steps can end like this only by turning straight back.",
                guess="Is `previous` left out of the choices, and is it the cell that the blank is "
                "leaving, as a tuple with round brackets?",
                last_call=True,
            )
        raise Wrong("wrong answer", message, last_call=True)
    return walked


def try_walking(run: Function, dice: random.Random) -> str:
    first = pick(range(1000), dice)
    middle = Board.parse("1 2 3/4 0 6/7 5 8")
    for start in (Board.solved(3), middle, Board.solved(2, 3), Board.solved(4, 2)):
        for steps in (1, 2, 3, 0, 5, 8):
            ends = walk_ends(start, steps)
            for seed in (*range(first, first + 11), 0):
                walked_by(run, start, steps, seed, ends)
    for seed in range(first, first + 4):
        twice = {walked_by(run, Board.solved(4, 5), 100 + seed % 2, seed, None) for _ in range(2)}
        if len(twice) > 1:
            message = "The same seed gave two different boards."
            guess = "Do you roll only `random.Random(seed)`?"
            raise Wrong("ignored the seed", message, guess=guess)
    ends = walk_ends(Board.solved(3), 4)
    seen = {walked_by(run, Board.solved(3), 4, seed, ends) for seed in range(first, first + 500)}
    if seen != ends:
        raise Wrong(
            "not random enough",
            f"A walk of 4 steps can end on {len(ends)} boards, but with 500 seeds yours reached "
            f"only {len(seen)}.",
            {"Never reached": as_board(min(ends - seen))},
            guess="Do you make the dice once, before the loop, and pick among all the choices?",
        )
    if walked_by(run, Board.solved(2), 12, first, None) != Board.solved(2).rows:
        message = "On a 2×2 board, 12 steps that never turn back bring every tile home again."
        raise Wrong("turned back", message, last_call=True)
    return "`my_random_walk` keeps to the rules, never turns back, and follows its seed."


def play_scrambled_by(walk: Function) -> object:
    seeds = iter(range(10**9))
    return play_sliding(lambda: walk(as_lists(Board.solved(3)), 15, next(seeds)), picture="harbour")


@declare(
    task="Return new rows, after the blank takes exactly `steps` random steps and never turns "
    "straight back. Any other step must be able to come up. The same seed must give the same "
    "rows. Leave `rows` unchanged.",
    trial=try_walking,
    hints=[
        "The choices are the cells of `neighbours((row, col), shape)` that are not `previous`.",
        "With the picked cell as `(r, c)`, swap as in exercise 2: `walked[row][col] = "
        "walked[r][c]`, and then write 0 in the tile's old cell.",
        "The cell that the blank has left, `(row, col)`, becomes `previous`. Only then does `row, "
        "col` become `r, c`.",
    ],
    draw_input=as_board,
    draw_output=as_board,
    play=play_scrambled_by,
    shortcuts=[random_walk, Board.scramble],
)
def my_random_walk(rows: Rows, steps: int, seed: int) -> Rows:
    """New rows, after a random walk of the blank that never turns straight back."""
    dice = random.Random(seed)
    walked = [list(line) for line in rows]
    shape = (len(rows), len(rows[0]))
    row, col = find_tile(rows, 0)
    previous = None
    for _ in range(steps):
        choices = [cell for cell in neighbours((row, col), shape) if cell != previous]
        r, c = pick(choices, dice)
        walked[row][col] = walked[r][c]
        walked[r][c] = 0
        previous = (row, col)
        row, col = r, c
    return walked


def cuts_out_loops(path: list[Cell]) -> list[Cell]:
    kept: list[Cell] = []
    for cell in path:
        kept = kept[: kept.index(cell) + 1] if cell in kept else [*kept, cell]
    return kept


@declare(
    task="Return the path that is left when every step and its reversal are taken out, until no "
    "reversal remains. Leave `path` unchanged.",
    cases=paths,
    hints=[
        "Build a new path one cell at a time, and keep it free of reversals as you go.",
        "Compare each cell with the last but one of your new path, `kept[-2]`, if it has one.",
        "If they are equal, this step undoes the last one: take that off with `kept.pop()`, and "
        "add nothing. Otherwise append the cell.",
    ],
    mistakes=[
        Mistake(
            "cut out a loop",
            "A trip round a loop has gone from your path. That moves tiles for good, so it "
            "has to stay.",
            like=cuts_out_loops,
        ),
        Mistake(
            "stands still",
            "A cell follows itself. There and back, `a, b, a`, shrinks to one `a`.",
            when=lambda got: any(a == b for a, b in zip(got.actual, got.actual[1:], strict=False)),
        ),
        Mistake(
            "a reversal remains",
            "Your path still turns straight back.",
            when=lambda got: my_count_reversals(got.actual),
            guess="Do you look at every step, and at any reversal that taking one out uncovers?",
        ),
        Mistake(
            "ends elsewhere",
            "Your path ends in another cell. The blank must end where it did.",
            when=lambda got: got.actual[-1] != got.expected[-1],
        ),
    ],
)
def my_cancel_reversals(path: list[Cell]) -> list[Cell]:
    """The path that is left when every step and its reversal are taken out."""
    kept: list[Cell] = []
    for cell in path:
        if len(kept) >= 2 and cell == kept[-2]:
            kept.pop()  # this step undoes the last one
        else:
            kept.append(cell)
    return kept
