"""The store as one JSON record for each game, which is how a browser keeps it."""

from collections import defaultdict
from sqlite3 import Connection
from typing import Any

Tables = dict[str, list[list[Any]]]  # a game's rows. Bytes are a list of one text, in hexadecimal


def rows_by_game(database: Connection) -> dict[str, Tables]:
    """Every row starts with its game's id, which a score may follow with a slash and a word."""
    games: dict[str, Tables] = defaultdict(dict)
    for table in _tables(database):
        for row in database.execute(f"SELECT * FROM {table} ORDER BY 1, 2"):
            values = [[value.hex()] if isinstance(value, bytes) else value for value in row]
            games[row[0].partition("/")[0]].setdefault(table, []).append(values)
    return dict(games)


def replace_games(database: Connection, games: dict[str, Tables]) -> None:
    """Give each of these games just these rows."""
    for table in _tables(database):
        for game, tables in games.items():
            its_rows = "id = :game OR id BETWEEN :game || '/' AND :game || '/~'"
            database.execute(f"DELETE FROM {table} WHERE {its_rows}", {"game": game})
            for row in tables.get(table, []):
                values = [bytes.fromhex(v[0]) if isinstance(v, list) else v for v in row]
                places = ", ".join("?" * len(row))
                database.execute(f"INSERT INTO {table} VALUES ({places})", values)


def _tables(database: Connection) -> list[str]:
    """In the order in which they were made, so each comes before those that refer to it."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    return [name for (name,) in database.execute(query)]
