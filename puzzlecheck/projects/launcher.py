"""Run a learner's program as Python would, and mark in its output what it read and how it failed.

This is a script, for a Python that has no packages: `python -I -S -u launcher.py SETUP FILE ...`
Each event is a JSON list between two MARKs.
"""

import contextlib
import importlib
import io
import json
import os
import random
import runpy
import site
import sys
import threading
import time
import traceback
from types import FrameType, ModuleType

MARK = "\x1e"

_MOST_BYTES_PRINTED = 2_000_000
_MOST_BYTES_OF_MEMORY = 2**31
_SECONDS_BETWEEN_LOOKS = 0.05


def _note(*event: object) -> None:
    os.write(1, f"{MARK}{json.dumps(event)}{MARK}".encode())


class _Keyboard(io.TextIOBase):
    """The piped input, which notes each line as it is read."""

    def __init__(self) -> None:
        self._pipe, self._has_ended = sys.stdin, False

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self._pipe.readline()
        _note("read", line.rstrip("\n") if line else None)
        if self._has_ended:
            os._exit(1)  # or a loop that catches every error would ask for ever
        self._has_ended = not line
        return line

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))


def _place(frames: list[tuple[FrameType, int]], file: str) -> tuple[str, int]:
    """The function and the line of the innermost frame that is in the program."""
    own = [(frame.f_code, line) for frame, line in frames if frame.f_code.co_filename == file]
    return (own[-1][0].co_qualname.partition(".<locals>")[0], own[-1][1]) if own else ("", 0)


def _watch(seconds: float, file: str, thread: int) -> None:
    pause = threading.Event()
    while time.process_time() < seconds and os.fstat(1).st_size < _MOST_BYTES_PRINTED:
        pause.wait(_SECONDS_BETWEEN_LOOKS)
    frames = list(traceback.walk_stack(sys._current_frames()[thread]))
    _note("stopped", "", "", *_place(frames[::-1], file))
    os._exit(1)


def _note_error(error: Exception, file: str) -> None:
    place = _place(list(traceback.walk_tb(error.__traceback__)), file)
    words = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, ModuleNotFoundError):
        words = error.name or ""
    _note("error", type(error).__name__, words, *place)


def _confine(imports: str, readable: list[str]) -> None:
    """Load that one part of the checker, whose whole needs packages, and leave no way to them."""
    sys.modules["_checker"] = checker = ModuleType("_checker")
    checker.__path__ = [os.path.dirname(os.path.dirname(__file__))]
    sys.path.append(imports)
    importlib.import_module("_checker.confining").confine(os.getcwd(), readable)
    sys.path.pop()


def _run(seconds: float, file: str) -> None:
    site.setquit()  # exit() and quit(), which -S leaves out
    random.seed(0)  # so that a verdict repeats
    time.sleep = lambda _: None  # a pause is for a person to read by
    sys.stdin = _Keyboard()
    watch = (seconds, file, threading.get_ident())
    threading.Thread(target=_watch, args=watch, daemon=True).start()
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES_OF_MEMORY,) * 2)
    try:
        runpy.run_path(file, run_name="__main__")
    except Exception as error:
        _note_error(error, file)
        sys.exit(1)


if __name__ == "__main__":
    _, setup, *sys.argv = sys.argv
    limit, *places = json.loads(setup)
    _confine(*places)
    _run(limit, sys.argv[0])
