"""What the boards of one kernel write and read through. It never makes a player wait.

A write that cannot be made now is kept, and the boards see it as if it had been made.
"""

import atexit
import contextlib
import functools
import threading
import time
import uuid
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from .._support.later import later
from .._support.rows import Shape
from . import autosaves
from .autosaves import Progress, Saved, Stored, Unfinished
from .results import Score, read_standings, row_id
from .store import WAIT_SECONDS, Answer, BusyError, StoreError, store_path, use

_RETRY_SECONDS = 0.25
_SECONDS_BEFORE_A_NOTICE = 3  # another kernel's write holds the file for a moment only
_READ_SECONDS = 0.05


@dataclass(eq=False)
class Slot:
    """One game's place in the store."""

    stored: Stored = field(default_factory=lambda: Stored(uuid.uuid4().hex))


class Ledger:
    """One store. Its readers are told of every change that this kernel makes."""

    def __init__(self, path: Path) -> None:
        self.readers: weakref.WeakSet[Any] = weakref.WeakSet()
        self.damage = ""  # what became of a damaged file, or of a game that cannot be written
        self._path = path
        self._trouble = ""
        self._busy_since: float | None = None
        self._waiting: dict[Slot, tuple[Progress, dict[str, Score]]] = {}
        self._standings: dict[tuple[str, Shape], dict[str, Score]] = {}
        self._fresh: set[tuple[str, Shape]] = set()
        self._unfinished: list[Unfinished] = []
        self._lock = threading.Lock()  # nobody waits for another lock while holding this one
        self._will_retry = False

    @property
    def notice(self) -> str:
        """What a player should know about the store just now."""
        since = self._busy_since
        is_brief = since is not None and time.monotonic() - since < _SECONDS_BEFORE_A_NOTICE
        return self.damage or ("" if is_brief else self._trouble)

    def put(self, slot: Slot, progress: Progress, result: Score | None) -> None:
        """Note what the next `flush` is to write."""
        with self._lock:
            results = self._waiting[slot][1] if slot in self._waiting else {}
            if result:
                results[row_id(slot.stored.id, result)] = result
            self._waiting[slot] = progress, results

    def flush(self, *, patiently: bool = False) -> None:
        """Write what is waiting. If the file is in use, try again in a moment."""
        with self._lock:
            if not self._waiting:
                return
            for slot in list(self._waiting):  # each alone, so that one bad write blocks no other
                try:
                    self._write(slot, WAIT_SECONDS if patiently else 0)
                except BusyError:
                    break
                except StoreError:
                    continue
                except Exception as error:  # a second try would fail too
                    del self._waiting[slot]
                    self.damage = f"A game could not be saved ({error})."
            if self._waiting and self._busy_since and not self._will_retry:
                self._will_retry = later(_RETRY_SECONDS, self._try_again)
        for reader in list(self.readers):
            reader.note_store_changed()

    def forget(self) -> None:
        """Read afresh next time, since another kernel may have written."""
        self._fresh.clear()

    def standings(self, kind: str, shape: Shape) -> list[Score] | None:
        """The best and latest results, oldest first. None if the store has never answered."""
        key = kind, shape
        with self._lock:
            if key not in self._fresh:
                with contextlib.suppress(StoreError):
                    self._standings[key] = self._use(lambda db: read_standings(db, *key))
                self._fresh.add(key)
            if key not in self._standings:
                return None
            known = dict(self._standings[key])
            for game, results in self._waiting.values():
                known |= {row: new for row, new in results.items() if (game.kind, new.shape) == key}
        return sorted(known.values(), key=lambda result: result.played_at)

    def unfinished(self) -> list[Unfinished]:
        """The games to resume, as last seen."""
        with self._lock:
            with contextlib.suppress(StoreError):
                self._unfinished = self._use(autosaves.unfinished)
            over = {slot.stored.id for slot, (game, _) in self._waiting.items() if game.is_finished}
        return [game for game in self._unfinished if game.id not in over]

    def help_given(self, slot: Slot) -> set[str]:
        """The help that this game has had on any board."""
        row_id, given = slot.stored.id, set()
        with self._lock:
            if slot.stored.progress:  # or else nobody can have resumed it
                with contextlib.suppress(StoreError):
                    given = self._use(lambda database: autosaves.help_given(database, row_id))
            for other, (game, _) in self._waiting.items():
                if autosaves.origin(other.stored.id) == autosaves.origin(row_id):
                    given |= game.helped_by
        return given

    def read(self, row_id: str) -> Saved:
        """An autosave, or StoreError or SaveFileError."""
        with self._lock:
            return self._use(lambda database: autosaves.read(database, row_id), wait=1)

    def _write(self, slot: Slot, wait: float) -> None:
        progress, results = self._waiting[slot]
        write = functools.partial(autosaves.write, slot.stored, progress, list(results.values()))
        slot.stored = self._use(write, write=True, wait=wait)
        del self._waiting[slot]
        if results:
            self.forget()

    def _try_again(self) -> None:
        self._will_retry = False
        self.flush()

    def _use(
        self,
        action: Callable[[Connection], Answer],
        *,
        write: bool = False,
        wait: float = _READ_SECONDS,
    ) -> Answer:
        # Once the file is known to be in use, even a short wait would slow each move.
        wait = 0 if self._busy_since and wait == _READ_SECONDS else wait
        note_damage = functools.partial(setattr, self, "damage")
        try:
            answer = use(action, write=write, wait=wait, path=self._path, on_damage=note_damage)
        except StoreError as error:
            self._trouble = str(error)
            is_busy = isinstance(error, BusyError)
            self._busy_since = (self._busy_since or time.monotonic()) if is_busy else None
            raise
        if write or not self._waiting:
            self._trouble, self._busy_since = "", None
        return answer


_ledgers: dict[Path, Ledger] = {}


def current_ledger() -> Ledger:
    """The ledger of the store that is in use now."""
    path = store_path()
    return _ledgers.get(path) or _ledgers.setdefault(path, Ledger(path))


@atexit.register
def _last_chance() -> None:
    for each in list(_ledgers.values()):
        each.readers.clear()
        each.flush(patiently=True)
