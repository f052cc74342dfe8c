"""How a long search is watched: it calls a `check` now and then, which raises to end it."""

import contextlib
import time
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any, Protocol

from puzzlecheck.progress_bar import progress_bar

from .._support.checks import brief

LOADING = "Loading the solver"
PREPARING = "Preparing the solver (first use only)"

_QUIET_SECONDS = 2.0
_BAR_STEPS = 100


class Check(Protocol):
    """A search that knows may also tell what it is doing, and what share of that is done."""

    def __call__(self, task: str = "", done: float = 0.0) -> None: ...


def keep_going(task: str = "", done: float = 0.0) -> None:
    """The check of a search that nothing stops."""


@contextlib.contextmanager
def watching(timeout: Any = None) -> Iterator[Check]:
    """Gives a check that shows the progress of a slow search, and raises TimeoutError in time."""
    seconds = timeout
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if timeout is not None and not (is_number and seconds > 0):
        raise ValueError(
            f"timeout must be a number of seconds above 0, or None, not {brief(timeout)}."
        )
    with contextlib.ExitStack() as bar:
        yield _Watch(seconds, bar)


class _Watch:
    """The check of a search that someone waits for. It shows one bar at a time."""

    def __init__(self, timeout: float | None, bar: contextlib.ExitStack) -> None:
        self._timeout = timeout
        self._bar = bar
        self._show: Callable[[int], object] | None = None
        self._task, self._done = "Searching", 0.0
        self._prepared = False
        self._started = time.monotonic()

    def __call__(self, task: str = "", done: float = 0.0) -> None:
        if task and task != self._task:
            self._bar.close()
            self._show = None
        if task:
            self._task, self._done = task, done
        self._prepared |= task == PREPARING
        seconds = time.monotonic() - self._started
        if self._timeout is not None and seconds > self._timeout:
            raise TimeoutError(
                f"No solution was found within timeout={self._timeout}. {self._advice()}"
            )
        if seconds > _QUIET_SECONDS or task == PREPARING:
            if self._show is None:
                self._show = self._bar.enter_context(progress_bar(self._task, _BAR_STEPS))
            self._show(int(self._done * _BAR_STEPS))

    def _advice(self) -> str:
        if self._task == LOADING:
            return "The solver was still being loaded, which takes a moment. Allow more seconds."
        if self._task == PREPARING:
            return (
                "The solver was still being prepared for its first use. That goes on in the "
                "background and is kept, so try again in a few seconds."
            )
        if self._prepared:
            return "Some of that time went on preparing the solver, which is now done. Try again."
        return "Allow more seconds."
