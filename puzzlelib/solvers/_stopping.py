"""How a long search is stopped: it calls a `check` now and then, which raises to end it."""

import time
from collections.abc import Callable
from numbers import Real
from typing import Any

from .._support.checks import brief

Check = Callable[[], None]


def keep_going() -> None:
    """The check of a search that nothing stops."""


def time_limit(timeout: Any) -> Check:
    """A check that raises TimeoutError once this many seconds have passed."""
    if timeout is None:
        return keep_going
    seconds = timeout
    if not isinstance(timeout, Real) or isinstance(timeout, bool) or not seconds > 0:
        raise ValueError(
            f"timeout must be a number of seconds above 0, or None, not {brief(timeout)}."
        )
    started = time.monotonic()

    def check() -> None:
        if time.monotonic() - started > seconds:
            raise TimeoutError(
                f"No solution was found within timeout={seconds}. Allow more seconds."
            )

    return check
