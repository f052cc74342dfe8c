"""Exercises on sliding and merging the tiles of 2048."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlecheck.values import plain
from puzzlelib.game2048 import DIRECTIONS, Grid, merge_line, traversal

from .common import live_board, pick, tiles_of
from .drawing import as_grid, as_line

Line = list[int]
Rows = list[list[int]]

START = [[2, 2, 4, 0], [0, 4, 4, 4], [2, 2, 2, 2], [0, 0, 8, 0]]


def short_lines(length: int) -> list[tuple[int, ...]]:
    """Smallest first, but for the empty line, which makes a dull first example."""
    return sorted(product((2, 4, 8, 0), repeat=length), key=lambda line: (not any(line), sum(line)))


def lines(dice: random.Random) -> Iterator[Case]:
    """Every short line of small tiles, then longer ones with any numbers."""
    for length in (2, 3, 4):
        for line in short_lines(length):
            yield (list(line),)
    yield from [([0],), ([2],), ([],), ([32768, 32768, 0, 0],)]
    for length in range(5, 13):
        for _ in range(20):
            tile = pick([1, 2, 3, 16, 1024], dice)
            yield ([pick([0, tile, tile, 2 * tile, 4 * tile], dice) for _ in range(length)],)


def swiped(rows: Rows, direction: str, merge: Function) -> tuple[Rows, int]:
    """A whole move, with any rule for one line."""
    moved = [list(row) for row in rows]
    total = 0
    for cells in traversal(direction, (len(rows), len(rows[0]))):
        line, points = merge([rows[row][col] for row, col in cells])
        if len(line) != len(cells):
            raise ValueError(f"a line of {len(cells)} cells came back with {len(line)}")
        total += points
        for (row, col), tile in zip(cells, line, strict=True):
            moved[row][col] = tile
    return moved, total


def play_with_merge(merge: Function) -> object:
    return live_board(START, partial(swiped, merge=merge), kind="2048")


@declare(
    task="Return a new line of the same length, with the tiles slid to the start and none merged.",
    cases=lines,
    hints=[
        "Moving tiles about is fiddly. It is easier to build a new list from nothing.",
        "First collect the tiles that are not 0, in their order.",
        "Then append zeros until the new list is as long as `line`.",
    ],
    mistakes=[
        Mistake(
            "lost the empty cells",
            "The tiles are right, but the line has shrunk. It keeps its length, with zeros "
            "at the end.",
            when=lambda got: list(got.actual) == tiles_of(got.expected),
        ),
        Mistake(
            "slid the wrong way",
            "Your tiles slid to the end of the line. The wall is at the start, at index 0.",
            like=lambda line: [0] * line.count(0) + tiles_of(line),
        ),
        Mistake(
            "changed the order",
            "Two tiles have passed each other. Sliding keeps them in their order.",
            when=lambda got: (
                sorted(got.actual) == sorted(got.expected)
                and tiles_of(got.actual) != tiles_of(got.expected)
            ),
        ),
        Mistake(
            "left a gap",
            "There is still a gap before a tile. Each tile slides as far as it can, "
            "which may be more than one cell.",
            when=lambda got: (
                len(got.actual) == len(got.expected)
                and tiles_of(got.actual) == tiles_of(got.expected)
            ),
        ),
    ],
    draw_input=as_line,
    draw_output=as_line,
    play=lambda slide: play_with_merge(lambda line: (slide(line), 0)),
)
def my_slide_line(line: Line) -> Line:
    """A new line with the tiles slid to the start. Nothing merges."""
    tiles = [tile for tile in line if tile != 0]
    return tiles + [0] * (len(line) - len(tiles))


def tile_merged_again(got: Attempt) -> int | None:
    """A tile that this move makes, if the answer has gone on to merge it."""
    before, after, wanted = got.arguments[0], tiles_of(got.actual[0]), tiles_of(got.expected[0])
    if sum(after) == sum(before) and len(after) < len(wanted):
        for place, tile in enumerate(wanted[:-1]):
            if wanted[place + 1] == tile and after[place] > tile:
                return tile
    return None


def merged_from_the_far_end(line: Line) -> tuple[Line, int]:
    backwards, points = merge_line(line[::-1])
    return my_slide_line(backwards[::-1]), points


@declare(
    task="Return a pair: the new line after its tiles slide and merge towards the start, "
    "and the points scored.",
    cases=lines,
    hints=[
        "Deal with the zeros first: collect the tiles, so that those which can merge are "
        "neighbours. Put zeros back at the very end.",
        "Go through the tiles with an index `i` and a `while` loop, building a new list.",
        "If there is a next tile and it equals `tiles[i]`, append their sum, add it to the points "
        "and go on by 2. Otherwise append `tiles[i]` and go on by 1.",
    ],
    mistakes=[
        Mistake(
            "no points returned",
            "That is a line alone. The answer is a pair: `new_line, points`.",
            when=lambda got: isinstance(got.returned, list) and set(map(type, got.actual)) == {int},
        ),
        Mistake(
            "points first",
            "The line goes first and the points second: `return new_line, points`.",
            when=lambda got: got.actual[::-1] == got.expected,
        ),
        Mistake(
            "wrong points",
            lambda got: (
                f"The line is right, but it scores {got.expected[1]}. Each merge scores the value "
                "of the tile that it makes."
            ),
            when=lambda got: len(got.actual) == 2 and got.actual[0] == got.expected[0],
        ),
        Mistake(
            "wrong length",
            "The line has changed its length. It should be as long as before, with zeros at "
            "the end.",
            when=lambda got: (
                isinstance(got.actual[0], tuple) and len(got.actual[0]) != len(got.expected[0])
            ),
        ),
        Mistake(
            "merged twice",
            lambda got: (
                f"The {tile_merged_again(got)} you just made merged again. A tile merges only "
                "once in a move."
            ),
            when=tile_merged_again,
        ),
        Mistake(
            "merged at the wrong end",
            "Your tiles pair up from the far end. Of three equal tiles, the two nearest the "
            "wall merge.",
            like=merged_from_the_far_end,
        ),
        Mistake(
            "left a gap",
            "There is still a gap before a tile. Every tile ends as near the start as it can, "
            "even when a merge has just made the room.",
            when=lambda got: (
                got.actual[0] != got.expected[0]
                and tiles_of(got.actual[0]) == tiles_of(got.expected[0])
            ),
        ),
        Mistake(
            "no merge across a gap",
            "Nothing merged here. Equal tiles with only empty cells between them meet as "
            "they slide, so they merge too.",
            when=lambda got: (
                tiles_of(got.actual[0]) == tiles_of(got.arguments[0])
                and not any(a == b != 0 for a, b in pairwise(got.arguments[0]))
                and got.expected[1] > 0
            ),
        ),
        Mistake(
            "one merge a line",
            "Your line has too few merges. Each tile merges once, but a line can hold "
            "several merges.",
            when=lambda got: (
                sum(got.actual[0]) == sum(got.expected[0])
                and got.arguments[0].count(0) < got.actual[0].count(0) < got.expected[0].count(0)
            ),
        ),
    ],
    draw_input=as_line,
    draw_output=lambda answer, _: as_line(answer[0]),
    play=play_with_merge,
    shortcuts=[merge_line, Grid.move, Grid.points],
)
def my_merge_line(line: Line) -> tuple[Line, int]:
    """The line after its tiles slide and merge towards the start, and the points scored."""
    tiles = [tile for tile in line if tile != 0]
    merged = []
    points = 0
    i = 0
    while i < len(tiles):
        if i + 1 < len(tiles) and tiles[i] == tiles[i + 1]:
            merged.append(2 * tiles[i])
            points += 2 * tiles[i]
            i += 2  # both tiles are used up
        else:
            merged.append(tiles[i])
            i += 1
    return merged + [0] * (len(line) - len(merged)), points


def moves(dice: random.Random) -> Iterator[Case]:
    for rows in ([[0, 2], [0, 0]], [[2, 2], [4, 4]], [[2, 4], [2, 4]]):
        yield from ((rows, direction) for direction in DIRECTIONS)
    for height, width in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (6, 4)]:
        for _ in range(8):
            rows = [[pick([0, 0, 2, 2, 4, 8], dice) for _ in range(width)] for _ in range(height)]
            yield from ((rows, direction) for direction in DIRECTIONS)


def merged_lines(rows: Rows, direction: str) -> Rows:
    order = traversal(direction, (len(rows), len(rows[0])))
    return [merge_line([rows[row][col] for row, col in cells])[0] for cells in order]


@declare(
    task="Return a pair: new rows after a move in this direction, and the points scored.",
    cases=moves,
    hints=[
        "Copy the grid with `[list(row) for row in rows]`. Its shape is "
        "`(len(rows), len(rows[0]))`.",
        "For each list of cells in `traversal(direction, shape)`, read their tiles into a line "
        "and give it to `merge_line`.",
        "Tile `j` of the merged line goes back into `cells[j]`. Add up the points of all lines.",
    ],
    mistakes=[
        Mistake(
            "no points returned",
            "Those are the rows alone. The answer is a pair: `new_rows, points`.",
            when=lambda got: {type(tile) for row in got.actual for tile in row} == {int},
        ),
        Mistake(
            "wrong points",
            "The grid is right, but the points are not. A move scores the points of all its lines.",
            when=lambda got: len(got.actual) == 2 and got.actual[0] == got.expected[0],
        ),
        Mistake(
            "lines used as rows",
            "Your rows are the merged lines, just as they come out of `merge_line`. Each "
            "tile has to go back into the cell that `traversal` gave for its place.",
            when=lambda got: got.actual[0] == plain(merged_lines(*got.arguments)),
        ),
    ],
    draw_input=as_grid,
    draw_output=lambda answer, *_: as_grid(answer[0]),
    play=lambda swipe: live_board(START, swipe, kind="2048"),
    shortcuts=[Grid.move, Grid.points],
)
def my_swipe(rows: Rows, direction: str) -> tuple[Rows, int]:
    """New rows after a move in this direction, and the points scored."""
    moved = [list(row) for row in rows]
    total = 0
    for cells in traversal(direction, (len(rows), len(rows[0]))):
        line, points = merge_line([rows[row][col] for row, col in cells])
        total += points
        for j in range(len(cells)):
            row, col = cells[j]
            moved[row][col] = line[j]
    return moved, total


def targets(dice: random.Random) -> Iterator[Case]:
    for length in (2, 3, 4):
        for line in short_lines(length):
            if list(line) == my_slide_line(list(line)) or length == 2:
                yield (list(line),)
    for _ in range(12):
        tile = pick([2, 8, 64], dice)
        tiles = [pick([tile, 2 * tile], dice) for _ in range(pick([3, 4], dice))]
        yield (tiles + [0] * (5 - len(tiles)),)


def judge_unmerge(got: Attempt) -> None:
    (line,) = got.arguments
    if got.actual is None:
        if got.expected is not None:
            raise Wrong(
                "gave up", "Your function returned `None`, but a move can end in this line."
            )
        return
    if len(got.actual) != len(line):
        raise Wrong("wrong length", "A move keeps the length of a line, so your answer must too.")
    if any(type(tile) is not int or tile == 1 or tile & (tile - 1) for tile in got.actual):
        raise Wrong("not a tile", "Your line holds a number that is no tile: 2, 4, 8 and so on.")
    after = merge_line(got.actual)[0]
    if after != line:
        never = " No line at all does, so return `None`." if got.expected is None else ""
        message = f"A move does not turn your line into this one.{never}"
        raise Wrong("merges to something else", message, {"Yours, merged": as_line(after)})


@declare(
    task="Return any line of the same length, holding 0 or the tiles 2, 4, 8 and so on, that "
    "`merge_line` turns into `line`. Return `None` if there is none.",
    cases=targets,
    judge=judge_unmerge,
    optional=True,
    hints=[
        "Each tile of `line` either was there already, or was made from two halves. "
        "A 2 cannot have been made. Halve with `//`.",
        "You need not be clever: list every possibility, and let `merge_line` tell you which work.",
        "Start with `[[]]`, a list of one empty guess. For each tile, replace every guess by "
        "`guess + [tile]` and `guess + [half, half]`. Then pad each with zeros and test it.",
    ],
    draw_input=as_line,
    draw_output=as_line,
)
def my_unmerge(line: Line) -> Line | None:
    """A line that merge_line turns into this one, or None if there is none."""
    guesses: list[Line] = [[]]
    for tile in line:
        if tile != 0:
            ways = [[tile]]
            if tile > 2:
                ways.append([tile // 2, tile // 2])
            guesses = [guess + way for guess in guesses for way in ways]
    for guess in guesses:
        before = guess + [0] * (len(line) - len(guess))
        if merge_line(before)[0] == line:
            return before
    return None
