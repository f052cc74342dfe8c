"""Hints and autoplay. The search runs a slice at a time, so the board stays live with no thread."""

import time
from typing import Any, NamedTuple

from puzzlecheck import guard

from ..._support.errors import UnsolvableError
from ...position import Position
from ...solvers.advice import TooLargeError, search_for, solver_for
from ...solvers.slices import PausedError, Work, run

_SECONDS_FOR_A_LEARNERS_CODE = 10  # in one slice, which is all of a `hint` of their own


class Advice(NamedTuple):
    """A move, or else why there is none."""

    move: Any = None
    problem: str = ""


class Assistant:
    """Looks for one move at a time. It only thinks: it plays nothing, and shows nothing."""

    def __init__(self, rules: type[Position]) -> None:
        self._solver = None if rules.hint else solver_for(rules)
        self._adviser = self._solver or (_own_hint if rules.hint else search_for(rules))
        self.job = ""  # "hint" or "autoplay"
        self.hint: Any = None
        self.progress = ""  # such as " (40%)", while a search is paused
        self.is_thinking = False
        self._state: Position | None = None
        self._work: Work[Any] | None = None
        self._advice: Advice | None = None

    @property
    def can_advise(self) -> bool:
        return self._adviser is not None

    def start(self, job: str, state: Position) -> None:
        """Set out to find a move. A search under way goes on."""
        assert self._adviser
        if state is not self._state or not self.job:
            self.stop()
            self._state, self._work = state, self._adviser(state)
        self.job = job

    def stop(self) -> None:
        """Drop the job and the hint."""
        self.job = self.progress = ""
        self.hint = self._state = self._work = self._advice = None
        self.is_thinking = False

    def advice(self, seconds: float) -> Advice | None:
        """Think for about this long. Gives the answer for the present job, once there is one."""
        if self._work and not self._advice:
            if self._solver:
                self._advice = self._think(self._work, seconds)
            else:
                most_seconds = seconds + _SECONDS_FOR_A_LEARNERS_CODE
                outcome = guard.call(self._think, self._work, seconds, seconds=most_seconds)
                self._advice = Advice(problem=outcome.problem) if outcome.problem else outcome.value
            self.is_thinking = self._advice is None
        return self._advice

    def _think(self, work: Work[Any], seconds: float) -> Advice | None:
        deadline = time.monotonic() + seconds

        def watch(task: str, done: float) -> bool:
            if is_time := time.monotonic() > deadline:
                self.progress = f" ({min(done, 0.99):.0%})" if done else ""
            return is_time

        try:
            move = run(work, watch)
        except PausedError:
            return None
        except (UnsolvableError, TooLargeError) as error:
            return Advice(problem=str(error))
        return Advice(move, "There is no hint for this position." if move is None else "")


def _own_hint(state: Any) -> Work[Any]:
    yield from ()  # it cannot be paused
    return state.hint()
