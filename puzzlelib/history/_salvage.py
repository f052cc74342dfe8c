"""Copy every row that can still be read out of a damaged store."""

import contextlib
import sqlite3
from pathlib import Path
from typing import Any

_MOST_PROBES = 100_000  # rows looked up one by one, between the two ends of a broken table


def salvage(damaged: Path, database: sqlite3.Connection) -> None:
    """The damaged file is only read."""
    address = f"{damaged.absolute().as_uri()}?immutable=1"
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(address, uri=True)) as old,
    ):
        old.text_factory = lambda text: text.decode(errors="replace")
        old.execute("PRAGMA writable_schema = ON")  # without it, a file cut short will not open
        for row in _every_row(old, "scores"):
            _insert(database, "scores", row)
        for row in _every_row(old, "autosaves"):
            if _insert(database, "autosaves", row):
                _salvage_game(old, database, row[0])


def _salvage_game(old: sqlite3.Connection, database: sqlite3.Connection, row_id: str) -> None:
    """A game keeps its steps as far as the first that is lost."""
    query = "SELECT * FROM autosave_steps WHERE id = ? ORDER BY number"
    steps, is_whole = _read(old, query, row_id)
    count = 0
    while count < len(steps) and steps[count][1] == count:
        _insert(database, "autosave_steps", steps[count])
        count += 1
    is_whole = is_whole and count == len(steps)
    pictures, has_picture = _read(old, "SELECT * FROM autosave_pictures WHERE id = ?", row_id)
    for picture in pictures:
        _insert(database, "autosave_pictures", picture)
    # A board that still has the game must write it all again, not just its next step.
    # SQLite can pass over lost steps with no error, so the position is looked at too.
    database.execute(
        """UPDATE autosaves SET revision = '', position = min(position, :count)
        WHERE id = :id AND (position > :count OR NOT :is_whole)""",
        {"id": row_id, "count": count, "is_whole": is_whole and has_picture},
    )


def _every_row(old: sqlite3.Connection, table: str) -> list[Any]:
    query = f"SELECT rowid, * FROM {table} NOT INDEXED"
    first, is_whole = _read(old, f"{query} ORDER BY rowid")
    rows = {row[0]: row[1:] for row in first}
    if not is_whole:
        last, _ = _read(old, f"{query} ORDER BY rowid DESC")
        start = first[-1][0] if first else 0
        stop = min(last[-1][0] if last else _MOST_PROBES, start + _MOST_PROBES)
        for number in range(start, stop):
            last += _read(old, f"SELECT rowid, * FROM {table} WHERE rowid = ?", number)[0]
        rows |= {row[0]: row[1:] for row in last}
    return list(rows.values())


def _read(old: sqlite3.Connection, query: str, *values: object) -> tuple[list[Any], bool]:
    """The rows as far as they go, and whether that was all of them."""
    rows: list[Any] = []
    # A cursor reads one row ahead, and an error there would lose the row in hand.
    old.row_factory = lambda _, row: rows.append(row)
    try:
        old.execute(query, values).fetchall()
    except sqlite3.Error:
        if not rows or "LIMIT" in query:
            return rows, False
        return _read(old, f"{query} LIMIT {len(rows) + 1}", *values)[0] or rows, False
    return rows, True


def _insert(database: sqlite3.Connection, table: str, row: Any) -> bool:
    with contextlib.suppress(sqlite3.IntegrityError):
        marks = ", ".join("?" * len(row))
        return bool(
            database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row).rowcount
        )
    return False
