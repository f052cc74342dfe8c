"""The SQLite file that holds scores and autosaves. docs/formats.md describes it.

Each use opens the file anew and is one transaction, so any number of kernels and threads can
share it, and one that is killed halfway changes nothing.
"""

import contextlib
import sqlite3
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from .._support.folders import data_folder

VERSION = 1

_WAIT_SECONDS = 5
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


class StoreError(OSError):
    """The store cannot be used. The message is fit to show to a player."""


class SetAsideError(StoreError):
    """The store was damaged, and has been renamed. A second try starts a new one."""


def store_path() -> Path:
    """Where the store is, or will be."""
    return data_folder() / "games.sqlite3"


@contextlib.contextmanager
def transaction(*, write: bool) -> Iterator[sqlite3.Connection]:
    """A connection whose changes are all kept, or none of them."""
    path = store_path()
    identity = None
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        identity = path.stat().st_ino if path.exists() else None
        with contextlib.closing(_connect(path, write)) as database:
            yield database
            database.execute("COMMIT")
    except StoreError:
        raise
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            cause = getattr(error, "strerror", None) or error
            raise StoreError(
                f"Scores and autosaves are not being kept: '{path}' cannot be used ({cause})."
            ) from None
        raise _set_aside(path, identity) from None


def _connect(path: Path, write: bool) -> sqlite3.Connection:
    # Looking at an empty history should not leave a file behind.
    place = path if write or (path.exists() and path.stat().st_size) else ":memory:"
    database = sqlite3.connect(place, timeout=_WAIT_SECONDS, isolation_level=None)
    try:
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StoreError(
                f"Scores and autosaves are not being kept: a newer puzzlelib wrote '{path}'. "
                "Upgrade puzzlelib to use it."
            )
        if version == 0:
            for statement in _SCHEMA:
                database.execute(statement)
    except BaseException:
        database.close()
        raise
    return database


def _set_aside(path: Path, identity: int | None) -> StoreError:
    kept = path.with_stem(f"damaged-{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:6]}")
    try:
        if path.stat().st_ino != identity:
            return SetAsideError("The file of scores was damaged, and a new one has been started.")
        path.rename(kept)
    except OSError:
        return StoreError(f"Scores and autosaves are not being kept: '{path}' is damaged.")
    return SetAsideError(
        f"The file of scores was damaged. It is kept as '{kept}', and a new one takes its place."
    )
