"""Hints and autoplay. The search runs on a thread, so the board stays live."""

import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..game2048 import Grid
from ..sliding import Board

if TYPE_CHECKING:
    from ._controller import Controller


class Assistant:
    """Does one job at a time for a controller. Call its methods under the controller's lock."""

    def __init__(self, controller: "Controller") -> None:
        self._controller = controller
        self._cancel = threading.Event()
        self._plan: deque[int] = deque()
        self._plan_start: Board | None = None
        self.job = ""  # "hint" or "autoplay"
        self.hint: Any = None
        self.speed = 4.0  # moves a second

    def start(self, job: str) -> None:
        """Begin to look for a hint, or to play."""
        self.stop()
        self.job = job
        self._cancel = threading.Event()
        threading.Thread(target=self._work, args=[job, self._cancel], daemon=True).start()

    def stop(self) -> None:
        """Drop the job and the hint. A search that ends later changes nothing."""
        self._cancel.set()
        self.job, self.hint = "", None

    def note_position(self, state: Board | Grid) -> None:
        """Keep to the plan while it is followed. A new plan for each hint could go in circles."""
        if self._plan and self._plan_start and state == self._plan_start.move(self._plan[0]):
            self._plan_start = self._plan_start.move(self._plan.popleft())

    def _work(self, job: str, cancel: threading.Event) -> None:
        controller = self._controller

        def unless_cancelled(action: Callable[..., None], *arguments: Any) -> None:
            with controller.lock:
                if not cancel.is_set():
                    controller.perform(lambda: action(*arguments))

        try:
            while not cancel.is_set():
                move = self._search(controller.match.game.state, cancel)
                unless_cancelled(self._show if job == "hint" else self._play, move)
                cancel.wait(1 / self.speed)
        except Exception as error:  # above all an unsolvable board, whose error explains itself
            unless_cancelled(self._give_up, error)

    def _search(self, state: Board | Grid, cancel: threading.Event) -> Any:
        from ..solvers import _advice  # most games never ask, so they need not wait for the import

        if isinstance(state, Grid):
            return _advice.advise(state, cancel.is_set)
        with self._controller.lock:
            if state == self._plan_start and self._plan:
                return self._plan[0]
        plan = _advice.plan(state, cancel.is_set)
        with self._controller.lock:
            if not plan or cancel.is_set():
                return None
            self._plan, self._plan_start = deque(plan), state
            return plan[0]

    def _show(self, move: Any) -> None:
        self.stop()
        self.hint = move
        self._controller.note_help("hint")

    def _play(self, move: Any) -> None:
        try:
            self._controller.autoplay(move)
        except Exception:
            self.stop()
            raise

    def _give_up(self, error: Exception) -> None:
        self.stop()
        self._controller.remark(str(error), "bad")
