"""Each answer is a right one with a single slip, run in a cell as a learner's would be."""

from learners import run_cell

THREES = """
from puzzlelib import Grid

class my_threes(Grid):
    new_tiles = [3, 2, 1]
    winning_tile = 96

    def merge(self, line):
        tiles = [tile for tile in line if tile != 0]
        merged, points, i = [], 0, 0
        while i < len(tiles):
            a, b = (tiles + [-999])[i : i + 2]
            if a + b == 3 or (a == b and a >= 3):
                merged.append(a + b)
                points += a + b
                i += 2
            else:
                merged.append(a)
                i += 1
        return merged + [0] * (len(line) - len(merged)), points
"""
SLIPS = [
    ("forgot self", "(self, line)", "(line)"),
    ("missing method", "def merge", "def my_merge_line"),
    ("no points returned", "len(merged)), points", "len(merged))"),
    ("lost the empty cells", " + [0] * (len(line) - len(merged))", ""),
    ("wrong points", "points += a + b", "points += 2 * a"),
    ("merged small twins", " and a >= 3", ""),
    ("doubled a tile", "append(a + b)", "append(2 * a)"),
    ("one order only", "a + b == 3", "(a, b) == (1, 2)"),
    ("wrong setting", "    winning_tile = 96\n", ""),
]


def written(old="", new=""):
    assert old in THREES
    return run_cell(THREES.replace(old, new, 1))["my_threes"]


WRONG = [("threes", label, written(old, new)) for label, old, new in SLIPS]
RIGHT = [("threes", written())]
