"""2048 as a whole program. Its exit status is 0 if and only if the goal's tile was made.

The program rolls its own dice, so the referee reads each grid that it prints, and asks only that
it could follow from the one before.
"""

import random
import re
from collections.abc import Iterable, Iterator

from puzzlecheck.declaring import Attempt, Case, Wrong, declare
from puzzlecheck.projects import Ending, Project, Referee
from puzzlelib.game2048 import Grid

from ..common import changes, pick, random_rows
from ..drawing import as_grid
from ..judges import check_lined_up, lines_of_text
from .printed import Rows, board_in

_SIDE = 4
_KEYS = {"w": "up", "a": "left", "s": "down", "d": "right"}
_GIVE_UP = "q"
_KEYS_TO_THE_END = 3_000  # random keys lose a game within a few hundred


def grids_to_draw(dice: random.Random) -> Iterator[Case]:
    yield from [([[2, 0], [0, 4]],), ([[2, 0, 1024], [0, 16, 4]],), ([[65536, 2], [2, 65536]],)]
    for largest in range(2, 17):
        tiles = [0, 0, *(2**power for power in range(1, largest + 1))]
        yield (random_rows(tiles, (_SIDE, _SIDE), dice),)


def judge_grid_text(got: Attempt) -> None:
    lines = lines_of_text(got)
    if [line.split() for line in lines] != [line.split() for line in got.expected.splitlines()]:
        raise Wrong(
            "wrong tiles",
            "Each line should show the tiles of one row with space between them, `.` for an "
            "empty cell, and nothing else.",
        )
    check_lined_up(lines, "Is every cell wide enough for 65536?")


@declare(
    task="Return the grid as one string, with a line for each row, `.` for an empty cell, and "
    "columns that line up on the right.",
    cases=grids_to_draw,
    judge=judge_grid_text,
    draw_input=as_grid,
    shortcuts=[Grid.__str__],
)
def my_draw_grid(rows: list[list[int]]) -> str:
    """The grid as text, with a line for each row."""
    return "\n".join(" ".join(f"{tile or '.':>5}" for tile in row) for row in rows)


class Referee2048(Referee):
    """Keeps the last grid that was printed, and the true score."""

    def __init__(self, goal: int, lines: Iterable[object], dice: random.Random) -> None:
        super().__init__([goal, pick(range(1000), dice)], lines)
        self.goal, self.score = goal, 0
        self.grid = Grid([[0] * _SIDE] * _SIDE)

    def start(self, printed: str) -> None:
        shown = self._shown(printed, "The game has just begun", self.grid, 2)
        if not _has_new_tiles(shown.rows, self.grid, 2):
            message = "A game starts with two tiles, each a 2 or a 4. Your first grid does not."
            raise Wrong("wrong start", message)
        self._accept(shown, printed)

    def turn(self, line: str, printed: str) -> Ending | None:
        if line == _GIVE_UP:
            return Ending("the player typed q")
        if _KEYS.get(line) in self.grid.legal_moves:
            self._move(_KEYS[line], printed)
        elif board_in(printed, _SIDE, ".", self.grid.rows.__eq__) not in (None, self.grid.rows):
            news = f"Moving {_KEYS[line]} changes nothing" if line in _KEYS else "That was no key"
            message = f"{news}, so it is no turn, but your program printed another grid."
            raise Wrong("a turn for nothing", message, {"The grid was": self.grid})
        if max(map(max, self.grid.rows)) >= self.goal:
            return Ending(f"a tile of {self.goal} was made", is_win=True)
        return Ending("no move was left") if self.grid.is_over else None

    def _move(self, direction: str, printed: str) -> None:
        news = f"The last key should have moved the tiles {direction}"
        moved = self.grid.move(direction)
        shown = self._shown(printed, news, moved, 1)
        panels = {"The grid was": self.grid, "After the move, before its new tile": moved}
        if shown == moved:
            raise Wrong("no new tile", "The tiles moved, but no new tile appeared.", panels)
        if not _has_new_tiles(shown.rows, moved, 1):
            message = f"{news}, and brought one new 2 or 4. Your program printed another grid."
            raise Wrong("wrong grid", message, panels)
        self.score += self.grid.points(direction)
        self._accept(shown, printed)

    def _shown(self, printed: str, news: str, before: Grid, count: int) -> Grid:
        if rows := board_in(printed, _SIDE, ".", lambda rows: _has_new_tiles(rows, before, count)):
            return Grid(rows)
        raise Wrong(
            "no grid shown",
            f"{news}. Your program did not print a 4×4 grid.",
            guess="Do you print what `draw` returns, at the start and after every move?",
        )

    def _accept(self, shown: Grid, printed: str) -> None:
        ungrouped = re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", printed)  # as from {score:,}
        scores = re.findall(r"(?i)score[^\d\n]{0,6}(\d+)", ungrouped)
        if not scores:
            message = f"With this grid, your program should print `Score: {self.score}`."
            raise Wrong("no score shown", message)
        if str(self.score) not in scores:
            message = f"The score should be {self.score}: the points of all the moves so far."
            raise Wrong("wrong score", message, {"The grid was": self.grid})
        self.grid = shown


def _has_new_tiles(shown: Rows, before: Grid, count: int) -> bool:
    """Do they differ only by this many new tiles?"""
    changed = changes(before.rows, shown).values()
    return len(changed) == count and set(changed) <= {(0, 2), (0, 4)}


def games(dice: random.Random) -> Iterator[Referee]:
    yield Referee2048(2048, [*"asdw", _GIVE_UP], dice)
    yield Referee2048(2048, ["x", "", "7", *"aaaaaassssss"], dice)
    for goal in (16, 64, 2048, 2048):
        yield Referee2048(goal, [pick("wasd", dice) for _ in range(_KEYS_TO_THE_END)], dice)


_STAGES = "traversal merge_line swipe free_cells spawn_tile is_game_over take_turn draw"
GAME_2048 = Project("game_2048", games, _STAGES, draw="draw_grid")
