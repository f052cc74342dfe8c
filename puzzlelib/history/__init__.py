"""The history of scores: the results of games that `play` dealt."""

import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from .._support.checks import brief, checked_shape
from ..position import Shape
from ._store import StoreError, store_path, transaction

__all__ = ["GAMES", "Score", "personal_best", "scores"]

GAMES = ("picture", "fifteen", "2048")

_COLUMNS = "game, height, width, played_at, score, steps, moves, seconds, won, helped_by"


@dataclass(frozen=True, kw_only=True)
class Score:
    """One result. `helped_by` may hold "hint", "autoplay", "undo" and "code"."""

    game: str
    shape: Shape
    played_at: datetime
    score: int
    steps: int
    moves: int
    seconds: float
    won: bool
    helped_by: tuple[str, ...]


def scores(game: str | None = None, shape: Shape | None = None) -> list[Score]:
    """The results, oldest first: all of them, or those of one game, or of one game and shape."""
    return _select(game, shape, "ORDER BY played_at")


def personal_best(game: str, shape: Shape) -> Score | None:
    """The best result reached without help: the most points in 2048, else the fewest steps."""
    order = "score DESC" if game == "2048" else "steps"
    best = _select(game, shape, f"AND helped_by = '' ORDER BY {order}, seconds LIMIT 1")
    return best[0] if best else None


def _latest(game: str, shape: Shape, count: int) -> list[Score]:
    return _select(game, shape, f"ORDER BY played_at DESC LIMIT {count:d}")


def _select(game: str | None, shape: Shape | None, ending: str) -> list[Score]:
    conditions, values = ["1"], list[object]()
    if game is not None:
        if game not in GAMES:
            raise ValueError(f"{brief(game)} is not a game. Use 'picture', 'fifteen' or '2048'.")
        conditions.append("game = ?")
        values.append(game)
    if shape is not None:
        conditions.append("height = ? AND width = ?")
        values += checked_shape(shape)
    query = f"SELECT {_COLUMNS} FROM scores WHERE {' AND '.join(conditions)} {ending}"
    with transaction(write=False) as database:
        return [_from_row(row) for row in database.execute(query, values)]


def _from_row(row: tuple[Any, ...]) -> Score:
    game, height, width, played_at, score, steps, moves, seconds, won, helped_by = row
    try:
        return Score(
            game=game,
            shape=(height, width),
            played_at=datetime.fromisoformat(played_at).astimezone(),
            score=int(score),
            steps=int(steps),
            moves=int(moves),
            seconds=float(seconds),
            won=bool(won),
            helped_by=tuple(helped_by.split()),
        )
    except (ValueError, TypeError):
        raise StoreError(f"A score in '{store_path()}' is damaged: {brief(row)}.") from None


def _add(database: sqlite3.Connection, game_id: str, result: Score) -> None:
    """Record a result. A game of 2048 that goes on after its win updates its own row."""
    # A helped result has a row of its own, so that a late undo cannot erase a personal best.
    row_id = f"{game_id}/helped" if result.helped_by else game_id
    played_at = result.played_at.astimezone(UTC).isoformat(timespec="microseconds")
    totals = (result.score, result.steps, result.moves, result.seconds, result.won)
    database.execute(
        f"INSERT OR REPLACE INTO scores (id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (row_id, result.game, *result.shape, played_at, *totals, " ".join(result.helped_by)),
    )
