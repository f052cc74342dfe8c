"""Exercises on classes: a scoreboard, and Lights Out."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, Self

from puzzlecheck import guard
from puzzlecheck.declaring import Attempt, Case, Function, Member, Mistake, Wrong, declare
from puzzlecheck.values import copied, plain, short
from puzzlelib import Position
from puzzlelib.sliding import neighbours

from .common import Cell, Rows, Shape, as_lists, changes, in_rows, pick, random_rows
from .drawing import as_lights
from .judges import judge_equal
from .live import play_game

RESTART = None  # among the points of a scoreboard's past
PASTS = [[4, 8, RESTART, 2, 10, 1], [RESTART, 0, 16, RESTART, RESTART, 4, 4, RESTART, 32]]
MOST_LIT_BY_A_CLICK = 5
SHAPES = [(2, 2), (3, 3), (2, 3), (3, 2), (4, 4), (5, 5), (3, 6), (7, 4)]


def scoreboards(cls: Any, pasts: Sequence[Sequence[int | None]]) -> Iterator[Any]:
    """A scoreboard at each moment of these pasts, for as long as its methods work."""
    for past in pasts:
        board = guard.call(cls).value
        yield copied(board)
        for points in past:
            step = (board.restart,) if points is RESTART else (board.add, points)
            if guard.call(*step).label:
                return
            yield copied(board)


def first_adds(cls: Any, dice: random.Random) -> Iterator[Case]:
    """There may be no `restart` yet. A scoreboard that keeps nothing else can do without it."""
    boards = list(scoreboards(cls, [[4, 8]]))
    if getattr(boards[-1], "__dict__", None) == {"score": 12, "best": 12}:
        boards.append(copied(boards[-1]))
        boards[-1].score = 9
    yield from product(boards, (4, 1, 0))


def later_adds(cls: Any, dice: random.Random) -> Iterator[Case]:
    for board in scoreboards(cls, PASTS):
        yield from ((board, points) for points in (1, 0, pick(range(2, 12), dice), 64))


def judge_scoreboard(got: Attempt) -> None:
    for name in ("score", "best"):
        value, wanted = getattr(got.returned, name, ...), getattr(got.solved, name)
        if value is ...:
            raise Wrong(
                "missing attribute",
                f"Afterwards, your scoreboard has no attribute called `{name}`.",
                guess=f"Do you set `self.{name}`? A plain `{name}` is lost when the method ends.",
            )
        if type(value) is not int or value != wanted:
            message = f"Afterwards, its `{name}` is `{short(value)}`, but should be `{wanted}`."
            is_untouched = value == getattr(got.arguments[0], name, ...)
            guess = f"Which line should give `self.{name}` its new value? It did not change."
            raise Wrong(f"wrong {name}", message, guess=guess if is_untouched else "")


CHANGES_ITSELF: dict[str, Any] = {
    "gives": "itself",
    "judge": judge_scoreboard,
    "may_change_arguments": True,
}


@declare(
    members=[
        Member("__init__", cases=lambda cls, dice: [(object.__new__(cls),)], **CHANGES_ITSELF),
        Member("add", cases=first_adds, **CHANGES_ITSELF),
        Member("restart", cases=lambda cls, _: zip(scoreboards(cls, [[4, 8]])), **CHANGES_ITSELF),
        Member("add", cases=later_adds, **CHANGES_ITSELF),
        Member("restart", cases=lambda cls, _: zip(scoreboards(cls, PASTS)), **CHANGES_ITSELF),
    ],
    task="Write a class whose `score` and `best` start at 0. `add(points)` raises the score, and "
    "`restart()` puts it back to 0. `best` is always the highest that the score has been.",
    hints=[
        "Follow the shape of `Tally`. Begin with `__init__`, which sets `self.score` and "
        "`self.best`, and run the check.",
        "`def add(self, points):` first adds to `self.score`. Then, if that is more than "
        "`self.best`, it sets `self.best` too.",
        "`def restart(self):` needs one line, and leaves `self.best` alone.",
    ],
)
class my_scoreboard:
    """The score of this game, and the best score of any."""

    def __init__(self) -> None:
        self.score = 0
        self.best = 0

    def add(self, points: int) -> None:
        self.score += points
        if self.score > self.best:
            self.best = self.score

    def restart(self) -> None:
        self.score = 0


def clicks(dice: random.Random) -> Iterator[tuple[Rows, Cell]]:
    """Every cell of a dark board, from the middle, and then of boards of many shapes."""
    cells = sorted(product(range(3), range(3)), key=lambda cell: -cell.count(1))
    yield from ((in_rows([0] * 9, 3), (row, col)) for row, col in cells)
    for shape in SHAPES:
        for row, col in product(*map(range, shape)):
            yield random_rows([0, 1], shape, dice), (row, col)


def switched(before: Any, after: Any) -> set[Cell]:
    return set(changes(plain(before), after))


def extra_cells(got: Attempt) -> set[Cell]:
    """How far from the click each light is that switched, and should not have."""
    row, col = got.arguments[1]
    return {(abs(r - row), abs(c - col)) for r, c in switched(got.expected, got.actual)}


SWITCHING_MISTAKES = [
    Mistake(
        "forgot the clicked light",
        "The neighbours are right, but the light that was clicked has to switch too.",
        when=lambda got: (
            switched(got.arguments[0], got.actual)
            == switched(got.arguments[0], got.expected) - {got.arguments[1]}
        ),
    ),
    Mistake(
        "only the clicked light",
        "Only the light that was clicked has switched. Its neighbours switch with it.",
        when=lambda got: switched(got.arguments[0], got.actual) == {got.arguments[1]},
    ),
    Mistake(
        "switched the corners",
        "Lights that touch the click only at a corner have switched. They must share an edge.",
        when=lambda got: extra_cells(got) == {(1, 1)},
    ),
    Mistake(
        "wrapped round",
        "A light on the far side of the board has switched.",
        when=lambda got: all(0 in gap and sum(gap) > 1 for gap in extra_cells(got)),
        guess="Is one of your indexes -1? To Python that means the last one.",
    ),
    Mistake(
        "never switched off",
        "A light that was on has stayed on. A switch turns 0 into 1, and 1 into 0.",
        when=lambda got: all(
            got.actual[row][col] == plain(got.arguments[0])[row][col] == 1
            for row, col in switched(got.expected, got.actual)
        ),
    ),
]


def judge_switching(got: Attempt) -> None:
    judge_equal(got)
    if others := [light for light in chain(*got.actual) if type(light) is not int]:
        message = f"Your rows hold `{others[0]}`. A board takes only whole numbers: here, 0 and 1."
        raise Wrong("not whole numbers", message)


def play_with_switch(switch: Function) -> object:
    class Lights(Position, saved_as=None):
        def move(self, move: Cell) -> Self:
            return type(self)(switch(as_lists(self), move))

        @property
        def is_won(self) -> bool:
            return not any(chain(*self.rows))

    return play_game(Lights([[1, 1, 0, 0], [1, 0, 1, 0], [0, 1, 1, 1]]))


@declare(
    task="Return new rows in which the light at `cell`, and each that shares an edge with it, "
    "has switched: 0 becomes 1, and 1 becomes 0. Leave `rows` unchanged.",
    cases=clicks,
    judge=judge_switching,
    hints=[
        "Copy the board with `[list(row) for row in rows]`. Its shape is "
        "`(len(rows), len(rows[0]))`.",
        "The cells to switch are `[cell] + neighbours(cell, shape)`.",
        "`1 - light` turns 0 into 1, and 1 into 0.",
    ],
    mistakes=SWITCHING_MISTAKES,
    draw_input=as_lights,
    draw_output=as_lights,
    play=play_with_switch,
)
def my_switch_lights(rows: Sequence[Sequence[int]], cell: Cell) -> Rows:
    """New rows, after a click on this cell."""
    after = [list(line) for line in rows]
    for row, col in [cell] + neighbours(cell, (len(rows), len(rows[0]))):  # noqa: RUF005
        after[row][col] = 1 - after[row][col]
    return after


def position(cls: Any, rows: Rows) -> Position:
    """An object of the learner's class, made without running any of their code."""
    made: Position = cls.unchecked(plain(rows))
    return made


def finishes(cls: Any, dice: random.Random) -> Iterator[Case]:
    """Dark boards, those with a single light on, and some with many."""
    for height, width in SHAPES:
        count = height * width
        for lights in [[place == lit for place in range(count)] for lit in range(-1, count)]:
            yield (position(cls, in_rows(list(map(int, lights)), width)),)
        yield (position(cls, in_rows([1] * count, width)),)
        yield (position(cls, random_rows([0, 1], (height, width), dice)),)


def can_be_put_out(rows: Sequence[Sequence[int]]) -> bool:
    """Try every set of clicks in the top row. Below it, each light forces the click under it."""
    width = len(rows[0])
    for first in product([0, 1], repeat=width):
        above, clicked = [0] * width, list(first)
        for line in rows:
            beside = [0, *clicked, 0]
            still_on = [(line[c] + above[c] + sum(beside[c : c + 3])) % 2 for c in range(width)]
            above, clicked = clicked, still_on
        if not any(clicked):
            return True
    return False


def judge_deal(rows: Any, shape: Shape) -> None:
    guess = ""
    if (len(rows), len(rows[0])) != shape:
        label, message = "wrong shape", f"This should have {shape[0]} rows of {shape[1]} lights."
    elif not set(chain(*rows)) <= {0, 1}:
        label, message = "not a light", "A light is 0 or 1, and this board holds something else."
    elif not any(chain(*rows)):
        label, message = "dealt a won game", "Every light is out, so this game is won already."
        guess = "Do you keep what each `move` returns, and go on while it `is_won`?"
    elif not can_be_put_out(rows):
        label, message = "cannot be solved", "No clicks at all can put out every one of these."
        guess = "Do you start with every light out, and change it only by clicks?"
    else:
        return
    raise Wrong(label, message, guess=guess, last_call=True)


def try_dealing(cls: Any, run: Function, dice: random.Random) -> str:
    # Clicks often cancel out on the smallest board, and few of the 4×4 boards can be solved.
    shapes = [(3, 3), (2, 3), (3, 2), *[(4, 4), (5, 5)] * 6, *[(2, 2), (2, 3)] * 100]
    for seed, shape in enumerate(shapes):
        judge_deal(run(cls, *shape, seed), shape)
    judge_deal(run(cls), (5, 5))
    judge_variety(cls, run)
    return "Every game that it dealt can be won."


def judge_variety(cls: Any, run: Function) -> None:
    deals = [run(cls, 5, 5, seed) for seed in range(12)]
    if deals != [run(cls, 5, 5, seed) for seed in range(12)]:
        guess = "Does every choice come from `dice = random.Random(seed)`?"
        raise Wrong("ignored the seed", "The same seed dealt two different games.", guess=guess)
    if (count := len(set(deals))) < len(deals) // 2:
        message = f"Of the games that {len(deals)} seeds dealt, {len(deals) - count} were repeats."
        raise Wrong(
            "the same game again", message, guess="Do the dice choose which cells to click?"
        )
    if max(sum(chain(*rows)) for rows in deals) <= MOST_LIT_BY_A_CLICK:
        message = f"None of {len(deals)} games had more lights on than a single click can make."
        raise Wrong("too few clicks", message, guess="Do you click many cells before you return?")
    for shape in [(3, 6), (6, 3)]:
        boards = [chain(*run(cls, *shape, seed)) for seed in range(60)]
        if not all(map(any, zip(*boards, strict=True))):
            message = f"In 60 games of {shape[0]} rows of {shape[1]}, some lights were never on."
            guess = "Can the dice choose any row up to the height, and any column up to the width?"
            raise Wrong("part of the board", message, guess=guess)


@declare(
    members=[
        Member(
            "move",
            gives="another",
            cases=lambda cls, dice: [(position(cls, rows), cell) for rows, cell in clicks(dice)],
            mistakes=SWITCHING_MISTAKES,
            draw_input=as_lights,
            draw_output=as_lights,
        ),
        Member("is_won", cases=finishes, draw_input=as_lights),
        Member("random", gives="another", trial=try_dealing, draw_output=as_lights),
    ],
    task="Write Lights Out as a `Position`, with `move`, `is_won` and `random`. A deal is never "
    "won already, it can always be won, and the same seed gives the same deal. Deals differ from "
    "seed to seed, and come from many clicks all over the board.",
    hints=[
        "Copy the shape of `Countdown`, and write one method at a time. `move` needs one line: "
        "make a new `my_lights_out` from `switch_lights(self.rows, cell)`.",
        "In `is_won`, go through `self.rows` and return `False` as soon as `1 in row`. "
        "Put `@property` above it.",
        "In `random`, start with `lights = cls(rows)`, where the rows are all 0. Then do "
        "`lights = lights.move(cell)` for many cells, such as "
        "`(dice.randrange(height), dice.randrange(width))`.",
        "Clicks can cancel out. Put the loop of clicks inside `while lights.is_won:`.",
    ],
    play=play_game,
)
class my_lights_out(Position, saved_as=None):
    """Lights Out: a click switches a light and its neighbours. Put them all out."""

    moved_by = "cell"

    def move(self, cell: Cell) -> "my_lights_out":
        rows = [list(line) for line in self.rows]
        for row, col in [cell] + neighbours(cell, self.shape):  # noqa: RUF005
            rows[row][col] = 1 - rows[row][col]
        return my_lights_out(rows)

    @property
    def is_won(self) -> bool:
        return not any(1 in row for row in self.rows)

    @classmethod
    def random(cls, height: int = 5, width: int = 5, seed: Any = None) -> Any:  # type: ignore[override]
        dice = random.Random(seed)
        lights = cls([[0] * width for _ in range(height)])
        while lights.is_won:  # clicks can cancel out
            for _ in range(height * width):
                lights = lights.move((dice.randrange(height), dice.randrange(width)))
        return lights
