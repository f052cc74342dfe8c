"""The SQLite file that holds scores and autosaves. docs/formats.md describes it.

Each use opens the file anew and is one transaction, so any number of kernels and threads can
share it, and one that is killed halfway changes nothing.
"""

import contextlib
import sqlite3
import time
import uuid
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .._support.folders import data_folder
from ._salvage import salvage

VERSION = 1

WAIT_SECONDS = 5
_NOT_KEPT = "Scores and autosaves are not being kept"
_SCHEMA = [
    """CREATE TABLE scores (
        id TEXT NOT NULL, game TEXT NOT NULL, height INTEGER NOT NULL, width INTEGER NOT NULL,
        played_at TEXT NOT NULL, score INTEGER NOT NULL, steps INTEGER NOT NULL,
        moves INTEGER NOT NULL, seconds REAL NOT NULL, won INTEGER NOT NULL,
        helped_by TEXT NOT NULL, PRIMARY KEY (id))""",
    "CREATE INDEX scores_by_game ON scores (game, height, width, played_at)",
    """CREATE TABLE autosaves (
        id TEXT PRIMARY KEY, revision TEXT NOT NULL, game TEXT NOT NULL, saved_at REAL NOT NULL,
        header TEXT NOT NULL, position INTEGER NOT NULL, seconds REAL NOT NULL,
        helped_by TEXT NOT NULL)""",
    """CREATE TABLE autosave_steps (
        id TEXT NOT NULL REFERENCES autosaves ON DELETE CASCADE, number INTEGER NOT NULL,
        step TEXT NOT NULL, PRIMARY KEY (id, number)) WITHOUT ROWID""",
    """CREATE TABLE autosave_pictures (
        id TEXT PRIMARY KEY REFERENCES autosaves ON DELETE CASCADE, name TEXT NOT NULL,
        jpeg BLOB NOT NULL)""",
    f"PRAGMA user_version = {VERSION}",
]

Answer = TypeVar("Answer")


class StoreError(OSError):
    """The store cannot be used. The message is fit to show to a player."""


class BusyError(StoreError):
    """Another program is using the store."""


def store_path() -> Path:
    """Where the store is, or will be."""
    return data_folder() / "games.sqlite3"


# What goes on round each use, given whether it writes. A browser keeps the rows elsewhere.
around_use: Callable[[bool], contextlib.AbstractContextManager[object]] = contextlib.nullcontext


def use(
    action: Callable[[sqlite3.Connection], Answer],
    *,
    write: bool = False,
    wait: float = WAIT_SECONDS,
    path: Path | None = None,
    on_damage: Callable[[str], object] | None = warnings.warn,
) -> Answer:
    """Do this in one transaction. A damaged file is set aside, and what is left of it is used."""
    path, identity = path or store_path(), None
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        identity = path.stat().st_ino if path.exists() else None
        with around_use(write), contextlib.closing(_connect(path, write, wait)) as database:
            answer = action(database)
            database.execute("COMMIT")
            return answer
    except StoreError:
        raise
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise BusyError(
                f"Another program is using '{path}'. Scores and autosaves will be written when it "
                "lets go, if this notebook is still running."
            ) from None
        if not on_damage or code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"{_NOT_KEPT}: '{path}' cannot be used ({cause}).") from None
    on_damage(_set_aside(path, identity))
    return use(action, write=write, wait=wait, path=path, on_damage=None)


def _connect(path: Path, write: bool, wait: float) -> sqlite3.Connection:
    # Looking at an empty history should not leave a file behind.
    place = path if write or (path.exists() and path.stat().st_size) else ":memory:"
    database = sqlite3.connect(place, timeout=wait, isolation_level=None)
    database.text_factory = lambda text: text.decode(errors="replace")
    try:
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StoreError(
                f"{_NOT_KEPT}: a newer puzzlelib wrote '{path}'. Upgrade puzzlelib to use it."
            )
        if version == 0:
            for statement in _SCHEMA:
                database.execute(statement)
    except BaseException:
        database.close()
        raise
    return database


def _set_aside(path: Path, identity: int | None) -> str:
    kept = path.with_stem(f"damaged-{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:6]}")
    try:
        if path.stat().st_ino != identity:
            return "The file of scores was damaged, and a new one has been started."
        path.rename(kept)
        with contextlib.closing(_connect(path, True, WAIT_SECONDS)) as database:
            salvage(kept, database)
            database.execute("COMMIT")
    except (sqlite3.Error, OSError):
        raise StoreError(f"{_NOT_KEPT}: '{path}' is damaged.") from None
    return (
        f"The file of scores was damaged. It is kept as '{kept}', and a new one has all "
        "that could still be read."
    )
