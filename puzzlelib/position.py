"""What a Board and a Grid have in common: an unchangeable table of whole numbers."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from ._support.checks import MAX_SIDE, MIN_SIDE, brief, is_whole, pair

Cell = tuple[int, int]
Shape = tuple[int, int]
Rows = tuple[tuple[int, ...], ...]
_Item = TypeVar("_Item")


def in_rows(flat: Sequence[_Item], width: int) -> list[list[_Item]]:
    """A flat list, cut into rows."""
    return [list(flat[start : start + width]) for start in range(0, len(flat), width)]


class Position:
    """Rows of equal length that hold whole numbers, with 0 for an empty cell."""

    __slots__ = ("_rows",)
    _rows: Rows
    _EMPTY_MARK: ClassVar[str]

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        self._rows = _checked_rows(rows, type(self).__name__)

    @classmethod
    def _unchecked(cls, rows: Rows) -> Self:
        """Wrap rows that a legal move made, which need no second check."""
        table = object.__new__(cls)
        table._rows = rows
        return table

    @property
    def rows(self) -> Rows:
        """The numbers, as a tuple of rows from top to bottom."""
        return self._rows

    @property
    def shape(self) -> Shape:
        """The number of rows and the number of columns."""
        return len(self._rows), len(self._rows[0])

    def __getitem__(self, cell: Cell) -> int:
        row, col = self._checked_cell(cell, IndexError)
        return self._rows[row][col]

    def __iter__(self) -> NoReturn:
        raise TypeError(f"To loop over a {type(self).__name__}, loop over its .rows.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __str__(self) -> str:
        labels = self._labels()
        width = max(len(label) for row in labels for label in row)
        return "\n".join(" ".join(label.rjust(width) for label in row) for row in labels)

    def __repr__(self) -> str:
        text = "/".join(" ".join(row) for row in self._labels())
        return f"{type(self).__name__}.parse({text!r})"

    def _labels(self) -> list[list[str]]:
        return [[str(tile or self._EMPTY_MARK) for tile in row] for row in self._rows]

    def _checked_cell(self, cell: object, error: type[Exception]) -> Cell:
        try:
            row, col = pair(cell, "A cell is a row and a column, as in board[0, 2]")
        except ValueError as problem:
            raise error(str(problem)) from None
        height, width = self.shape
        if not (is_whole(row) and is_whole(col) and 0 <= row < height and 0 <= col < width):
            raise error(
                f"There is no cell {brief(cell)}: rows go from 0 to {height - 1} "
                f"and columns from 0 to {width - 1}."
            )
        return int(row), int(col)


def _checked_rows(rows: object, kind: str) -> Rows:
    if isinstance(rows, str | bytes):
        raise ValueError(f"{kind}(...) takes a list of rows. For text, use {kind}.parse(...).")
    listed = _side(rows.rows if isinstance(rows, Position) else rows, f"A {kind}", "rows")
    # Messages count rows from 1, as a person reads them off the page.
    table = [_side(row, f"Row {number}", "tiles") for number, row in enumerate(listed, 1)]
    lengths = [len(row) for row in table]
    usual = max(lengths, key=lengths.count, default=0)
    for number, row in enumerate(table, 1):
        if len(row) != usual:
            raise ValueError(
                f"Row {number} has {len(row)} {'cell' if len(row) == 1 else 'cells'}, but row "
                f"{lengths.index(usual) + 1} has {usual}. Make every row the same length, "
                "with 0 for an empty cell."
            )
        for tile in row:
            if not is_whole(tile) or tile < 0:
                raise ValueError(
                    f"Row {number} holds {brief(tile)}, which cannot be a tile. "
                    "Use whole numbers from 1 up, and 0 for an empty cell."
                )
    if min(len(table), usual) < MIN_SIDE:
        raise ValueError(
            f"A {kind} needs {MIN_SIDE} to {MAX_SIDE} rows and columns, "
            f"but this one is {len(table)}×{usual}."
        )
    return tuple(tuple(int(tile) for tile in row) for row in table)


def _side(items: Any, owner: str, parts: str) -> list[Any]:
    if isinstance(items, str | Mapping | Set) or not isinstance(items, Iterable):
        raise ValueError(
            f"{owner} must be a list of {parts}, not {brief(items)}. "
            "A small example is [[1, 2], [3, 0]]."
        )
    listed = list(islice(items, MAX_SIDE + 1))  # stops early on an endless or enormous input
    if len(listed) > MAX_SIDE:
        raise ValueError(f"{owner} has too many {parts}: the limit is {MAX_SIDE}.")
    return listed
