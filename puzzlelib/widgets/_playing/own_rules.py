"""A host for rules that a learner wrote, bugs and all. Nothing here is saved.

Its rows may hold anything at all, so they cannot be a Position.
"""

import copy
import threading
from collections.abc import Callable
from typing import Any

from puzzlecheck import guard

from ..._support.checks import MAX_SIDE, MIN_SIDE, brief, is_whole
from ..._support.svg import plain_faces
from ...position import Position
from .host import Host
from .scene import AnyRows, Scene, Tiles
from .skin import Skin


class OwnRules(Host):
    """Calls the learner's functions under guard, and shows whatever they give."""

    def __init__(
        self,
        start: Any,
        move: Callable[..., Any],
        status: Callable[..., Any] | None,
        is_2048: bool,
        skin: Skin | None,
    ) -> None:
        super().__init__(threading.RLock())
        self._start, self._move, self._status = start, move, status
        self._is_2048, self._skin = is_2048, skin
        self._history: list[tuple[AnyRows, int]] = [([[0] * 4] * 4, 0)]  # rows and score
        self._tiles = Tiles(self.moved_by, self.rows)
        self._status_line = ("", "")
        self.start_again()
        self.has_numbers = skin is None or skin.has_twin_tiles(self._tiles.shape)

    @property
    def rows(self) -> AnyRows:
        return self._history[-1][0]

    @property
    def moved_by(self) -> str:
        return "direction" if self._is_2048 else "tile"

    @property
    def words(self) -> set[str]:
        return {"undo", "new"}

    @property
    def skin(self) -> Skin | None:
        return self._skin

    def scene(self) -> Scene:
        scene = self._tiles.scene("Your rules", plain_faces(self.rows, str, is_2048=self._is_2048))
        scene.stats = [("Steps", f"{len(self._history) - 1:,}")]
        if self._is_2048:
            scene.stats.insert(0, ("Score", f"{self._history[-1][1]:,}"))
        scene.message, scene.tone = self._status_line
        return scene

    def start_again(self) -> None:
        """Go back to the start, or to a new one if the start is a function."""
        self.remark("")
        outcome = guard.call(self._start) if callable(self._start) else guard.Outcome(self._start)
        if rows := self._rows_from(outcome, outcome.value, "The start"):
            self._history = [(rows, 0)]
            self._tiles = Tiles(self.moved_by, rows)
            self._show("deal", "The board is ready.")

    def try_move(self, move: Any) -> None:
        outcome = guard.call(self._move, copy.deepcopy(self.rows), move)
        value, points = outcome.value, 0
        if self.report(outcome) and value is None:
            return self.refuse(f"Your function returned None for {move}, so nothing moves.")
        if isinstance(value, tuple | list) and len(value) == 2 and is_whole(value[1]):
            value, points = value[0], int(value[1])
        rows = self._rows_from(outcome, value, "What your function returned")
        if rows is None or (rows == self.rows and not points):
            return self.refuse("Nothing moves.")
        self._history.append((rows, self._history[-1][1] + points))
        self._points += points
        self._show("merge" if points else "move", f"Moved {move}.", move if self._is_2048 else None)

    def obey(self, word: str) -> None:
        if word == "undo" and len(self._history) > 1:
            self._history.pop()
            self._show("undo", "Undone.")
        elif word == "new":
            self.start_again()

    def _show(self, event: str, spoken: str, direction: str | None = None) -> None:
        self._event, self._spoken = event, spoken
        if self._tiles.shape != (len(self.rows), len(self.rows[0])):
            self._tiles, self._event = Tiles(self.moved_by, self.rows), "deal"
        else:
            self._tiles.follow(self.rows, direction)
        if self._status:
            outcome = guard.call(self._status, copy.deepcopy(self.rows))
            said = "" if outcome.value is None else str(outcome.value)[:500]
            self._status_line = (outcome.problem, "bad") if outcome.problem else (said, "")

    def _rows_from(self, outcome: guard.Outcome, value: Any, name: str) -> AnyRows | None:
        """The value as lists, if it can be drawn. If not, the board says why."""
        if outcome.problem:
            self.remark(outcome.problem, "bad")
            return None
        table = value.rows if isinstance(value, Position) else value
        table = table.tolist() if hasattr(table, "tolist") else table
        if isinstance(table, list | tuple) and all(isinstance(row, list | tuple) for row in table):
            sides = [len(table), *{len(row) for row in table}]
            if len(sides) == 2 and all(MIN_SIDE <= side <= MAX_SIDE for side in sides):
                return [list(row) for row in table]
        self.remark(
            f"{name} cannot be drawn: {brief(value)}. A board is a list of {MIN_SIDE} to "
            f"{MAX_SIDE} rows of the same length, such as [[1, 2], [3, 0]].",
            "bad",
        )
        return None
