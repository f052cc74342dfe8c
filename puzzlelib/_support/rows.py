"""Rows of whole numbers: their types, and the check that they make a table."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from math import inf
from numbers import Real
from typing import Any, TypeVar

from .checks import MAX_SIDE, MIN_SIDE, brief, is_whole, pair

Cell = tuple[int, int]
Shape = tuple[int, int]
Change = tuple[int, int, int]  # a row, a column, and the number that chance put there
Rows = tuple[tuple[int, ...], ...]
_Item = TypeVar("_Item")


def in_rows(flat: Sequence[_Item], width: int) -> list[list[_Item]]:
    """A flat list, cut into rows."""
    return [list(flat[start : start + width]) for start in range(0, len(flat), width)]


def is_home(tile: object, cell: Cell, width: int) -> bool:
    """Is this the cell where a tile of a sliding puzzle belongs?"""
    return is_whole(tile) and tile == cell[0] * width + cell[1] + 1


def checked_cell(cell: object, shape: Shape, error: type[Exception]) -> Cell:
    """A (row, col) that is on a board of this shape."""
    row, col = pair(cell, "A cell is a row and a column, as in board[0, 2]", error)
    height, width = shape
    if not (is_whole(row) and is_whole(col) and 0 <= row < height and 0 <= col < width):
        raise error(
            f"There is no cell {brief(cell)}: rows go from 0 to {height - 1} "
            f"and columns from 0 to {width - 1}."
        )
    return int(row), int(col)


def checked_rows(rows: object, kind: str) -> Rows:
    """Tuples of equal length, with 0 for an empty cell. `kind` names the class in a message."""
    if isinstance(rows, str | bytes):
        raise ValueError(f"{kind}(...) takes a list of rows. For text, use {kind}.parse(...).")
    listed = _side(rows, f"A {kind}", "rows")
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
            if not _is_tile(tile):
                raise ValueError(
                    f"Row {number} holds {brief(tile)}, which cannot be a tile. "
                    "Use whole numbers from 1 up, and 0 for an empty cell."
                )
    if min(len(table), usual) < MIN_SIDE:
        raise ValueError(
            f"A {kind} needs {MIN_SIDE} to {MAX_SIDE} rows and columns, "
            f"but this one is {len(table)}×{usual}."
        )
    return tuple([tuple(map(int, row)) for row in table])


def _is_tile(value: Any) -> bool:
    """A whole number from 0 up. 2.0 counts, since numpy's arrays hold floats unless told not to."""
    is_number = type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))
    return is_number and not value < 0 and value < inf and value == int(value)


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
