"""The guard's hook, which keeps one call within its limits.

Python tells the hook of every call and line, through `sys.settrace`. That needs no thread, so it
works anywhere, but it makes code several times slower. So where the system has an alarm clock,
the hook is left off until a watcher wants it, or until the alarm finds a limit passed.
"""

import contextlib
import gc
import signal
import sys
import threading
import time
from _signal import signal as set_handler  # type: ignore[import-not-found]
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from types import FrameType
from typing import Any, NoReturn

from .console import CONSOLE, SPARE_DEPTH, Stop, set_recursion_limit
from .places import is_library

with contextlib.suppress(ImportError):  # a browser has none, and replaces `used_bytes`
    import psutil

ENDLESS_GUESS = "Is there a loop that never ends?"

_MOST_BYTES = 2**30
_SLOWING = 4  # times the limit, for code that runs under the hook all the while
_WAITING_ALLOWANCE = 15  # times the limit, by the clock: code that only sleeps must end too
_SECONDS_BETWEEN_LOOKS = 0.01
# Each look sets the alarm anew, so that none interrupts another. It repeats if one is missed.
_ALARM = (_SECONDS_BETWEEN_LOOKS, 0.03)
_CALLS_BETWEEN_LOOKS = 4  # at the depth of the calls
# Python 3.11 makes this loop one jump to itself, and reports no line for it. Later ones do.
_SPIN = compile("while True: pass", "", "exec").co_code[-2:] if sys.version_info < (3, 12) else None

# A trace function: told of a call, it may give another, to be told of that call's lines. One that
# does must count them, and `stop` in the end.
Watcher = Callable[[FrameType, str, Any], Any]

work_clock = getattr(time, "thread_time", time.process_time)
_under_way = threading.local()  # its `watch` is the innermost one


def used_bytes() -> int:
    """The memory that this process holds."""
    return int(psutil.Process().memory_info().rss)


def has_alarm() -> bool:
    return hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()


class Allowance:
    """Some seconds of work, counted from now."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline = work_clock() + seconds * (1 if has_alarm() else _SLOWING)
        self._first_moment = monotonic() + seconds
        self._longest_wait = _WAITING_ALLOWANCE * max(seconds, 1)
        self._last_moment = monotonic() + self._longest_wait

    def overrun(self) -> str | None:
        """Words such as "2 seconds of work", once they have been used up."""
        if monotonic() < self._first_moment:  # the other clock is slow to read
            return None
        if work_clock() > self._deadline:
            return f"{self._seconds:g} second{'' if self._seconds == 1 else 's'} of work"
        return f"{self._longest_wait:g} seconds" if monotonic() > self._last_moment else None


class Watch:
    """One call's limits. `complaint` says which of them it has passed."""

    def __init__(self, seconds: float, watcher: Watcher | None, sees_built_ins: bool) -> None:
        self.seconds, self.has_alarm = seconds, has_alarm()
        self.watcher, self.sees_built_ins = watcher, sees_built_ins
        self.next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        self.first_look: tuple[int, Allowance] | None = None  # most calls end before it
        self.complaint: str | None = None
        self.stopping_since: float | None = None
        self.outer: Watch | None = getattr(_under_way, "watch", None)
        self.is_over = False
        self.calls = 0

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        tracer, profiler, collects = sys.gettrace(), sys.getprofile(), gc.isenabled()
        if self.has_alarm:
            # `signal.signal` is the same, but spends longer on enums than most calls take.
            handler = set_handler(signal.SIGALRM, self.on_alarm)
            timer = signal.setitimer(signal.ITIMER_REAL, *_ALARM)
        try:
            _under_way.watch = self
            if self.sees_built_ins:
                sys.setprofile(self.on_built_in)
            sys.settrace(self.on_call if self.watcher or not self.has_alarm else None)
            return function(*arguments)
        finally:
            self.is_over, _under_way.watch = True, self.outer
            sys.settrace(tracer)
            if collects:
                gc.enable()
            if self.sees_built_ins:
                sys.setprofile(profiler if callable(profiler) else None)
            if self.has_alarm:
                signal.setitimer(signal.ITIMER_REAL, *timer)
                if handler:  # not the default, with which a late alarm would end the program
                    set_handler(signal.SIGALRM, handler)

    def on_alarm(self, number: int, frame: FrameType | None) -> None:
        if frame is None or self.is_over or _is_guards(frame):
            return
        limit = sys.getrecursionlimit()
        set_recursion_limit(limit + SPARE_DEPTH)  # the code may be at it, catching RecursionError
        try:
            self.look(frame)
        finally:
            signal.setitimer(signal.ITIMER_REAL, *_ALARM)
        if self.stopping_since is None:
            set_recursion_limit(limit)

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code  # only once, since each reading calls every audit hook
        if code is _ON_ALARM:
            return None
        if _SPIN and _SPIN in code.co_code:
            frame.f_trace_opcodes = True
        if not self.has_alarm:
            self.calls += 1
            # Left to Python, this error would come inside the hook, and put an end to the guard.
            if self.calls % _CALLS_BETWEEN_LOOKS == 0 and CONSOLE.is_too_deep():
                self.calls -= 1  # look again at the very next call
                self.throw(frame, RecursionError())
        if self.watcher and (follower := self.watcher(frame, event, argument)):
            return follower
        return None if self.has_alarm and self.next_look else self.on_line

    def on_line(self, frame: FrameType, event: str, argument: object) -> None:
        if monotonic() > self.next_look and event in ("line", "opcode"):
            self.look(frame)

    def on_built_in(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "c_call" and self.watcher:
            self.watcher(frame, event, argument)

    def look(self, frame: FrameType) -> None:
        """Stop a runaway at the learner's next line. A library first gets a moment to finish."""
        if self.stopping_since is None:
            self.next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
            if not self.has_run_away():
                return
            self.begin_to_stop(frame)
        has_waited = monotonic() > (self.stopping_since or 0) + _SECONDS_BETWEEN_LOOKS
        if (has_waited or not is_library(frame.f_code)) and not _is_guards(frame):
            self.stopping_since = monotonic()
            self.throw(frame, Stop())

    def has_run_away(self) -> bool:
        if self.outer and self.outer.has_run_away():
            self.complaint = self.outer.complaint
            return True
        used = used_bytes()
        first_bytes, allowance = self.first_look = self.first_look or (
            used,
            Allowance(self.seconds),
        )
        if used - first_bytes > _MOST_BYTES:
            self.complaint = (
                "Your code was filling the memory. Does a list grow in an endless loop?"
            )
        elif spent := allowance.overrun():
            self.complaint = f"Your code was still running after {spent}. {ENDLESS_GUESS}"
        return self.complaint is not None

    def begin_to_stop(self, frame: FrameType | None) -> None:
        """From now on, every line is looked at, in each call that is under way."""
        gc.disable()  # or the stop could land in some other object's finalizer, and be printed
        self.next_look, self.stopping_since, self.watcher = 0, monotonic(), None
        while frame and frame.f_code is not Watch.run.__code__:
            frame.f_trace, frame = self.on_line, frame.f_back
        sys.settrace(self.on_call)

    def throw(self, frame: FrameType, error: BaseException) -> NoReturn:
        frame.f_trace = _Rehook(self, frame)
        raise error


_ON_ALARM = Watch.on_alarm.__code__


def _is_guards(frame: FrameType) -> bool:
    """The guard must be left to set up and to tidy away."""
    return frame.f_globals.get("__name__") in (__name__, Stop.__module__)


def stop(frame: FrameType) -> NoReturn:
    """For a watcher: end the call here."""
    watch: Watch = _under_way.watch
    watch.complaint = watch.complaint or "It was stopped."
    watch.begin_to_stop(frame)
    watch.throw(frame, Stop())


def look_away() -> None:
    """For a watcher that has seen enough: let the rest of the call run at full speed."""
    watch: Watch = _under_way.watch
    watch.watcher = None
    if watch.sees_built_ins:
        sys.setprofile(None)
    if watch.has_alarm:
        sys.settrace(None)


@dataclass
class _Rehook:
    """Python drops a hook that raises, and then a bare `except:` could let a loop go on for ever.

    It drops the frame's own hook last. This stands in for that one, and puts both back as it goes.
    """

    watch: Watch
    frame: FrameType

    def __call__(self, *event: object) -> object:
        return self.watch.on_line

    def __del__(self) -> None:
        if not self.watch.is_over:
            sys.settrace(self.watch.on_call)
            self.frame.f_trace = self.watch.on_line
