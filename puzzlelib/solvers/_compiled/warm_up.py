"""Get a compiled search ready on a thread, where an interrupt cannot leave numba half loaded.

The compiler would slow every other thread, so it runs in a process of its own. That finishes even
if this one exits, so a short timeout does not undo its work.
"""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from tempfile import TemporaryDirectory

from ..._support.folders import PACKAGE
from ..slices import PREPARING, Work
from . import cache
from .cache import Tables

GetTables = Callable[[str], Work[Tables | None]]

_POLL_SECONDS = 0.02

# Python can crash if it exits while a thread is in numba, so the exit waits for this lock.
_in_numba = threading.RLock()
atexit.register(_in_numba.acquire)


def tables_of(name: str, *, await_compiler: bool = True) -> Work[Tables | None]:
    """The tables of a search once it is ready, or None if numba is missing or does not work."""
    if name not in _warm_ups:
        if not find_spec("numba") or os.environ.get("NUMBA_DISABLE_JIT") == "1":
            return None
        _warm_ups[name] = WarmUp(f"{__package__}.{name}")
    warm_up = _warm_ups[name]
    while warm_up.is_alive() and (await_compiler or not warm_up.needs_compiler):
        yield PREPARING if warm_up.needs_compiler else "Loading the solver", warm_up.done
        warm_up.join(_POLL_SECONDS)
    if warm_up.failure and await_compiler:
        failure, warm_up.failure = warm_up.failure, None
        warnings.warn(
            f"numba is installed but does not work ({failure!r}), so the slower searches will "
            "answer. Reinstalling numba may cure this.",
            RuntimeWarning,
            stacklevel=2,
        )
    return warm_up.tables


def is_ready(name: str) -> bool:
    return name in _warm_ups and _warm_ups[name].tables is not None


class WarmUp(threading.Thread):
    """Gets the search in one module ready, and tells how far it has come."""

    def __init__(self, module: str) -> None:
        super().__init__(name=module, daemon=True)
        self.tables: Tables | None = None
        self.failure: Exception | None = None
        self.needs_compiler, self.done = False, 0.0
        self.start()

    def run(self) -> None:
        try:
            for attempt in (self._load, self._build_in_a_process, self._build_here):
                self.tables = attempt()
                if self.tables is not None:
                    return
                self.needs_compiler = True
        except Exception as error:
            self.failure = error

    def _load(self) -> Tables | None:
        with _in_numba:
            return cache.load(self.name)

    def _build_in_a_process(self) -> Tables | None:
        same_imports = os.pathsep.join([*filter(None, sys.path), str(PACKAGE.parent)])
        with (
            contextlib.suppress(OSError),
            subprocess.Popen(
                [sys.executable or "", "-P", "-m", cache.__name__, self.name],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": same_imports},
                # Ctrl-C is for the caller, who may well ask again.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
                | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            ) as builder,
        ):
            for line in builder.stdout or ():
                with contextlib.suppress(ValueError):  # numba may be set to print as well
                    self.done = float(line)
        return self._load()

    def _build_here(self) -> Tables:
        """For a cache that cannot be written, or a machine that allows no second process."""
        tables: Tables = {}
        with _in_numba, TemporaryDirectory() as folder:
            for done in cache.build(self.name, folder, tables):
                self.done = done
        return tables


_warm_ups: dict[str, WarmUp] = {}

if hasattr(os, "register_at_fork"):  # a forked process has none of its parent's threads
    os.register_at_fork(after_in_child=_warm_ups.clear)
    os.register_at_fork(
        before=_in_numba.acquire,
        after_in_parent=_in_numba.release,
        after_in_child=_in_numba.release,
    )
