"""Wrong answers to lesson 11b, each with its diagnosis, and some unusual right ones."""

from functools import partial
from math import log2

from puzzlelib.sliding import neighbours


def around(rows, cell):
    return neighbours(cell, (len(rows), len(rows[0])))


def never_halves(tile):
    return 0 if tile == 2 else tile + 2 * never_halves(tile)


def both_halves(tile):
    return 0 if tile == 2 else both_halves(tile / 2) + both_halves(tile / 2) + tile


def dry_region(rows, cell, beside=None):
    """Found with a list of cells to do, and with no recursion."""
    region = [cell] if rows[cell[0]][cell[1]] == "." else []
    for here in region:
        region += [
            (r, c)
            for r, c in (beside or around)(rows, here)
            if rows[r][c] == "." and (r, c) not in region
        ]
    return region


def fill(rows, cell, beside=None):
    region = dry_region(rows, cell, beside)
    for row, col in region:
        rows[row][col] = "~"
    return len(region)


def with_corners(rows, cell):
    cells = [(row, col) for row in range(len(rows)) for col in range(len(rows[0]))]
    return [(r, c) for r, c in cells if max(abs(r - cell[0]), abs(c - cell[1])) == 1]


def marks_too_late(rows, cell):
    if rows[cell[0]][cell[1]] != ".":
        return 0
    count = 1 + sum([marks_too_late(rows, other) for other in around(rows, cell)])
    rows[cell[0]][cell[1]] = "~"
    return count


def search(grid, depth, combine=max, ahead=1):
    if depth == 0 or not grid.legal_moves:
        return 0
    return combine(
        [
            grid.points(way) + search(grid.move(way), depth - ahead, combine, ahead)
            for way in grid.legal_moves
        ]
    )


def greedy(grid, depth):
    total = 0
    while depth and grid.legal_moves:
        way = max(grid.legal_moves, key=grid.points)
        total, grid, depth = total + grid.points(way), grid.move(way), depth - 1
    return total


def expects_a_move(grid, depth):
    if depth == 0:
        return 0
    return max(grid.points(w) + expects_a_move(grid.move(w), depth - 1) for w in grid.legal_moves)


def walk(rows, cell, path=()):
    """Carries the path along, and marks nothing."""
    if rows[cell[0]][cell[1]] != "." or cell in path:
        return len(path)
    return max(walk(rows, other, (*path, cell)) for other in around(rows, cell))


def never_marks(rows, cell):
    if rows[cell[0]][cell[1]] != ".":
        return 0
    return 1 + max([never_marks(rows, other) for other in around(rows, cell)])


def never_takes_back(rows, cell):
    if rows[cell[0]][cell[1]] != ".":
        return 0
    rows[cell[0]][cell[1]] = "~"
    return 1 + max(never_takes_back(rows, other) for other in around(rows, cell))


def stairs(height, step=1, row=None):
    return height and (row or height) + stairs(height - step, step, row)


def level_by_level(tile):
    total, size = 0, 4
    while size <= tile:
        total, size = total + tile, 2 * size
    return total


WRONG = [
    ("stair_tiles", "no base case", partial(stairs, step=0)),
    ("stair_tiles", "one tile a row", partial(stairs, row=1)),
    ("stair_tiles", "no recursion", lambda height: sum(range(height + 1))),
    ("points_for", "a formula", lambda tile: tile * (int(log2(tile)) - 1)),
    ("points_for", "a formula", lambda tile: tile * (tile.bit_length() - 2)),
    ("points_for", "no base case", never_halves),
    ("points_for", "points for a 2", lambda tile: both_halves(tile) + tile),
    ("points_for", "only one half", lambda tile: 2 * tile - 4),
    ("flood", "went back and forth", marks_too_late),
    ("flood", "left dry", lambda rows, cell: len(dry_region(rows, cell))),
    ("flood", "filled too much", partial(fill, beside=with_corners)),
    ("flood", "wrong count", lambda rows, cell: min(1, fill(rows, cell))),
    ("most_points", "no base case", partial(search, ahead=0)),
    ("most_points", "greedy", greedy),
    ("most_points", "added up the choices", partial(search, combine=sum)),
    ("most_points", "one move too many", lambda grid, depth: search(grid, depth + 1)),
    ("most_points", "never moved", lambda grid, depth: depth * search(grid, 1)),
    ("most_points", "ValueError", expects_a_move),
    ("longest_walk", "went back and forth", never_marks),
    ("longest_walk", "left its marks", never_takes_back),
    ("longest_walk", "counted the steps", lambda rows, cell: walk(rows, cell) - 1),
    ("longest_walk", "too long", lambda *case: len(dry_region(*case))),
]

RIGHT = [
    ("points_for", both_halves),
    ("points_for", level_by_level),
    ("stair_tiles", stairs),
    ("stair_tiles", lambda height: stairs(height)),
    ("flood", fill),
    ("most_points", search),
    ("longest_walk", walk),
]
