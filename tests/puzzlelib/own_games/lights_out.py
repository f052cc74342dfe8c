import random

from puzzlelib import Position
from puzzlelib.sliding import neighbours


class LightsOut(Position):
    """A click switches a light and its neighbours. Put them all out."""

    moved_by = "cell"

    @classmethod
    def random(cls, height=5, width=None, *, seed=None):
        dice = random.Random(seed)
        width = width or height
        lights = cls([[0] * width] * height)
        while lights.is_won:  # clicks from the goal, so that it can be solved
            for _ in range(height * width):
                lights = lights.move((dice.randrange(height), dice.randrange(width)))
        return lights

    def move(self, move):
        rows = [list(row) for row in self.rows]
        for row, col in [move, *neighbours(move, self.shape)]:
            rows[row][col] = 1 - rows[row][col]
        return LightsOut(rows)

    @property
    def is_won(self):
        return not any(1 in row for row in self.rows)
