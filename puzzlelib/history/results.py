"""Results, their rows in the store, and which of them is best."""

import math
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from .._support.rows import Shape
from .kinds import name_in

_COLUMNS = "id, game, height, width, played_at, score, steps, moves, seconds, won, helped_by"
_UNFINISHED = "/unfinished"  # ends the id of such a row, which needs no new column
LATEST = 8
# The rows of one key, or of every class that has a name.
OF_GAME = "(game = :game OR game BETWEEN :game || '#' AND :game || '$')"


@dataclass(frozen=True, kw_only=True)
class Score:
    """One result.

    `helped_by` may hold "hint", "autoplay", "undo", "code", "seed" and "edit".
    """

    game: str
    shape: Shape
    played_at: datetime
    score: int
    steps: int
    moves: int
    seconds: float
    won: bool
    helped_by: tuple[str, ...]
    finished: bool = True  # False for a record score in a game that has not reached its end


def _merit(points: int, steps: int, seconds: float) -> tuple[float, ...]:
    """The one rule for "best", which is the least of these."""
    return -points, 0 if points else steps, seconds


def best_of(results: Iterable[Score]) -> Score | None:
    """The best of those that were reached without help. Of two equals, the earlier."""
    fair = [item for item in results if not item.helped_by and (item.won or item.score)]
    return min(fair, key=lambda item: _merit(item.score, item.steps, item.seconds), default=None)


def select(database: sqlite3.Connection, game: str | None) -> list[Score]:
    """The results, oldest first."""
    return [result for _, result in _readable(_rows(database, game))]


def read_standings(database: sqlite3.Connection, game: str, shape: Shape) -> dict[str, Score]:
    """The best and the latest, by `row_id`. Only those become Scores, which is most of the work."""
    rows = [row for row in _rows(database, game) if row[2:4] == shape]
    sound = [row for row in rows if tuple(map(type, row[5:9])) == (int, int, int, float)]
    ranked = _readable(sorted(sound, key=lambda row: _merit(row[5], row[6], row[8])))
    best = islice((pair for pair in ranked if best_of([pair[1]])), 1)
    return dict([*best, *islice(_readable(rows[::-1]), LATEST)])


def row_id(game_id: str, result: Score) -> str:
    """A helped result has a row of its own, so that a late undo cannot erase a personal best."""
    return f"{game_id}/helped" if result.helped_by else game_id


def add_result(database: sqlite3.Connection, game_id: str, game: str, result: Score) -> None:
    """Record a result. A game that goes on after a win, or after a break, updates its own row."""
    key = row_id(game_id, result)
    database.execute("DELETE FROM scores WHERE id IN (?, ?)", (key, key + _UNFINISHED))
    key += "" if result.finished else _UNFINISHED
    played_at = result.played_at.astimezone(UTC).isoformat(timespec="microseconds")
    # SQLite's whole numbers end at 64 bits, and it would round a larger one that came as text.
    score = result.score if result.score < 2**63 else str(result.score).encode()
    if game != result.game:  # results with no fingerprint go to the first class that adds to them
        database.execute("UPDATE scores SET game = ? WHERE game = ?", (game, result.game))
    totals = (score, result.steps, result.moves, result.seconds, result.won)
    database.execute(
        f"INSERT INTO scores ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (key, game, *result.shape, played_at, *totals, " ".join(result.helped_by)),
    )


def _rows(database: sqlite3.Connection, game: str | None) -> list[Any]:
    condition = "1" if game is None else f"game = :name OR {OF_GAME}"
    query = f"SELECT {_COLUMNS} FROM scores WHERE {condition} ORDER BY played_at"
    return [
        (*row[:5], int(row[5]), *row[6:]) if type(row[5]) is bytes and row[5].isdigit() else row
        for row in database.execute(query, {"game": game, "name": game and name_in(game)})
    ]


def _readable(rows: Iterable[Any]) -> Iterator[tuple[str, Score]]:
    """A damaged row stays in the file, and hides no other."""
    for key, game, height, width, played_at, score, steps, moves, seconds, won, help_ in rows:
        try:
            if math.isfinite(seconds) and min(score, steps, seconds) >= 0:
                yield (
                    key.removesuffix(_UNFINISHED),
                    Score(
                        game=name_in(game),
                        shape=(int(height), int(width)),
                        played_at=datetime.fromisoformat(played_at).astimezone(),
                        score=int(score),
                        steps=int(steps),
                        moves=int(moves),
                        seconds=float(seconds),
                        won=bool(won),
                        helped_by=tuple(str.split(help_)),
                        finished=not key.endswith(_UNFINISHED),
                    ),
                )
        except (ValueError, TypeError, OverflowError, OSError):
            continue
