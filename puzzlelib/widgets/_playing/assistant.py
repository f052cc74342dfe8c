"""Hints and autoplay. The search runs on a thread, so the board stays live."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from puzzlecheck import guard

from ...position import Position
from ...solvers.advice import adviser_for
from ...solvers.slices import Work, run

_SECONDS_FOR_A_LEARNERS_HINT = 10


@dataclass
class Advice:
    """One search, and in time its answer."""

    move: Any = None
    problem: str = ""
    is_ready: threading.Event = field(default_factory=threading.Event)
    is_unwanted: threading.Event = field(default_factory=threading.Event)


class Assistant:
    """Looks for one move at a time. It only thinks: it plays nothing, and shows nothing."""

    def __init__(self, rules: type[Position]) -> None:
        self._adviser = _own_hint if rules.hint else adviser_for(rules)
        self._advice = Advice()
        self.job = ""  # "hint" or "autoplay"
        self.hint: Any = None
        self.progress = ""

    @property
    def can_advise(self) -> bool:
        return self._adviser is not None

    def start(self, job: str, state: Position, when_ready: Callable[[], object] = bool) -> None:
        """Begin to look for a move."""
        self.stop()
        self.job, self._advice = job, Advice()
        arguments = (self._advice, state, when_ready)
        threading.Thread(target=self._search, args=arguments, daemon=True).start()

    def stop(self) -> None:
        """Drop the job and the hint. A search that ends later changes nothing."""
        self._advice.is_unwanted.set()
        self.job, self.hint = "", None

    def advice(self, wait: float) -> Advice | None:
        """The answer for the present job, if it is there in time."""
        return self._advice if self.job and self._advice.is_ready.wait(wait) else None

    def _search(self, advice: Advice, state: Position, when_ready: Callable[[], object]) -> None:
        assert self._adviser
        try:
            advice.move = run(self._adviser(state), lambda *_: advice.is_unwanted.is_set())
        except Exception as error:  # above all an unsolvable board, whose error explains itself
            advice.problem = str(error)
        if advice.move is None and not advice.problem:
            advice.problem = "There is no hint for this position."
        advice.is_ready.set()
        if not advice.is_unwanted.is_set():
            when_ready()


def _own_hint(state: Any) -> Work[Any]:
    yield "Thinking", 0.0
    outcome = guard.call(lambda: state.hint(), seconds=_SECONDS_FOR_A_LEARNERS_HINT)
    if outcome.problem:
        raise guard.Complaint(outcome.problem)
    return outcome.value
