"""What the boards of one kernel write and read through. It never makes a player wait.

A write that cannot be made now is kept, and the boards see it as if it had been made.
"""

import atexit
import contextlib
import functools
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Protocol

from .._support.rows import Shape
from . import _autosaves, _scores
from ._autosaves import Progress, Saved, Stored, Unfinished
from ._scores import Score, Standings
from ._store import (
    WAIT_SECONDS,
    Answer,
    BusyError,
    SetAsideError,
    StoreError,
    store_path,
    transaction,
)

_RETRY_SECONDS = 0.25
_SECONDS_BEFORE_A_NOTICE = 3  # another kernel's write holds the file for a moment only
_READ_SECONDS = 0.05


class Reader(Protocol):
    def note_store_changed(self) -> None: ...


@dataclass(eq=False)
class Slot:
    """One game's place in the store, and what is still to be written there."""

    stored: Stored = field(default_factory=Stored)
    progress: Progress | None = None
    results: list[Score] = field(default_factory=list)


class Ledger:
    """One store. Its readers are told of every change that this kernel makes."""

    def __init__(self, path: Path) -> None:
        self.readers: weakref.WeakSet[Reader] = weakref.WeakSet()
        self.damage = ""  # what became of a damaged file
        self.version = 0  # rises with each result
        self._path = path
        self._trouble = ""
        self._busy_since: float | None = None
        self._waiting: dict[Slot, None] = {}
        self._standings: dict[tuple[str, Shape], Standings] = {}
        self._fresh: set[tuple[str, Shape]] = set()
        self._unfinished: list[Unfinished] = []
        self._lock = threading.Lock()  # nobody waits for another lock while holding this one
        self._retry: threading.Timer | None = None

    @property
    def notice(self) -> str:
        """What a player should know about the store just now."""
        since = self._busy_since
        is_brief = since is not None and time.monotonic() - since < _SECONDS_BEFORE_A_NOTICE
        return self.damage or ("" if is_brief else self._trouble)

    def put(self, slot: Slot, progress: Progress, results: list[Score]) -> None:
        """Note what the next `flush` is to write."""
        with self._lock:
            slot.progress = progress
            slot.results += results
            self._waiting[slot] = None

    def flush(self, *, patiently: bool = False) -> None:
        """Write what is waiting. If the file is in use, go on trying in the background."""
        with self._lock:
            if not self._waiting:
                return
            slots = list(self._waiting)
            with contextlib.suppress(StoreError):
                write = functools.partial(_write_all, slots)
                done = self._use(write, write=True, wait=WAIT_SECONDS if patiently else 0)
                for slot, stored in zip(slots, done, strict=True):
                    if slot.results:
                        self._fresh.clear()
                        self.version += 1
                    slot.stored, slot.progress, slot.results = stored, None, []
                self._waiting.clear()
            if self._waiting and self._busy_since and not self._retry:
                self._retry = threading.Timer(_RETRY_SECONDS, self._try_again)
                self._retry.daemon = True
                self._retry.start()
        for reader in list(self.readers):
            reader.note_store_changed()

    def forget(self) -> None:
        """Read afresh next time, since another kernel may have written."""
        self._fresh.clear()

    def standings(self, kind: str, shape: Shape) -> Standings | None:
        """The best and latest results. None if the store has never answered."""
        key = kind, shape
        with self._lock:
            if key not in self._fresh:
                with contextlib.suppress(StoreError):
                    self._standings[key] = self._use(lambda db: _scores.standings(db, *key))
                self._fresh.add(key)
            waiting = [result for slot in self._waiting for result in slot.results]
        known = self._standings.get(key)
        return known and known.including([r for r in waiting if (r.game, r.shape) == key])

    def unfinished(self) -> list[Unfinished]:
        """The games to resume, as last seen."""
        with self._lock:
            with contextlib.suppress(StoreError):
                self._unfinished = self._use(_autosaves.unfinished)
            over = {s.stored.id for s in self._waiting if s.progress and s.progress.is_finished}
        return [game for game in self._unfinished if game.id not in over]

    def read(self, row_id: str) -> Saved:
        """An autosave, or StoreError."""
        self.flush()
        with self._lock:
            saved = self._use(lambda database: _attempt(_autosaves.read, database, row_id), wait=1)
        if isinstance(saved, StoreError):
            raise saved
        return saved

    def _try_again(self) -> None:
        self._retry = None
        self.flush()

    def _use(
        self,
        action: Callable[[Connection], Answer],
        *,
        write: bool = False,
        wait: float = _READ_SECONDS,
    ) -> Answer:
        try:
            # Once the file is known to be in use, even a short wait would slow each move.
            wait = 0 if self._busy_since and wait == _READ_SECONDS else wait
            try:
                with transaction(write=write, wait=wait, path=self._path) as database:
                    answer = action(database)
            except SetAsideError as error:
                self.damage = str(error)
                with transaction(write=write, wait=wait, path=self._path) as database:
                    answer = action(database)
        except StoreError as error:
            self._trouble = str(error)
            is_busy = isinstance(error, BusyError)
            self._busy_since = (self._busy_since or time.monotonic()) if is_busy else None
            raise
        if write or not self._waiting:
            self._trouble, self._busy_since = "", None
        return answer


def _attempt(read: Callable[..., Saved], *arguments: Any) -> Saved | StoreError:
    """One autosave's trouble is not the store's."""
    try:
        return read(*arguments)
    except StoreError as error:
        return error


def _write_all(slots: list[Slot], database: Connection) -> list[Stored]:
    return [
        _autosaves.write(database, slot.stored, slot.progress, slot.results)
        for slot in slots
        if slot.progress
    ]


_ledgers: dict[Path, Ledger] = {}


def ledger() -> Ledger:
    """The ledger of the store that is in use now."""
    path = store_path()
    return _ledgers.get(path) or _ledgers.setdefault(path, Ledger(path))


@atexit.register
def _last_chance() -> None:
    for each in list(_ledgers.values()):
        each.readers.clear()
        each.flush(patiently=True)
