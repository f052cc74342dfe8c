import random

from puzzlelib import IllegalMoveError, Position
from puzzlelib.sliding import find_tile

STEPS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
TRAIL, HEAD = 1, 2


class Snake(Position):
    """Cover every cell without crossing your own trail. This one can be lost, and has hints."""

    moved_by = "direction"
    title = "Snake <trail>"

    @classmethod
    def random(cls, height=4, width=None, *, seed=None):
        rows = [[0] * (width or height) for _ in range(height)]
        rows[0][random.Random(seed).choice([0, -1])] = HEAD
        return cls(rows)

    def free_cells(self):
        row, col = find_tile(self.rows, HEAD)
        around = {way: (row + down, col + across) for way, (down, across) in STEPS.items()}
        empty = [(r, c) for r, line in enumerate(self.rows) for c, n in enumerate(line) if n == 0]
        return {way: cell for way, cell in around.items() if cell in empty}

    def move(self, move):
        if move not in self.free_cells():
            raise IllegalMoveError("The snake cannot go that way.")
        rows = [[min(number, TRAIL) for number in line] for line in self.rows]
        row, col = self.free_cells()[move]
        rows[row][col] = HEAD
        return Snake(rows)

    is_won = property(lambda self: all(0 not in row for row in self.rows))
    is_over = property(lambda self: not self.free_cells())

    def hint(self):
        return next(way for way in ["left", "right", "down", "up"] if way in self.free_cells())

    def label(self, number):
        return "☺" if number == HEAD else ""

    def colour(self, number):
        return [None, "green", "yellow"][number]
