"""Answers that learners give in lesson 08."""

from itertools import product

from puzzlelib import Grid
from puzzlelib.game2048 import merge_line, traversal


def padded(tiles, line):
    return tiles + [0] * (len(line) - len(tiles))


def slid(line):
    return padded([tile for tile in line if tile], line)


def slides_one_cell(line):
    line = list(line)
    for i in range(len(line) - 1):
        if line[i] == 0:
            line[i], line[i + 1] = line[i + 1], 0
    return line


def merges_again(line):
    tiles, points = [], 0
    for tile in filter(None, line):
        if tiles and tiles[-1] == tile:
            tiles[-1] *= 2
            points += tiles[-1]
        else:
            tiles.append(tile)
    return padded(tiles, line), points


def merge_neighbours(line, places, most=99):
    line, points = list(line), 0
    for i in places:
        if most and line[i] and line[i] == line[i + 1]:
            line[i], line[i + 1] = 2 * line[i], 0
            points += line[i]
            most -= 1
    return line, points


def leaves_gaps(line):
    return merge_neighbours(slid(line), range(len(line) - 1))


def merges_before_sliding(line):
    merged, points = merge_neighbours(line, range(len(line) - 1))
    return slid(merged), points


def merges_once(line):
    merged, points = merge_neighbours(slid(line), range(len(line) - 1), most=1)
    return slid(merged), points


def looks_past_the_end(line):
    merged, points = merge_neighbours(slid(line), range(len(line)))
    return slid(merged), points


def merges_from_the_end(line):
    merged, points = merge_neighbours(slid(line[::-1]), range(len(line) - 1))
    return slid(merged[::-1]), points


def merges_in_place(line):
    line[:], points = merge_line(line)
    return line, points


def stepping(ahead, times, advance, *, lifts="first"):
    """A step that puts `times` the tile at `left + ahead`, and moves `left` on by `advance`."""

    def step(line, left, right):
        tile = line[right]
        if lifts == "first":
            line[right] = 0
        line[left + ahead] = times * tile
        if lifts == "last":
            line[right] = 0
        return line, left + advance

    return step


def counts_finished_tiles(line):
    """Finds `left` with no pointers: it is on the last tile, or just after it if that merged."""
    tiles, left = list(filter(None, line)), 0
    while len(tiles) > 1:
        tiles, left = tiles[2 if tiles[0] == tiles[1] else 1 :], left + 1
    return merge_line(line)[0], left


def merged_lines(rows, direction):
    order = traversal(direction, (len(rows), len(rows[0])))
    return [merge_line([rows[row][col] for row, col in cells]) for cells in order]


def with_the_library(rows, direction):
    grid = Grid(rows)
    return grid.move(direction) if direction in grid.legal_moves else grid, grid.points(direction)


def uses_lines_as_rows(rows, direction):
    merged = merged_lines(rows, direction)
    return [line for line, _ in merged], sum(points for _, points in merged)


def keeps_the_last_points(rows, direction):
    return with_the_library(rows, direction)[0], merged_lines(rows, direction)[-1][1]


def swipes_in_place(rows, direction):
    grid, points = with_the_library(rows, direction)
    rows[:] = map(list, grid.rows)
    return rows, points


def halves_every_tile(line):
    return padded([tile // 2 for tile in line if tile for _ in range(2)], line)


def tries_everything(line):
    tiles = {0, *line, *(tile // 2 for tile in line if tile > 2)}
    guesses = product(sorted(tiles), repeat=len(line))
    return next((guess for guess in guesses if merge_line(guess)[0] == line), None)


WRONG = [
    ("slide_line", "lost the empty cells", lambda line: [tile for tile in line if tile]),
    ("slide_line", "slid the wrong way", lambda line: sorted(line, key=bool)),
    ("slide_line", "changed the order", lambda line: sorted(line, reverse=True)),
    ("slide_line", "left a gap", slides_one_cell),
    ("merge_line", "merged twice", merges_again),
    ("merge_line", "left a gap", leaves_gaps),
    ("merge_line", "no merge across a gap", merges_before_sliding),
    ("merge_line", "one merge a line", merges_once),
    ("merge_line", "merged at the wrong end", merges_from_the_end),
    ("merge_line", "no points returned", lambda line: merge_line(line)[0]),
    ("merge_line", "points first", lambda line: merge_line(line)[::-1]),
    ("merge_line", "wrong points", lambda line: (merge_line(line)[0], merge_line(line)[1] // 2)),
    ("merge_line", "wrong length", lambda line: ([t for t in merge_line(line)[0] if t], 0)),
    ("merge_line", "IndexError", looks_past_the_end),
    ("when_empty", "wrong left", stepping(0, 1, 1)),
    ("when_empty", "not lifted", stepping(0, 1, 0, lifts="never")),
    ("when_equal", "wrong left", stepping(0, 2, 0)),
    ("when_equal", "not lifted", stepping(0, 2, 1, lifts="never")),
    ("when_empty", "lost the tile", stepping(0, 0, 0)),
    ("when_equal", "wrong answer", stepping(0, 3, 1)),
    ("when_different", "wiped out", stepping(1, 1, 1, lifts="last")),
    ("when_different", "wrong answer", stepping(0, 1, 1)),
    ("when_different", "no left returned", lambda *case: stepping(1, 1, 1)(*case)[0]),
    ("one_pass", "wrong left", merge_line),
    ("one_pass", "no left returned", lambda line: merge_line(line)[0]),
    ("one_pass", "left never moved", lambda line: (line, 0)),
    ("swipe", "wrong answer", lambda rows, direction: (rows, 0)),
    ("swipe", "lines used as rows", uses_lines_as_rows),
    ("swipe", "wrong points", keeps_the_last_points),
    ("swipe", "changed the argument", swipes_in_place),
    ("swipe", "no points returned", lambda rows, direction: with_the_library(rows, direction)[0]),
    ("unmerge", "merges to something else", lambda line: line),
    ("unmerge", "gave up", lambda line: line if merge_line(line)[0] == line else None),
    ("unmerge", "not a tile", halves_every_tile),
]

RIGHT = [
    ("slide_line", lambda line: tuple(sorted(line, key=lambda tile: tile == 0))),
    ("merge_line", merge_line),
    ("merge_line", merges_in_place),
    ("when_empty", lambda line, left, right: stepping(0, 1, 0)(list(line), left, right)),
    ("when_equal", stepping(0, 2, 1, lifts="last")),
    ("one_pass", counts_finished_tiles),
    ("swipe", with_the_library),
    ("unmerge", tries_everything),
]
