from puzzlelib import IllegalMoveError, Position

MARKS = ["", "X", "O"]


class TicTacToe(Position):
    """For two players, so nobody's personal best."""

    ranked = False

    @classmethod
    def random(cls, *, seed=None):
        return cls([[0] * 3] * 3)

    def player(self):
        return 1 if sum(row.count(0) for row in self.rows) % 2 else 2

    def move(self, move):
        if self[move]:
            raise IllegalMoveError("That cell is taken.")
        rows = [list(row) for row in self.rows]
        rows[move[0]][move[1]] = self.player()
        return TicTacToe(rows)

    @property
    def is_won(self):
        crosses = [[self[i, i] for i in range(3)], [self[i, 2 - i] for i in range(3)]]
        lines = [*self.rows, *zip(*self.rows, strict=True), *crosses]
        return any(a == b == c != 0 for a, b, c in lines)

    @property
    def is_over(self):
        return self.is_won or not self.legal_moves

    @property
    def status(self):
        if self.is_won:
            return f"{MARKS[3 - self.player()]} wins"
        return "A draw" if self.is_over else f"{MARKS[self.player()]} to move"

    def label(self, number):
        return MARKS[number]
