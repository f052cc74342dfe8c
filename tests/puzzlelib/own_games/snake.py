import random

from puzzlelib import IllegalMoveError, Position
from puzzlelib.sliding import find_tile, neighbours

WAYS = {(0, -1): "left", (0, 1): "right", (1, 0): "down", (-1, 0): "up"}
TRAIL, HEAD = 1, 2


class Snake(Position):
    """Cover every cell without crossing your own trail. This one can be lost, and has hints."""

    moved_by = "direction"
    title = "Snake <trail>"
    is_won = property(lambda self: all(0 not in row for row in self.rows))
    is_over = property(lambda self: not self.exits())

    @classmethod
    def random(cls, height=4, width=None, *, seed=None):
        rows = [[0] * (width or height) for _ in range(height)]
        rows[0][random.Random(seed).choice([0, -1])] = HEAD
        return cls(rows)

    def exits(self):
        row, col = head = find_tile(self.rows, HEAD)
        free = [cell for cell in neighbours(head, self.shape) if self[cell] == 0]
        return {WAYS[r - row, c - col]: (r, c) for r, c in free}

    def move(self, move):
        if move not in self.exits():
            raise IllegalMoveError("The snake cannot go that way.")
        rows = [[min(number, TRAIL) for number in line] for line in self.rows]
        row, col = self.exits()[move]
        rows[row][col] = HEAD
        return Snake(rows)

    def hint(self):
        return next(way for way in WAYS.values() if way in self.exits())

    def label(self, number):
        return "☺" if number == HEAD else ""

    def colour(self, number):
        return [None, "green", "yellow"][number]
