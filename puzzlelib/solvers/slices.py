"""A long search is a generator that yields its progress, so whoever runs it may stop at any step.

`solve` runs one to its end, behind a progress bar. A board runs one a slice at a time.
"""

import contextlib
import time
from collections.abc import Callable, Generator
from numbers import Real
from typing import Any, TypeVar

from puzzlecheck.progress_bar import progress_bar

from .._support.checks import brief

Result = TypeVar("Result")
# A watch is told the task and what share of it is done, and answers whether to pause.
Watch = Callable[[str, float], bool]
# Work is sent its watch, which only a Restarter needs.
Work = Generator[tuple[str, float], Watch, Result]

PREPARING = "Preparing the solver (first use only)"

_QUIET_SECONDS = 2.0
_BAR_STEPS = 100


class PausedError(Exception):
    """The watch has asked for a pause. The work can be taken up again."""


def run(work: Work[Result], watch: Watch = lambda task, done: False) -> Result:
    """Go on with some work until it gives its result, or else until the watch asks for a pause."""
    try:
        progress = next(work)
        while not watch(*progress):
            progress = work.send(watch)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise PausedError


class Restarter:
    """Makes work of a function that cannot yield, such as a lesson's search.

    The function calls `report`, which raises to pause it, and later it is called afresh. So it must
    remember what it has worked out, and report only before it works out more.
    """

    def __init__(self, task: str) -> None:
        self._task, self._done = task, 0.0

    def work(self, function: Callable[[], Result]) -> Work[Result]:
        while True:
            self._watch = yield self._task, self._done
            self._started, self._earliest_pause = time.monotonic(), 0.0
            if self._watch is not None:  # the first step after a pause is sent none
                with contextlib.suppress(PausedError):
                    return function()

    def report(self, done: float) -> None:
        self._done, now = done, time.monotonic()
        # New work gets at least as long as it took to catch up.
        self._earliest_pause = self._earliest_pause or 2 * now - self._started
        if self._watch(self._task, done) and now > self._earliest_pause:
            raise PausedError


def wait_for(work: Work[Result], timeout: Any = None) -> Result:
    """The result of some work, with a progress bar if it is slow, or in time a TimeoutError."""
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if timeout is not None and not (is_number and timeout > 0):
        raise ValueError(
            f"timeout must be a number of seconds above 0, or None, not {brief(timeout)}."
        )
    started, advice = time.monotonic(), "Allow more seconds."
    shown: dict[str, Callable[[int], object]] = {}  # the one task that has a bar

    def watch(task: str, done: float) -> bool:
        nonlocal advice, shown
        seconds = time.monotonic() - started
        if task == PREPARING:
            advice = "Time went on preparing the solver for its first use. Try again in a moment."
        if timeout is not None and seconds > timeout:
            raise TimeoutError(f"No solution was found within timeout={timeout}. {advice}")
        if seconds > _QUIET_SECONDS or task == PREPARING:
            if task not in shown:
                bar.close()
                shown = {task: bar.enter_context(progress_bar(task, _BAR_STEPS))}
            shown[task](int(done * _BAR_STEPS))
        return False

    with contextlib.ExitStack() as bar:
        return run(work, watch)
