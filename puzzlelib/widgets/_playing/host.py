"""What stands between a view and some rules: input comes in, scenes go out."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

from puzzlecheck import guard

from ..._support.rows import Cell
from .controls import CONTROLS, key_help
from .scene import AnyRows, Scene
from .skin import Skin

_STEPS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}
_HOW_TO_MOVE = {
    "direction": "Arrows, WASD or swipe",
    "tile": "Click a tile, or use the arrows",
    "cell": "Click a cell, or use the arrows and Space",
}


class Host:
    """Subclasses supply the rules. Views call `perform` and listen for scenes."""

    def __init__(self, lock: threading.RLock) -> None:
        self.lock = lock
        self.listeners: list[Callable[[Scene], None]] = []
        self.has_numbers = True
        self.pages: dict[str, bool] | None = (
            None  # is the board in sight on each? None till one links
        )
        self._cursor: Cell | None = None
        self._event = "deal"
        self._points = 0
        self._spoken = ""
        self._remark = ("", "")  # a message and its tone, until the next input

    @property
    def rows(self) -> AnyRows:
        raise NotImplementedError

    @property
    def moved_by(self) -> str:
        raise NotImplementedError

    @property
    def skin(self) -> Skin | None:
        raise NotImplementedError

    @property
    def words(self) -> set[str]:
        """The controls that this game has."""
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def try_move(self, move: Any) -> None:
        """A person asks for this move."""
        raise NotImplementedError

    def obey(self, word: str) -> None:
        """A person uses one of the controls."""
        raise NotImplementedError

    def tick(self, page: str, sight: str) -> None:
        """A page says that the board is "in view", "off screen", "hidden" or "gone"."""
        self.pages = {**(self.pages or {}), page: sight == "in view"}
        if sight == "gone":
            del self.pages[page]

    def perform(self, *actions: Callable[[], object]) -> None:
        """Do some things under the lock, and then show the outcome, even if it is an error."""
        with self.lock:
            for action in actions:
                try:
                    action()
                except Exception as error:  # an error in a callback would otherwise vanish
                    self.remark(guard.describe(error), "bad")
            self.publish()

    def publish(self) -> None:
        """Give the present scene to every listener."""
        scene = self.scene()
        scene.event, scene.points, scene.spoken = self._event, self._points, self._spoken
        scene.has_picture = self.skin is not None
        scene.has_numbers = self.has_numbers or not scene.has_picture
        if self._cursor:
            scene.cursor = self._cursor[0] * scene.shape[1] + self._cursor[1]
        scene.help = " · ".join([_HOW_TO_MOVE[self.moved_by], *key_help(self.words)])
        if self._remark[0]:
            scene.message, scene.tone = self._remark
        self._event, self._points, self._spoken = "", 0, ""
        for listener in self.listeners:
            listener(scene)

    def remark(self, message: str, tone: str = "") -> None:
        """Say something under the board."""
        self._remark = message, tone

    def report(self, outcome: guard.Outcome) -> bool:
        """Show what a learner's code printed, or else its error. Did it return?"""
        if outcome.problem:
            self.remark(outcome.problem, "bad")
        elif outcome.printed:
            self.remark(outcome.printed.strip()[:500])
        return not outcome.problem

    def refuse(self, reason: str) -> None:
        """Answer an input that changes nothing."""
        self._spoken = reason
        if self._event not in ("win", "over"):
            self._event = "refused"

    def receive(self, command: Sequence[Any]) -> None:
        """Turn a click, key or swipe into a move."""
        self.remark("")
        match command, self.moved_by:
            case ["cell", int(row), int(col)], "cell":
                self._cursor = None
                self.try_move((row, col))
            case ["cell", int(row), int(col)], "tile":
                self._try_tile((row, col))
            case ["direction", direction, *_], "direction" if direction in _STEPS:
                self.try_move(direction)
            case ["direction", direction, *start], "tile" if direction in _STEPS:
                self._try_tile(self._cell_to_slide(direction, tuple(start)))
            case ["direction", direction], "cell" if direction in _STEPS:
                self._move_cursor(*_STEPS[direction])
            case ["press" | "choose"], "cell" if self._cursor:
                self.try_move(self._cursor)
            case [word], _ if any(control.word == word for control in CONTROLS):
                self.obey(word)

    def _move_cursor(self, down: int, across: int) -> None:
        """The first key only brings the mark into sight."""
        height, width = len(self.rows), len(self.rows[0])
        row, col = (self._cursor[0] + down, self._cursor[1] + across) if self._cursor else (0, 0)
        self._cursor = row, col = min(max(row, 0), height - 1), min(max(col, 0), width - 1)
        self._spoken = f"Row {row + 1}, column {col + 1}: {self.rows[row][col]}."

    def _try_tile(self, cell: Cell | None) -> None:
        rows = self.rows
        if cell and 0 <= cell[0] < len(rows) and 0 <= cell[1] < len(rows[0]):
            tile = rows[cell[0]][cell[1]]
            if tile != 0:
                return self.try_move(tile)
        self.refuse("There is no tile to move there.")

    def _cell_to_slide(self, direction: str, start: tuple[Any, ...]) -> Cell | None:
        """The tile that travels this way into the blank, or the one behind it that was swiped."""
        down, across = _STEPS[direction]
        for row, line in enumerate(self.rows):
            if 0 in line:
                col = line.index(0)
                reach = range(1, max(len(self.rows), len(line)) + 1)
                behind = [(row - far * down, col - far * across) for far in reach]
                return next((cell for cell in behind if cell == start), behind[0])
        return None
