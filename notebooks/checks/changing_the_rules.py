"""An exercise on overriding a method: a variant of 2048."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

from puzzlecheck.declaring import Case, Member, Mistake, declare
from puzzlecheck.values import plain
from puzzlelib.game2048 import Grid, merge_line

from .common import Line, pick, tiles_of
from .drawing import as_line
from .live import play_game
from .one_dimensional_merge import NO_POINTS, WRONG_POINTS
from .your_own_game import position


def lines_of_threes(cls: Any, dice: random.Random) -> Iterator[Case]:
    """Every short line of small tiles, then longer ones with larger tiles."""
    grid = position(cls, [[0, 0], [0, 0]])
    for length in (2, 3, 4):
        yield from ((grid, list(line)) for line in product((1, 2, 3, 0), repeat=length))
    for length, tile in product(range(4, 10), (3, 6, 48, 384)):
        yield from (
            (grid, [pick([0, 1, 2, tile, tile, 2 * tile], dice) for _ in range(length)])
            for _ in range(3)
        )


THREES_MISTAKES = [
    NO_POINTS,
    WRONG_POINTS,
    Mistake(
        "lost the empty cells",
        "The tiles are right, but the line keeps its length, with zeros at the end.",
        when=lambda got: list(got.actual[0]) == tiles_of(got.expected[0]),
    ),
    Mistake(
        "merged small twins",
        "Two 1s do not merge, and nor do two 2s. Equal tiles merge only from 3 upwards.",
        when=lambda got: (
            got.arguments[1] in ([1, 1], [2, 2])
            and got.actual == plain(merge_line(got.arguments[1]))
        ),
    ),
    Mistake(
        "doubled a tile",
        "A 1 and a 2 make a 3. The new tile is the sum of the two, and not twice one of them.",
        when=lambda got: got.arguments[1] == [1, 2] and got.actual[0] in [(2, 0), (4, 0)],
    ),
    Mistake(
        "one order only",
        "A 1 and a 2 merge whichever of them comes first.",
        when=lambda got: got.arguments[1] == [2, 1] == list(got.actual[0]),
    ),
]


@declare(
    members=[
        Member(
            "merge",
            subject="grid",
            cases=lines_of_threes,
            may_change_arguments=True,  # a Grid hands it a new list each time
            mistakes=THREES_MISTAKES,
            draw_input=lambda grid, line: as_line(line),
            draw_output=lambda answer, *_: as_line(answer[0]),
        ),
    ],
    task="Write a `Grid` whose `merge` joins a 1 with a 2, and equal tiles of 3 or more. Its "
    "`new_tiles` are 1, 2 and 3, and its `winning_tile` is 96.",
    hints=[
        "Follow the `merge` of `Fibonacci`. Only the test of whether two tiles merge is different.",
        "Two tiles `a` and `b` merge if `a + b == 3`, or if `a == b` and `a >= 3`. Here they are "
        "`tile` and `tiles[0]`.",
        "`tiles[0]` exists only if a tile is left, so begin `if tiles and (`, and put the whole "
        "test inside those brackets.",
    ],
    play=play_game,
)
class my_threes(Grid, saved_as=None):
    """2048 in which 1 and 2 make 3, and then equal tiles merge."""

    new_tiles = (1, 2, 3)
    winning_tile = 96

    def merge(self, line: Line) -> tuple[Line, int]:
        tiles = [tile for tile in line if tile != 0]
        merged = []
        points = 0
        while tiles:
            tile = tiles.pop(0)
            if tiles and (tile + tiles[0] == 3 or (tile == tiles[0] and tile >= 3)):
                tile += tiles.pop(0)
                points += tile
            merged.append(tile)
        return merged + [0] * (len(line) - len(merged)), points
