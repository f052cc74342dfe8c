"""A learner's functions as a Position, bugs and all. Its rows may hold anything."""

from collections.abc import Callable
from typing import Any, Self

from puzzlecheck.guard import Complaint

from ..._support.checks import MAX_SIDE, MIN_SIDE, brief, is_whole
from ..._support.errors import IllegalMoveError
from ..._support.rows import Rows
from ...position import Position


def own_rules(
    start: Any, rule: Callable[..., Any], says: Callable[..., Any] | None, kind: str
) -> type[Position]:
    """The game that `play_with` plays."""

    class _OwnRules(Position, saved_as=None):
        title = "Your rules"
        moved_by = "direction" if kind == "2048" else "tile"
        coloured_as = kind
        is_won = False

        @classmethod
        def random(cls, *_: Any, **__: Any) -> Self:
            return cls.unchecked(_table(start() if callable(start) else start, "The start"))

        def move(self, move: Any) -> Self:
            after, self._points = rule(list(map(list, self.rows)), move), 0
            if isinstance(after, tuple | list) and len(after) == 2 and is_whole(after[1]):
                after, self._points = after
            rows = self.rows if after is None else _table(after, "What your function returned")
            if rows == self.rows and not self._points:
                raise IllegalMoveError
            if (len(rows), len(rows[0])) != self.shape:
                raise Complaint(
                    f"Your function returned {len(rows)} rows of {len(rows[0])}, but the board has "
                    f"{len(self.rows)} rows of {len(self.rows[0])}: {brief(after)}"
                )
            return self.unchecked(rows)

        if kind == "2048":

            def points(self, move: Any, /) -> int:
                return self._points  # a second call of the rule might roll other dice

        @property
        def status(self) -> Any:
            return says and says(list(map(list, self.rows)))

        def label(self, number: Any) -> str:
            return "" if number == 0 else str(number)

    return _OwnRules


def _table(value: Any, name: str) -> Rows:
    table = value.rows if isinstance(value, Position) else value
    table = table.tolist() if hasattr(table, "tolist") else table
    if isinstance(table, list | tuple) and all(isinstance(row, list | tuple) for row in table):
        sides = [len(table), *{len(row) for row in table}]
        if len(sides) == 2 and all(MIN_SIDE <= side <= MAX_SIDE for side in sides):
            return tuple(map(tuple, table))
    raise Complaint(
        f"{name} cannot be drawn: {brief(value)}. A board is a list of {MIN_SIDE} to "
        f"{MAX_SIDE} rows of the same length, such as [[1, 2], [3, 0]]."
    )
