"""What guarded code meets in place of the real streams, `input` and recursion limit."""

import builtins
import io
import sys
import threading
from typing import Any

_MOST_PRINTED = 10_000
_DEEPEST_RECURSION = 5_000  # far deeper calls overflow the C stack, which kills the kernel
# For the guard's own calls. Python aborts if a limit falls 50 below the depth of some thread.
SPARE_DEPTH = 40

set_recursion_limit = sys.setrecursionlimit  # the real one


class Stop(BaseException):
    """Ends a guarded call. `except Exception` does not catch it."""


class _Console:
    """The stand-ins, which are in place while any thread is in a guarded call."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pages: dict[int, list[io.StringIO]] = {}  # by thread: one for each call it is in
        self._swaps: list[tuple[object, str, object, object]] = []

    def open(self, page: io.StringIO) -> None:
        """From now on, what this thread prints goes on the page."""
        with self._lock:
            if not self._pages:
                self._put_in_place()
            self._pages.setdefault(threading.get_ident(), []).append(page)

    def close(self) -> None:
        with self._lock:
            pages = self._pages[threading.get_ident()]
            pages.pop()
            if not pages:
                del self._pages[threading.get_ident()]
            if not self._pages:
                self._take_away()

    @property
    def page(self) -> io.StringIO | None:
        """None for a thread that is in no guarded call."""
        pages = self._pages.get(threading.get_ident())
        return pages[-1] if pages else None

    def is_too_deep(self) -> bool:
        """Have the calls reached the spare depth? Python refuses a limit that is passed already."""
        try:
            set_recursion_limit(self._limit)
        except RecursionError:
            return True
        set_recursion_limit(self._limit + SPARE_DEPTH)
        return False

    def _put_in_place(self) -> None:
        self._input, self._report = builtins.input, sys.unraisablehook
        self._limit_recursion(sys.getrecursionlimit())
        self._swaps = [
            (sys, "stdout", sys.stdout, _Stream(sys.stdout)),
            (sys, "stderr", sys.stderr, _Stream(sys.stderr)),
            (builtins, "input", self._input, self._ask),
            (sys, "unraisablehook", self._report, self._report_all_but_stops),
            (sys, "setrecursionlimit", set_recursion_limit, self._limit_recursion),
        ]
        for owner, name, _, stand_in in self._swaps:
            setattr(owner, name, stand_in)

    def _take_away(self) -> None:
        for owner, name, real, stand_in in self._swaps:
            if getattr(owner, name) is stand_in:
                setattr(owner, name, real)
        set_recursion_limit(self._wanted_limit)

    def _ask(self, prompt: object = "", /) -> str:
        if self.page is None:
            return self._input(prompt)
        raise RuntimeError("nobody can answer input() here. Use the function's arguments instead")

    def _report_all_but_stops(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """No exception can leave a `__del__` or a garbage collection: Python sends it here.

        One that only ran out of depth, because guarded code had used it all, is no news either.
        """
        if unraisable.exc_type not in (Stop, RecursionError):
            self._report(unraisable)

    def _limit_recursion(self, limit: int, /) -> None:
        self._wanted_limit, self._limit = limit, min(limit, _DEEPEST_RECURSION)
        set_recursion_limit(self._limit + SPARE_DEPTH)


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`. Unguarded threads get the real one."""

    def __init__(self, real: Any) -> None:
        self.real = real

    def write(self, text: str) -> int:
        if (page := CONSOLE.page) is None:
            return int(self.real.write(text) or 0)
        page.write(text[: _MOST_PRINTED - page.tell()])
        return len(text)

    def flush(self) -> None:
        if CONSOLE.page is None:
            self.real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


CONSOLE = _Console()
