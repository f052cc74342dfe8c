"""Exercises on functions that call themselves."""

import dis
import inspect
import random
from collections.abc import Iterator
from types import CodeType, FunctionType

from puzzlecheck.declaring import Attempt, Case, Function, Mistake, Wrong, declare
from puzzlecheck.values import plain, short
from puzzlelib import Tiles
from puzzlelib.game2048 import Grid
from puzzlelib.sliding import neighbours

from .common import Cell, Shape, pick, random_rows
from .drawing import as_grid
from .judges import judge_equal

Cave = list[list[str]]

GROUND = {"#": "black", ".": "white", "~": "blue"}
# Each is the last case, so that a method is refused only once all its answers are right.
TALLEST, LARGEST = 12, 4096
LEFT_DRY = "left dry", "Do you write `~` in `rows` itself, and go on to every neighbour?"
SPILT = (
    "filled too much",
    "Can your water pass through rock or across a corner, or wrap round as an index of -1 does?",
)


def codes_of(answer: Function) -> list[CodeType]:
    """The code of an answer, of the functions inside it, and of the learner's that it names."""
    function = inspect.unwrap(getattr(answer, "func", answer))
    codes = [function.__code__]
    for code in codes:
        named = [function.__globals__.get(name) for name in code.co_names]
        helpers = [inspect.unwrap(item) for item in named if callable(item)]
        found = [item for item in code.co_consts if isinstance(item, CodeType)]
        found += [item.__code__ for item in helpers if isinstance(item, FunctionType)]
        codes += [item for item in found if item not in codes]
    return codes


def calls_itself(answer: Function) -> bool:
    """Does it, or a helper, name itself? The name may be inside a comprehension."""
    return any(
        code.co_name in (*part.co_names, *part.co_freevars)
        for code in codes_of(answer)
        for part in (code, *code.co_consts)
        if isinstance(part, CodeType)
    )


def has_a_loop(answer: Function) -> bool:
    steps = [step for code in codes_of(answer) for step in dis.get_instructions(code)]
    return any("BACKWARD" in step.opname for step in steps)


def judge_stairs(got: Attempt) -> None:
    judge_equal(got)
    if got.arguments == (TALLEST,) and not calls_itself(got.function):
        message = "Your answers are right, but your function never calls itself."
        raise Wrong("no recursion", f"{message} Have it ask about the staircase that is 1 lower.")


@declare(
    task="Return how many tiles a staircase of this height has: `height` in its bottom row, one "
    "fewer in the next, and so on. Your function must call itself.",
    cases=lambda _: [(height,) for height in range(TALLEST + 1)],
    judge=judge_stairs,
    hints=[
        "The base case is a height of 0. How many tiles does that have?",
        "`my_stair_tiles(height - 1)` counts everything above the bottom row. Trust it.",
        "Return that count plus the tiles of the bottom row, of which there are `height`.",
    ],
    mistakes=[
        Mistake(
            "no base case",
            error="RecursionError",
            guess="Does a height of 0 get its answer with no further call? Does every other call "
            "ask about a lower staircase?",
        ),
        Mistake(
            "one tile a row",
            "Your answers count 1 for each row. The bottom row has `height` tiles.",
            like=lambda height: height,
        ),
    ],
)
def my_stair_tiles(height: int) -> int:
    """How many tiles a staircase of this height has."""
    if height == 0:
        return 0
    above = my_stair_tiles(height - 1)
    return above + height


def judge_points(got: Attempt) -> None:
    judge_equal(got)
    if got.arguments == (LARGEST,) and not (calls_itself(got.function) or has_a_loop(got.function)):
        raise Wrong(
            "a formula",
            "Your answers are right, but your function neither calls itself nor loops. Build the "
            "answer up from the points for the two halves of the tile.",
        )


def points_if(base: int, halves: int) -> Function:
    """The points for a tile, with another base case or another number of halves."""

    def points(tile: int) -> int:
        return base if tile == 2 else tile + halves * points(tile // 2)

    return points


@declare(
    task="Return all the points that are scored in building `tile` from 2s. It is one of 2, 4, 8 "
    "and so on. Build the answer up from smaller tiles, by recursion or a loop, not by a formula.",
    cases=lambda _: [(2**power,) for power in range(1, LARGEST.bit_length())],
    judge=judge_points,
    hints=[
        "The base case is a 2. It simply appears, and no merge is needed to make it.",
        "Any other tile is made from two tiles of `tile // 2`. Ask your own function what one of "
        "those scored.",
        "Add up the points for both halves, and `tile` for the merge that joins them.",
    ],
    mistakes=[
        Mistake(
            "no base case",
            error="RecursionError",
            guess="Does a 2 get its answer with no further call? Does every other call ask about "
            "a smaller tile?",
        ),
        Mistake(
            "points for a 2",
            "Your answers count 2 points for every 2. Only a merge scores, and a 2 needs none.",
            like=points_if(base=2, halves=2),
        ),
        Mistake(
            "only one half",
            "Your answers count the points for only one half of each tile. Both halves had to "
            "be built.",
            like=points_if(base=0, halves=1),
        ),
    ],
)
def my_points_for(tile: int) -> int:
    """All the points that are scored in building this tile from 2s."""
    if tile == 2:
        return 0
    return 2 * my_points_for(tile // 2) + tile


def as_cave(rows: Cave, cell: Cell | None = None) -> Tiles:
    """A cave, with one cell picked out."""
    faces = [[(str(mark), GROUND.get(mark, "red")) for mark in line] for line in rows]
    if cell:
        row, col = cell
        faces[row][col] = (str(rows[row][col]), "yellow")
    return Tiles(faces)


def cave_of(plan: str) -> Cave:
    return [list(line) for line in plan.split("/")]


def random_caves(dice: random.Random, shapes: list[Shape], marks: str) -> Iterator[Case]:
    """Caves, each with a dry cell to start from."""
    for height, width in shapes:
        for _ in range(4):
            rows = random_rows(marks, (height, width), dice)
            row, col = pick(range(height), dice), pick(range(width), dice)
            rows[row][col] = "."
            yield rows, (row, col)


def floods(dice: random.Random) -> Iterator[Case]:
    plans = [".#/##", "#./..", "~./..", "../##", "../.#", ".#/#.", "../..", ".#./.#.", ".~./##."]
    yield from ((cave_of(plan), (0, 0)) for plan in plans)
    yield cave_of("#.#/.../#.#"), (1, 1)
    yield from random_caves(dice, [(2, 4), (4, 2), (4, 4), (5, 7), (8, 8)], "......###~")


def judge_flood(got: Attempt) -> None:
    before, after, right = got.arguments[0], got.given[0], got.question.worked[1][0]
    panels = {"Your cave afterwards": as_cave(after), "The right cave afterwards": as_cave(right)}
    for row, line in enumerate(right):
        for col, mark in enumerate(line):
            if after[row][col] != mark:
                label, guess = SPILT if mark == before[row][col] else LEFT_DRY
                message = (
                    f"Afterwards, cell {(row, col)} of `rows` holds `{short(after[row][col])}`, "
                    f"but it should hold `{mark!r}`."
                )
                raise Wrong(label, message, panels, guess=guess)
    if plain(after) != plain(right):
        raise Wrong("changed the shape", "Your function added cells to `rows`.", panels)
    if got.actual != got.expected:
        raise Wrong(
            "wrong count",
            f"The cave is right afterwards, but your function returned `{short(got.returned)}`. "
            f"The number of cells that it filled is {got.expected}.",
            guess="Do you count 1 for the cell, and add what each further call returns?",
        )


@declare(
    task='Put "~" in `cell` if it is dry, and in every dry cell that water can reach from there '
    "by going up, down, left and right. Change `rows` itself, and return how many you filled.",
    cases=floods,
    may_change_arguments=True,
    judge=judge_flood,
    hints=[
        'The base case is a cell that does not hold ".". There is nothing to fill, so return 0.',
        'Otherwise put "~" in the cell, and start a count at 1.',
        "Then loop over `neighbours(cell, (len(rows), len(rows[0])))`. Call your own function on "
        "each, and add what it returns to the count.",
    ],
    mistakes=[
        Mistake(
            "went back and forth",
            error="RecursionError",
            guess='Do you put "~" in the cell before you go on to its neighbours, and stop at a '
            "cell that has it already?",
        )
    ],
    draw_input=as_cave,
)
def my_flood(rows: Cave, cell: Cell) -> int:
    """Fill every dry cell that water can reach from this one. Gives how many were filled."""
    row, col = cell
    if rows[row][col] != ".":
        return 0
    rows[row][col] = "~"
    count = 1
    for other in neighbours(cell, (len(rows), len(rows[0]))):
        count += my_flood(rows, other)
    return count


def outlooks(dice: random.Random) -> Iterator[Case]:
    for text in ["2 2/0 0", "2 2/4 0", "2 4/8 16"]:
        yield from ((Grid.parse(text), depth) for depth in range(3))
    yield Grid.parse("2 0 2/16 8 16"), 2  # the best first move scores nothing
    yield Grid.parse("2 2 4/8 16 32"), 4
    for height, width, deepest in [(2, 2, 4), (2, 3, 3), (3, 3, 2), (4, 4, 1)]:
        for _ in range(3):
            rows = random_rows([0, 2, 2, 4, 4, 8], (height, width), dice)
            yield from ((Grid(rows), depth) for depth in range(1, deepest + 1))


def greedy_points(grid: Grid, depth: int) -> int:
    if depth == 0 or grid.is_over:
        return 0
    direction = max(grid.legal_moves, key=grid.points)
    return grid.points(direction) + greedy_points(grid.move(direction), depth - 1)


def every_moves_points(grid: Grid, depth: int) -> int:
    moves = grid.legal_moves if depth else ()
    return sum(grid.points(way) + every_moves_points(grid.move(way), depth - 1) for way in moves)


def first_grids_points(grid: Grid, depth: int) -> int:
    return depth * my_most_points(grid, 1)


def one_move_further(grid: Grid, depth: int) -> int:
    return my_most_points(grid, depth + 1)


@declare(
    task="Return the most points that `depth` moves or fewer can score, if no new tiles appear.",
    cases=outlooks,
    hints=[
        "The base case is a depth of 0: with no move, there are no points.",
        "A direction is worth `grid.points(direction)` now, plus what your own function says "
        "about `grid.move(direction)` with `depth - 1`.",
        "Start with `best = 0`, raise it to the most that a legal direction is worth, and return "
        "it after the loop.",
    ],
    mistakes=[
        Mistake(
            "no base case",
            error="RecursionError",
            guess="Does each call get `depth - 1`, and stop when the depth is 0?",
        ),
        Mistake(
            "greedy",
            "Your answers always take the move that scores the most at once. A move that scores "
            "less now can score more later, so each needs a search of its own.",
            like=greedy_points,
        ),
        Mistake(
            "added up the choices",
            "Your answers add up the points of all the directions. You can play only one of "
            "them, so the best one counts.",
            like=every_moves_points,
        ),
        Mistake(
            "never moved",
            "Your answers score every move on the first grid. After a move, the next one is "
            "made on `grid.move(direction)`.",
            like=first_grids_points,
        ),
        Mistake(
            "one move too many",
            "Your answers are for one move more than `depth`. With a depth of 0, no move is made.",
            like=one_move_further,
        ),
    ],
    draw_input=as_grid,
)
def my_most_points(grid: Grid, depth: int) -> int:
    """The most points that this many moves can score, with no new tiles."""
    if depth == 0:
        return 0
    best = 0
    for direction in grid.legal_moves:
        later = my_most_points(grid.move(direction), depth - 1)
        best = max(best, grid.points(direction) + later)
    return best


def walks(dice: random.Random) -> Iterator[Case]:
    yield from ((cave_of(plan), (0, 0)) for plan in [".#/##", "../##", "../..", ".#./#.."])
    for plan in [".../#.#", ".../...", "..../#..#", ".../.../..."]:
        yield cave_of(plan), (0, 1)
    yield from random_caves(dice, [(2, 4), (4, 2), (3, 3), (3, 4)], "...#")


def steps_of_the_walk(rows: Cave, cell: Cell) -> int:
    return my_longest_walk(rows, cell) - 1


def judge_walk(got: Attempt) -> None:
    if got.given[0] != got.arguments[0]:
        raise Wrong(
            "left its marks",
            "Afterwards, `rows` is not as your function found it.",
            {"Your cave afterwards": as_cave(got.given[0])},
            guess='Does each call put the "." back before it returns?',
        )
    judge_equal(got)


@declare(
    task="Return how many cells the longest walk from `cell` has, counting that one. A walk goes "
    "up, down, left and right over dry cells, and never visits one twice. Leave `rows` as you "
    "found it.",
    cases=walks,
    may_change_arguments=True,
    judge=judge_walk,
    hints=[
        "Start from your flood. Mark the cell, so that the rest of this walk cannot come back.",
        "A walk goes on to only one neighbour, so take the best of their answers, and add 1.",
        'Just before you return, put the "." back. Another walk may need this cell.',
    ],
    mistakes=[
        Mistake(
            "went back and forth",
            error="RecursionError",
            guess="Is the cell marked all the while that you try its neighbours?",
        ),
        Mistake(
            "counted the steps",
            "Your answers are all 1 too small. Count the cells of the walk, the first included.",
            like=steps_of_the_walk,
        ),
        Mistake(
            "too long",
            when=lambda got: got.actual > got.expected,
            guess="Do you add up the answers of the neighbours? One walk can go only one way.",
        ),
    ],
    draw_input=as_cave,
)
def my_longest_walk(rows: Cave, cell: Cell) -> int:
    """How many cells the longest walk from this one has, if it visits none twice."""
    row, col = cell
    if rows[row][col] != ".":
        return 0
    rows[row][col] = "~"
    best = 0
    for other in neighbours(cell, (len(rows), len(rows[0]))):
        best = max(best, my_longest_walk(rows, other))
    rows[row][col] = "."  # another walk may need this cell
    return 1 + best
