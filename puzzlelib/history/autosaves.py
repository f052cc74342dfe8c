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
from .kinds import find_kind
from .results import Score, add_result

_RECENT_KEPT = 3  # of each kind, besides the longest
# A clock that was once wrong must not make its games the newest for ever.
_NEWEST_FIRST = "ORDER BY saved_at > :now + 60, saved_at DESC"


class Progress(NamedTuple):
    """A game at one moment. Nothing in it changes, so it can be written at any later time."""

    kind: str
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
    timeline, helped_by = progress.timeline, " ".join(sorted(progress.helped_by))
    values = (revision, time.time(), timeline.steps, progress.seconds, helped_by)
    is_ours = database.execute(
        """UPDATE autosaves SET revision = ?, saved_at = ?, position = ?, seconds = ?,
        helped_by = ? WHERE id = ? AND revision = ?""",
        (*values, row_id, stored.revision),
    ).rowcount
    if not is_ours:  # new, or resumed by another board too: then each keeps its own copy
        is_taken = database.execute("SELECT 1 FROM autosaves WHERE id = ?", [row_id]).fetchone()
        is_free = before is None or (before.is_finished and not is_taken)
        row_id, before = row_id if is_free else uuid.uuid4().hex, None
    first_step = _steps_in_common(before.timeline.turns, timeline.turns) if before else 0
    record = timeline.record(first_step)
    steps = record.pop("steps")
    if not is_ours:
        database.execute(
            """INSERT INTO autosaves (revision, saved_at, position, seconds, helped_by,
            id, game, header) VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (*values, row_id, progress.kind, json.dumps(record)),
        )
    _replace_steps(database, row_id, first_step, steps)
    if progress.picture and not (before and before.picture == progress.picture):
        query = "INSERT OR REPLACE INTO autosave_pictures VALUES (?, ?, ?)"
        database.execute(query, (row_id, *progress.picture))
    for result in results:
        add_result(database, row_id, result)
    if progress.is_finished:
        database.execute("DELETE FROM autosaves WHERE id = ?", [row_id])
    elif not is_ours:
        _drop_old(database, progress.kind, row_id)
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


def _drop_old(database: sqlite3.Connection, kind: str, newest: str) -> None:
    """The longest game stays, so that a few quick tries never push it out."""
    database.execute(
        f"""DELETE FROM autosaves WHERE game = :kind AND id != :newest
        AND id NOT IN (SELECT id FROM autosaves WHERE game = :kind {_NEWEST_FIRST} LIMIT :kept)
        AND id NOT IN (SELECT id FROM autosaves WHERE game = :kind ORDER BY position DESC LIMIT 1)
        """,
        {"kind": kind, "newest": newest, "kept": _RECENT_KEPT, "now": time.time()},
    )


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
    kind = find_kind(name)
    try:
        start = json.loads(header)["start"]
        when = datetime.fromtimestamp(saved_at).strftime("%d %b, %H:%M")
        return (
            f"{kind.title if kind else name} {len(start)}×{len(start[0])}, step {position} ({when})"
        )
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
