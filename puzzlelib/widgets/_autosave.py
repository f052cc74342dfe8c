"""Keep a dealt game in the store as it is played, and bring it back."""

import json
import sqlite3
import time
import uuid
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from .. import history
from ..game import Game
from ..history._store import StoreError, transaction
from ._match import TITLES, Clock, Match
from ._skin import Skin

_RECENT_KEPT = 3  # of each kind, besides the longest


class Autosave:
    """The place of one match in the store. A write costs the same however long the game is."""

    def __init__(self, match: Match, row_id: str = "", revision: str = "") -> None:
        self.match = match
        self._id = row_id
        self._revision = revision
        self._stored_steps = match.game.steps if row_id else 0
        self._stored_skin = match.skin if row_id else None

    @property
    def exists(self) -> bool:
        return bool(self._id)

    def note_new_step(self) -> None:
        """A step played after an undo replaces the stored steps from there on."""
        self._stored_steps = min(self._stored_steps, self.match.game.steps - 1)

    def write(self, result: history.Score | None) -> None:
        """Store the game, and its result if it has one. A finished game leaves the result alone."""
        match = self.match
        revision = uuid.uuid4().hex
        progress = (
            revision,
            time.time(),
            match.game.steps,
            match.clock.seconds,
            " ".join(sorted(match.helped_by)),
        )
        with transaction(write=True) as database:
            row_id, first_step, stored_skin = self._id, self._stored_steps, self._stored_skin
            is_ours = database.execute(
                """UPDATE autosaves SET revision = ?, saved_at = ?, position = ?, seconds = ?,
                helped_by = ? WHERE id = ? AND revision = ?""",
                (*progress, self._id, self._revision),
            ).rowcount
            if not is_ours:  # new, or resumed by another kernel too: then each keeps its own copy
                row_id, first_step, stored_skin = uuid.uuid4().hex, 0, None
            record = match.game._record(first_step)
            steps = record.pop("steps")
            if not is_ours:
                database.execute(
                    """INSERT INTO autosaves (revision, saved_at, position, seconds, helped_by,
                    id, game, header) VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                    (*progress, row_id, match.kind, json.dumps(record)),
                )
            _replace_steps(database, row_id, first_step, steps)
            if match.skin and match.skin is not stored_skin:
                database.execute(
                    "INSERT OR REPLACE INTO autosave_pictures VALUES (?, ?, ?)",
                    (row_id, match.skin.name, match.skin.jpeg),
                )
            if result:
                history._add(database, row_id, result)
            if match.is_finished:
                database.execute("DELETE FROM autosaves WHERE id = ?", [row_id])
            elif not is_ours:
                _drop_old(database, match.kind)
        self._id, self._revision = row_id, revision
        self._stored_steps, self._stored_skin = first_step + len(steps), match.skin


def _replace_steps(database: sqlite3.Connection, row_id: str, first: int, steps: list[Any]) -> None:
    database.execute("DELETE FROM autosave_steps WHERE id = ? AND number >= ?", (row_id, first))
    database.executemany(
        "INSERT INTO autosave_steps VALUES (?, ?, ?)",
        [(row_id, number, json.dumps(step)) for number, step in enumerate(steps, first)],
    )


def _drop_old(database: sqlite3.Connection, kind: str) -> None:
    """The longest game stays, so that a few quick tries never push it out."""
    database.execute(
        """DELETE FROM autosaves WHERE game = :kind
        AND id NOT IN (SELECT id FROM autosaves WHERE game = :kind ORDER BY saved_at DESC LIMIT :n)
        AND id NOT IN (SELECT id FROM autosaves WHERE game = :kind ORDER BY position DESC LIMIT 1)
        """,
        {"kind": kind, "n": _RECENT_KEPT},
    )


@dataclass(frozen=True)
class Unfinished:
    """A line in the list of games to resume."""

    id: str
    kind: str
    label: str


def unfinished_games() -> list[Unfinished]:
    """The autosaved games, newest first."""
    query = "SELECT id, game, header, position, saved_at FROM autosaves ORDER BY saved_at DESC"
    with transaction(write=False) as database:
        rows = database.execute(query).fetchall()
    return [Unfinished(row_id, kind, _label(kind, *details)) for row_id, kind, *details in rows]


def _label(kind: str, header: str, position: int, saved_at: float) -> str:
    try:
        start = json.loads(header)["start"]
        when = datetime.fromtimestamp(saved_at).strftime("%d %b, %H:%M")
        return f"{TITLES[kind]} {len(start)}×{len(start[0])}, step {position} ({when})"
    except (ValueError, TypeError, LookupError):
        return "A damaged game"


def resume(row_id: str) -> Autosave:
    """An autosaved game, with its undo history, clock and picture."""
    with transaction(write=False) as database:
        row = database.execute(
            """SELECT revision, header, position, seconds, helped_by, name, jpeg
            FROM autosaves LEFT JOIN autosave_pictures USING (id) WHERE id = ?""",
            [row_id],
        ).fetchone()
        query = "SELECT step FROM autosave_steps WHERE id = ? ORDER BY number"
        steps = database.execute(query, [row_id]).fetchall()
    if row is None:
        raise StoreError("That game is no longer saved. It may have been finished elsewhere.")
    revision, header, position, seconds, helped_by, name, jpeg = row
    try:
        played = {"position": position, "steps": [json.loads(step) for (step,) in steps]}
        game = Game[Any]._from_record(json.loads(header) | played)
        skin = Skin(name, jpeg) if jpeg else None
        if skin:
            skin.image.load()  # a damaged picture should fail here, not on the board
        match = Match(game, skin, Clock(float(seconds)), set(helped_by.split()))
    except (ValueError, TypeError) as error:
        raise StoreError(f"That game cannot be resumed: {error}") from None
    return Autosave(match, row_id, revision)
