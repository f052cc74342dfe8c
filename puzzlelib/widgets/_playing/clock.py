"""Time spent at the board."""

import time

HEARTBEAT_SECONDS = 2  # a page that shows a running clock says so this often
_SILENCE_SECONDS = 5  # so after this long it has been closed, or has lost its connection
_SILENCE_WITH_NO_PAGE = 60  # where our JavaScript does not load, moves are the only sign of life


class Clock:
    """It runs from the first move, for as long as there are signs of someone at the board."""

    def __init__(self, seconds: float = 0) -> None:
        self.is_started = False
        self._banked = seconds
        self._seen = self._until = 0.0

    @property
    def is_running(self) -> bool:
        return self.is_started and time.monotonic() < self._until

    @property
    def seconds(self) -> float:
        spent = min(time.monotonic(), self._until) - self._seen
        return self._banked + (max(spent, 0) if self.is_started else 0)

    def note(self, *, is_watched: bool | None, is_started: bool | None = None) -> None:
        """Count the time so far. `is_watched` is None if no page has ever said."""
        self._banked, self._seen = self.seconds, time.monotonic()
        silence = _SILENCE_WITH_NO_PAGE if is_watched is None else _SILENCE_SECONDS * is_watched
        self._until = self._seen + silence
        self.is_started = self.is_started if is_started is None else is_started


def clock_text(seconds: float) -> str:
    """Minutes and seconds, as a clock shows them."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
