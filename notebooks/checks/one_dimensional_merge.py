"""Exercises on sliding and merging the tiles of 2048."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlecheck.values import plain, short
from puzzlelib import Tiles
from puzzlelib.game2048 import DIRECTIONS, Grid, merge_line, traversal

from .common import Line, Rows, pick, random_rows, tiles_of
from .drawing import as_grid, as_line
from .live import play_2048, swiped

START = [[2, 2, 4, 0], [0, 4, 4, 4], [2, 2, 2, 2], [0, 0, 8, 0]]


def short_lines(length: int) -> list[tuple[int, ...]]:
    """Smallest first, but for the empty line, which makes a dull first example."""
    return sorted(product((2, 4, 8, 0), repeat=length), key=lambda line: (not any(line), sum(line)))


def lines(dice: random.Random) -> Iterator[Case]:
    """Every short line of small tiles, then longer ones with any numbers."""
    for length in (2, 3, 4):
        yield from ((list(line),) for line in short_lines(length))
    yield from [([0],), ([2],), ([],), ([32768, 32768, 0, 0],)]
    for length in range(5, 13):
        for _ in range(20):
            tile = pick([1, 2, 3, 16, 1024], dice)
            yield ([pick([0, tile, tile, 2 * tile, 4 * tile], dice) for _ in range(length)],)


def play_with_merge(merge: Function) -> object:
    return play_2048(START, partial(swiped, merge=merge))


@declare(
    task="Return a new line of the same length, with the tiles slid to the start and none merged. "
    "Leave `line` unchanged.",
    cases=lines,
    hints=[
        "Collect, then pad. An empty cell holds 0, so a tile is anything that is `!= 0`.",
        "The zeros make up the difference between `len(line)` and `len(tiles)`.",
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
    tiles = []
    for tile in line:
        if tile != 0:
            tiles.append(tile)
    zeros_needed = len(line) - len(tiles)
    return tiles + [0] * zeros_needed


def slide_line(line: Line) -> Line:
    """As in the lesson: a new line with the tiles slid to the start."""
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


def is_a_line(got: Attempt) -> bool:
    return isinstance(got.returned, list) and set(map(type, got.actual)) == {int}


def starts_right(got: Attempt) -> bool:
    """Is the answer a pair, whose first part is right?"""
    return len(got.actual) == 2 and bool(got.actual[0] == got.expected[0])


NO_POINTS = Mistake(
    "no points returned",
    "That is a line alone. The answer is a pair: `new_line, points`.",
    when=is_a_line,
)
WRONG_POINTS = Mistake(
    "wrong points",
    lambda got: (
        f"The line is right, but the points should be {got.expected[1]}, not "
        f"`{short(got.actual[1])}`. Each merge scores the value of the tile that it makes."
    ),
    when=starts_right,
)


def merged_from_the_far_end(line: Line) -> tuple[Line, int]:
    backwards, points = merge_line(line[::-1])
    return my_slide_line(backwards[::-1]), points


@declare(
    task="Return a pair: the line after its tiles slide and merge towards the start, and the "
    "points scored. You may return a new list, or change `line` and return that.",
    cases=lines,
    hints=[
        "Slide, merge, slide. After the first slide, two tiles can merge only if they are next to "
        "each other: `line[i] == line[i + 1]`.",
        "A merge takes three lines. Double `line[i]`, set `line[i + 1]` to 0, and add the new "
        "`line[i]` to the points.",
        "The merges leave holes, so end with `line = slide_line(line)`, after the loop.",
    ],
    mistakes=[
        NO_POINTS,
        Mistake(
            "points first",
            "The line goes first and the points second: `return new_line, points`.",
            when=lambda got: got.actual[::-1] == got.expected,
        ),
        WRONG_POINTS,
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
    may_change_arguments=True,
    shortcuts=[merge_line, Grid.move, Grid.points],
    alias="slide_merge_slide",
)
def my_merge_line(line: Line) -> tuple[Line, int]:
    """The line after its tiles slide and merge towards the start, and the points scored."""
    line = slide_line(line)
    points = 0
    for i in range(len(line) - 1):
        if line[i] == line[i + 1]:
            line[i] = 2 * line[i]
            line[i + 1] = 0
            points += line[i]
    line = slide_line(line)
    return line, points


def steps_where(is_the_case: Callable[[int, int], bool]) -> list[Case]:
    """Moments of a pass at which the cell at `left` and the tile at `right` are like this."""
    steps: list[Case] = []
    for finished, rest, gap in product([[], [32], [64, 16]], [[4], [], [0, 2, 2]], [1, 2, 0]):
        for held, tile in product([0, 2, 4, 8, 3], [2, 4, 8, 3]):
            if is_the_case(held, tile):
                line = [*finished, held, *[0] * gap, tile, *rest]
                steps.append((line, len(finished), len(finished) + gap + 1))
    return steps


def first_difference(part: str, whole: str) -> Mistake:
    """Names the place in the first of a pair, which would otherwise be called item [0][i]."""

    def differences(got: Attempt) -> list[str]:
        return [
            f"{part} {place} of your {whole} is `{short(own)}`, but should be `{short(wanted)}`."
            for place, (own, wanted) in enumerate(zip(got.returned[0], got.solved[0], strict=True))
            if plain(own) != plain(wanted)
        ]

    return Mistake("wrong answer", lambda got: differences(got)[0], when=differences)


def as_pointed(line: Line, left: int, right: int | None = None) -> Tiles:
    """A line, with L and R under the cells that the pointers point to."""
    if not 0 <= left < len(line):
        return as_line(line)
    marks = {right: ("R", "red"), left: ("L", "blue")}
    return Tiles([*as_line(line).faces, [marks.get(index) for index in range(len(line))]])


POINTER_MISTAKES = [
    Mistake(
        "no left returned",
        "That is a line alone. The answer is a pair: `return line, left`.",
        when=is_a_line,
    ),
    Mistake(
        "wrong left",
        lambda got: f"The line is correct, but `left` should end up at {got.expected[1]}.",
        when=starts_right,
    ),
]
WRONG_CELL = first_difference("Index", "line")
LOST_TILE = Mistake(
    "lost the tile",
    "The tile was lifted out, but it has not landed. After the lift `line[right]` is 0, so only "
    "a variable such as `tile` still has its number.",
    when=lambda got: list(got.actual[0]) == with_tile(got.arguments[0], got.arguments[2], 0),
)
STEP_MISTAKES = [
    *POINTER_MISTAKES,
    Mistake(
        "not lifted",
        "The tile is still at `right` too. Lift it out, by writing 0 there.",
        when=lambda got: (
            list(got.actual[0])
            == with_tile(got.solved[0], got.arguments[2], got.arguments[0][got.arguments[2]])
            and got.actual[0] != got.expected[0]
        ),
    ),
]


def with_tile(line: Line, index: int, tile: int) -> Line:
    """The line, with another tile at this index."""
    return [*line[:index], tile, *line[index + 1 :]]


declare_step = partial(
    declare,
    draw_input=as_pointed,
    draw_output=lambda answer, *_: as_pointed(*answer),
    may_change_arguments=True,
)


@declare_step(
    task="`line[left]` is empty. Move the tile at `right` there, and return the line and the new "
    "`left`. You may change `line` itself.",
    cases=lambda _: steps_where(lambda held, tile: held == 0),
    hints=[
        "Lift the tile out of `line[right]`, and put it down in the cell that `left` points to.",
        "To put it down, write `line[left] = tile`. `left` stays as it is.",
    ],
    mistakes=[*STEP_MISTAKES, LOST_TILE, WRONG_CELL],
)
def my_when_empty(line: Line, left: int, right: int) -> tuple[Line, int]:
    """The line and the new left, after the tile at right moves to the empty cell at left."""
    tile = line[right]
    line[right] = 0
    line[left] = tile
    return line, left


@declare_step(
    task="`line[left]` equals `line[right]`. Merge them at `left`, and return the line and the new "
    "`left`. You may change `line` itself.",
    cases=lambda _: steps_where(lambda held, tile: held == tile),
    hints=[
        "Lift the tile out as in exercise 3: remember `line[right]`, and then write 0 there.",
        "`line[left]` becomes twice the tile. That cell is now finished, so return `left + 1`.",
    ],
    mistakes=[*STEP_MISTAKES, LOST_TILE, WRONG_CELL],
)
def my_when_equal(line: Line, left: int, right: int) -> tuple[Line, int]:
    """The line and the new left, after the tile at right merges into the one at left."""
    tile = line[right]
    line[right] = 0
    line[left] = 2 * tile
    return line, left + 1


@declare_step(
    task="`line[left]` is a tile that differs from `line[right]`. Move the tile at `right` up to "
    "it, and return the line and the new `left`. You may change `line` itself.",
    cases=lambda _: steps_where(lambda held, tile: held not in (0, tile)),
    hints=[
        "Lift the tile out first: remember `line[right]`, and then write 0 there.",
        "Put it down in the cell after `left`. That cell's index is the new `left`, too.",
    ],
    mistakes=[
        *STEP_MISTAKES,
        Mistake(
            "wiped out",
            "The two tiles were touching already, and the second has vanished.",
            when=lambda got: (
                (got.arguments[2] == got.arguments[1] + 1 and got.actual[0][got.arguments[2]] == 0)
                and got.actual[0][got.arguments[1]] == got.expected[0][got.arguments[1]]
            ),
            guess="Do you lift the tile out before you put it down?",
        ),
        LOST_TILE,
        WRONG_CELL,
    ],
)
def my_when_different(line: Line, left: int, right: int) -> tuple[Line, int]:
    """The line and the new left, after the tile at right moves up to the one at left."""
    tile = line[right]
    line[right] = 0
    line[left + 1] = tile
    return line, left + 1


@declare(
    task="Take the two pointers along the line, with `left` from 0 and `right` from 1. Return the "
    "finished line, and the index where `left` ends up. You may change `line` itself.",
    cases=lambda dice: [([2, 0, 4, 4, 0, 8],), *lines(dice)],
    hints=[
        "Each time `right` finds a tile, ask about `line[left]`. Is it 0? If not, does it equal "
        "that tile? If not, it is different.",
        "Use `if`, `elif` and `else`, so that only one case happens for each tile.",
        "If you call your three functions, keep what they return: "
        "`line, left = my_when_equal(line, left, right)`. Or else `left` never moves.",
    ],
    mistakes=[
        Mistake(
            "left never moved",
            "Your `left` is still 0 at the end.",
            guess="Does your loop reach a line that moves it? That is `left += 1`, or one that "
            "keeps what a step returns, such as `line, left = my_when_equal(line, left, right)`.",
            when=lambda got: (
                len(got.actual) == 2
                and got.actual[1] == 0 < got.expected[1]
                and isinstance(got.actual[0], tuple)
            ),
        ),
        *POINTER_MISTAKES,
        WRONG_CELL,
    ],
    draw_input=as_line,
    draw_output=lambda answer, *_: as_pointed(*answer),
    may_change_arguments=True,
    shortcuts=[merge_line, Grid.move],
)
def my_one_pass(line: Line) -> tuple[Line, int]:
    """The line after one pass of the two pointers, and where left ends up."""
    left = 0
    for right in range(1, len(line)):
        if line[right] != 0:
            tile = line[right]
            line[right] = 0
            if line[left] == 0:
                line[left] = tile
            elif line[left] == tile:
                line[left] = 2 * tile
                left += 1
            else:
                line[left + 1] = tile
                left += 1
    return line, left


def moves(dice: random.Random) -> Iterator[Case]:
    for rows in ([[0, 2], [0, 0]], [[2, 2], [4, 4]], [[2, 4], [2, 4]]):
        yield from ((rows, direction) for direction in DIRECTIONS)
    for shape in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (6, 4)]:
        for _ in range(8):
            rows = random_rows([0, 0, 2, 2, 4, 8], shape, dice)
            yield from ((rows, direction) for direction in DIRECTIONS)


def merged_lines(rows: Rows, direction: str) -> Rows:
    order = traversal(direction, (len(rows), len(rows[0])))
    return [merge_line([rows[row][col] for row, col in cells])[0] for cells in order]


@declare(
    task="Return a pair: new rows after a move in this direction, and the points scored. Leave "
    "`rows` unchanged.",
    cases=moves,
    hints=[
        "Read, merge, write. The tiles of a line are `[rows[row][col] for row, col in cells]`.",
        "To write, loop with `for j in range(len(cells))`. Unpack `row, col = cells[j]`, and put "
        "`merged[j]` in that cell of `moved`.",
        "Add the points to the total once for each line, outside the loop that writes.",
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
            when=starts_right,
        ),
        Mistake(
            "lines used as rows",
            "Your rows are the merged lines, just as they come out of `merge_line`. Each "
            "tile has to go back into the cell that `traversal` gave for its place.",
            when=lambda got: got.actual[0] == plain(merged_lines(*got.arguments)),
        ),
        first_difference("Row", "grid"),
    ],
    draw_input=as_grid,
    draw_output=lambda answer, *_: as_grid(answer[0]),
    play=lambda swipe: play_2048(START, swipe),
    shortcuts=[Grid.move, Grid.points],
)
def my_swipe(rows: Rows, direction: str) -> tuple[Rows, int]:
    """New rows after a move in this direction, and the points scored."""
    shape = (len(rows), len(rows[0]))
    moved = [list(row) for row in rows]
    total = 0
    for cells in traversal(direction, shape):
        line = [rows[row][col] for row, col in cells]
        merged, points = merge_line(line)
        for j in range(len(cells)):
            row, col = cells[j]
            moved[row][col] = merged[j]
        total += points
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
    "`merge_line` turns into `line`. Return `None` if there is none. Leave `line` unchanged.",
    cases=targets,
    judge=judge_unmerge,
    optional=True,
    hints=[
        "Each tile of `line` either was there already, or was made from two halves. A 2 cannot "
        "have been made. Halve with `//`.",
        "So each guess can grow in two ways: `guess + [tile]`, and `guess + [tile // 2, tile // "
        "2]`.",
        "`merge_line` returns a pair, and its line is `merge_line(before)[0]`. Compare that with "
        "`line`.",
    ],
    draw_input=as_line,
    draw_output=as_line,
)
def my_unmerge(line: Line) -> Line | None:
    """A line that merge_line turns into this one, or None if there is none."""
    guesses: list[Line] = [[]]
    for tile in line:
        if tile != 0:
            longer = []
            for guess in guesses:
                longer.append(guess + [tile])  # noqa: RUF005 - as the lesson writes it
                if tile > 2:
                    longer.append(guess + [tile // 2, tile // 2])  # noqa: RUF005
            guesses = longer
    for guess in guesses:
        before = guess + [0] * (len(line) - len(guess))
        if merge_line(before)[0] == line:
            return before
    return None
