"""What stands between a view and some rules: input comes in, scenes go out."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

from .._support import guard
from ..position import Cell
from ._scene import AnyRows, Scene
from ._skin import Skin

_STEPS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}


class Host:
    """Subclasses supply the rules. Views call `perform` and listen for scenes."""

    _OTHER_KEYS = "U undo"

    def __init__(self, lock: threading.RLock) -> None:
        self.lock = lock
        self.listeners: list[Callable[[Scene], None]] = []
        self.has_numbers = True
        self._event = "deal"
        self._points = 0
        self._spoken = ""
        self._remark = ("", "")  # a message and its tone, until the next input

    @property
    def rows(self) -> AnyRows:
        raise NotImplementedError

    @property
    def kind(self) -> str:
        raise NotImplementedError

    @property
    def skin(self) -> Skin | None:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def try_move(self, move: Any) -> None:
        """A person asks to move this tile or in this direction."""
        raise NotImplementedError

    def obey(self, word: str) -> None:
        """A person presses the key for "undo", "redo", "hint" or "again"."""
        raise NotImplementedError

    def leave(self) -> None:
        """Nobody is watching any more."""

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
        scene.has_numbers = self.has_numbers or self.kind != "picture"
        moving = (
            "Arrows, WASD or swipe" if self.kind == "2048" else "Click a tile, or use the arrows"
        )
        scene.help = f"{moving} · {self._OTHER_KEYS}"
        if self._remark[0]:
            scene.message, scene.tone = self._remark
        self._event, self._points, self._spoken = "", 0, ""
        for listener in self.listeners:
            listener(scene)

    def remark(self, message: str, tone: str = "") -> None:
        """Say something under the board."""
        self._remark = message, tone

    def refuse(self, reason: str) -> None:
        """Answer an input that changes nothing."""
        self._spoken = reason
        if self._event not in ("win", "over"):
            self._event = "refused"

    def receive(self, command: Sequence[Any]) -> None:
        """Turn a click, key or swipe into a move."""
        self.remark("")
        match command:
            case ["cell", int(row), int(col)] if self.kind != "2048":
                self._try_tile((row, col))
            case ["direction", direction, *_] if self.kind == "2048" and direction in _STEPS:
                self.try_move(direction)
            case ["direction", direction, *start] if direction in _STEPS:
                self._try_tile(self._cell_to_slide(direction, tuple(start)))
            case ["undo" | "redo" | "hint" | "again" as word]:
                self.obey(word)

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
