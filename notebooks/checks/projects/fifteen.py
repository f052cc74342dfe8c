"""The Game of Fifteen as a whole program. Its exit status is 0 if and only if it was solved."""

import random
from collections.abc import Iterable, Iterator

from puzzlecheck.declaring import Case, Mistake, Wrong, declare
from puzzlecheck.projects import Ending, Project, Referee
from puzzlelib.sliding import Board, find_tile
from puzzlelib.solvers import row_by_row

from ..common import Cell, Rows, as_lists, pick, random_board
from ..drawing import as_board
from .printed import board_in

_GIVE_UP = "0"


def tiles_to_find(dice: random.Random) -> Iterator[Case]:
    for side in (2, 3, 4, 9):
        rows = as_lists(random_board((side, side), dice))
        yield from ((rows, tile) for tile in range(side * side))


@declare(
    task="Return the `(row, col)` of a tile that is on the board.",
    cases=tiles_to_find,
    mistakes=[
        Mistake(
            "swapped row and col",
            "Your cell is `(col, row)`. The row goes first.",
            like=lambda rows, tile: find_tile(rows, tile)[::-1],
        )
    ],
    draw_input=as_board,
    shortcuts=[find_tile],
)
def my_find_tile(rows: Rows, tile: int) -> Cell:
    """The (row, col) of a tile that is on the board."""
    row = [tile in line for line in rows].index(True)
    return row, rows[row].index(tile)


class FifteenReferee(Referee):
    """Knows where every tile should be."""

    def __init__(self, side: int, lines: Iterable[object]) -> None:
        super().__init__([side], lines)
        self.board = Board.descending(side)

    def start(self, printed: str) -> None:
        self._expect(printed, "The game has just begun")

    def turn(self, line: str, printed: str) -> Ending | None:
        if line == _GIVE_UP:
            return Ending("the player typed 0")
        if line in map(str, self.board.legal_moves):
            self.board = self.board.move(int(line))
            self._expect(printed, f"Tile {line} was beside the blank, and should have moved")
        elif self._shown(printed):
            self._expect(printed, "The last line typed was no move, so nothing should change")
        return Ending("the board was solved", is_win=True) if self.board.is_solved else None

    def _shown(self, printed: str) -> object:
        return board_in(printed, self.board.shape[0], "_", lambda rows: rows == self.board.rows)

    def _expect(self, printed: str, news: str) -> None:
        shown, panels = self._shown(printed), {"The board should be": self.board}
        if shown is None:
            message = f"{news}. Your program did not print a board of this size."
            guess = "Do you print what `draw` returns, at the start and after every move?"
            raise Wrong("no board shown", message, panels, guess=guess)
        if shown != self.board.rows:
            raise Wrong("wrong board", f"{news}. Your program printed another board.", panels)


def wander(side: int, steps: int, dice: random.Random) -> tuple[list[int], list[int]]:
    """Some moves from the start, too few to win, and a way to win from there."""
    board, tiles = Board.descending(side), []
    for _ in range(steps):
        tiles.append(pick(board.legal_moves, dice))
        board = board.move(tiles[-1])
    return tiles, row_by_row(board.rows)


def games(dice: random.Random) -> Iterator[Referee]:
    yield FifteenReferee(3, [1, 2, 5, _GIVE_UP])
    yield FifteenReferee(3, [8, 4, 9, -1, 1, "one", "", 1.5, 2])
    opening, finish = wander(3, 6, dice)
    yield FifteenReferee(3, [*opening, *finish, finish[-1]])  # one more move would spoil the win
    yield FifteenReferee(3, [*opening, *finish[:-1], _GIVE_UP])
    opening, finish = wander(4, 10, dice)
    yield FifteenReferee(4, [*opening, 16, *finish])
    yield FifteenReferee(9, [1, 2, 80, _GIVE_UP])


FIFTEEN = Project("fifteen", games, "find_tile init draw move won")
