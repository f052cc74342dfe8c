"""Keep a dealt game in the store as it is played, and bring it back."""

import json
import math
import sqlite3
import time
import uuid
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from .._support.errors import SaveFileError
from .._support.saves import Record
from ..game import Timeline, Turn
from .kinds import find_kind, name_in
from .results import OF_GAME, Score, add_result

_RECENT_KEPT = 3  # of each kind, besides the longest
_KEPT_OF_A_NAME = 20  # a class that is being written becomes another kind with every edit
# A clock that was once wrong must not make its games the newest for ever.
_NEWEST_FIRST = "ORDER BY saved_at > :now + 60, saved_at DESC"


class Progress(NamedTuple):
    """A game at one moment. Nothing in it changes, so it can be written at any later time."""

    kind: str  # its key
    timeline: Timeline
    seconds: float
    helped_by: frozenset[str]
    picture: tuple[str, bytes] | None  # its name, and the JPEG
    is_finished: bool = False


class Stored(NamedTuple):
    """What the store holds of a game, so that a write costs the same however long the game is."""

    id: str
    revision: str = ""
    progress: Progress | None = None


def write(
    stored: Stored, progress: Progress, results: list[Score], database: sqlite3.Connection
) -> Stored:
    """Store a game and its results. A finished game leaves its results alone."""
    row_id, revision, before = stored.id, uuid.uuid4().hex, stored.progress
    if before and not results and _is_the_same_but_for_time(before, progress):
        # No new revision: a board that is only looked at must not split from one that is played.
        query = "UPDATE autosaves SET seconds = ? WHERE id = ? AND revision = ?"
        database.execute(query, (progress.seconds, row_id, stored.revision))
        return stored
    timeline = progress.timeline
    query = "SELECT revision FROM autosaves WHERE id = ?"
    found = database.execute(query, [row_id]).fetchone()
    is_ours = found == (stored.revision,)
    if before and not is_ours:
        if found or not before.is_finished:  # another board has it too: each keeps its own copy
            row_id = f"{origin(row_id)}+{uuid.uuid4().hex}"
        before = None
    first_step = _steps_in_common(before.timeline.turns, timeline.turns) if before else 0
    record = timeline.record(first_step)
    steps, helped_by = record.pop("steps"), " ".join(sorted(progress.helped_by))
    header = (revision, progress.kind, time.time(), json.dumps(record))
    database.execute(
        """UPDATE autosaves SET revision = ?, game = ?, saved_at = ?, header = ?, position = ?,
        seconds = ?, helped_by = ? WHERE id = ?"""
        if is_ours
        else """INSERT INTO autosaves (revision, game, saved_at, header, position, seconds,
        helped_by, id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (*header, timeline.steps, progress.seconds, helped_by, row_id),
    )
    _replace_steps(database, row_id, first_step, steps)
    if progress.picture and not (before and before.picture == progress.picture):
        query = "INSERT OR REPLACE INTO autosave_pictures VALUES (?, ?, ?)"
        database.execute(query, (row_id, *progress.picture))
    for result in results:
        add_result(database, row_id, progress.kind, result)
    if progress.is_finished:
        database.execute("DELETE FROM autosaves WHERE id = ?", [row_id])
    elif not is_ours:
        _drop_old(database, progress.kind, row_id, _RECENT_KEPT)
        _drop_old(database, name_in(progress.kind), row_id, _KEPT_OF_A_NAME)
    return Stored(row_id, revision, progress)


def _is_the_same_but_for_time(old: Progress, new: Progress) -> bool:
    same_turns = old.timeline.turns[-1] is new.timeline.turns[-1]
    same_step = old.timeline.steps == new.timeline.steps
    return same_turns and same_step and (old.helped_by, old.picture) == (new.helped_by, new.picture)


def _steps_in_common(old: list[Turn], new: list[Turn]) -> int:
    """A step played after an undo replaces the stored steps from there on."""
    last = min(len(old), len(new)) - 1
    while last > 0 and old[last] is not new[last]:
        last -= 1
    return last


def _replace_steps(database: sqlite3.Connection, row_id: str, first: int, steps: list[Any]) -> None:
    database.execute("DELETE FROM autosave_steps WHERE id = ? AND number >= ?", (row_id, first))
    database.executemany(
        "INSERT INTO autosave_steps VALUES (?, ?, ?)",
        [(row_id, number, json.dumps(step)) for number, step in enumerate(steps, first)],
    )


def _drop_old(database: sqlite3.Connection, game: str, newest: str, kept: int) -> None:
    """The longest game stays, so that a few quick tries never push it out."""
    database.execute(
        f"""DELETE FROM autosaves WHERE {OF_GAME} AND id != :newest
        AND id NOT IN (SELECT id FROM autosaves WHERE {OF_GAME} {_NEWEST_FIRST} LIMIT :kept)
        AND id NOT IN (SELECT id FROM autosaves WHERE {OF_GAME} ORDER BY position DESC LIMIT 1)
        """,
        {"game": game, "newest": newest, "kept": kept, "now": time.time()},
    )


def origin(row_id: str) -> str:
    """The part of an id that all the copies of a game share."""
    return row_id.partition("+")[0]


def help_given(database: sqlite3.Connection, row_id: str) -> set[str]:
    """The help that any copy of this game has had, whether or not it has ended."""
    copies = "WHERE id BETWEEN :origin AND :origin || '~'"
    query = f"SELECT helped_by FROM autosaves {copies} UNION SELECT helped_by FROM scores {copies}"
    rows = database.execute(query, {"origin": origin(row_id)})
    return {word for (words,) in rows for word in str(words).split()}


@dataclass(frozen=True)
class Unfinished:
    """A line in the list of games to resume."""

    id: str
    kind: str
    label: str


def unfinished(database: sqlite3.Connection) -> list[Unfinished]:
    """The autosaved games, newest first."""
    query = f"SELECT id, game, header, position, saved_at FROM autosaves {_NEWEST_FIRST}"
    rows = database.execute(query, {"now": time.time()})
    return [Unfinished(row_id, kind, _label(kind, *details)) for row_id, kind, *details in rows]


def _label(name: str, header: str, position: int, saved_at: float) -> str:
    try:
        kind = find_kind(name)
        start = json.loads(header)["start"]
        when = datetime.fromtimestamp(saved_at).strftime("%d %b, %H:%M")
        title = kind.title if kind else name_in(name)
        return f"{title} {len(start)}×{len(start[0])}, step {position} ({when})"
    except (ValueError, TypeError, LookupError, OverflowError, OSError):
        return "A damaged game"


class Saved(NamedTuple):
    """An autosave as it was read. Its record has yet to be replayed."""

    revision: str
    kind: str
    record: Record
    seconds: float
    helped_by: frozenset[str]
    picture: tuple[str, bytes] | None


def read(database: sqlite3.Connection, row_id: str) -> Saved:
    row = database.execute(
        """SELECT revision, game, header, position, seconds, helped_by, name, jpeg
        FROM autosaves LEFT JOIN autosave_pictures USING (id) WHERE id = ?""",
        [row_id],
    ).fetchone()
    if row is None:
        raise SaveFileError("it is no longer saved. It may have been finished elsewhere.")
    steps = database.execute(
        "SELECT step FROM autosave_steps WHERE id = ? ORDER BY number", [row_id]
    )
    revision, kind, header, position, seconds, helped_by, name, jpeg = row
    try:
        played = {"position": position, "steps": [json.loads(step) for (step,) in steps]}
        if not 0 <= seconds < math.inf:
            raise ValueError("its clock is damaged.")
        picture = (str(name), jpeg) if jpeg else None
        helps = frozenset(str.split(helped_by))
        return Saved(revision, kind, json.loads(header) | played, seconds, helps, picture)
    except (ValueError, TypeError) as error:
        raise SaveFileError(str(error)) from None
