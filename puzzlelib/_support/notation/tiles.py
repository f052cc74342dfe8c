"""What a cell's text stands for, and whether some cells look like one game or the other."""

import re
from decimal import Decimal
from itertools import pairwise

from ..checks import brief

Cells = list[list[str]]

EXAMPLE = "1 2 3/4 5 6/7 8 _"
WALLED = "\N{OPEN BOX}"  # put in each empty cell of a drawn box, which is never mere padding
BLANKS = {"", "_", "__", ".", "-", "x", "X", "\N{EN DASH}", "\N{EM DASH}", WALLED}
BLANKS |= {"NaN", "nan", "<NA>"}  # how pandas prints an empty cell
NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?")
_LONGEST_CELL = 4000  # Python will not print a number much longer


def tile_in(cell: str, row_number: int) -> int:
    """The tile in a cell, or an error that says what is there instead."""
    number = _number_in(cell)
    if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", cell):
        cause = "which could be a fraction or have a thousands separator"
    elif len(cell) > _LONGEST_CELL:
        cause = f"which is too long: the limit is {_LONGEST_CELL} digits"
    elif number is None:
        cause = "a fraction" if re.fullmatch(r"\d*[/.]\d+", cell) else "which is not a number"
    elif number >= 0 and number == number.to_integral_value():
        return int(number)
    else:
        cause = "a negative number" if number < 0 else "a fraction"
    raise ValueError(
        f"Row {row_number} holds {brief(cell)}, {cause}. "
        "Write each tile as a plain whole number, and a blank as 0 or _."
    )


def _number_in(cell: str) -> Decimal | None:
    if cell in BLANKS:
        return Decimal(0)
    return Decimal(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def _numbers_in(cells: Cells) -> list[Decimal | None]:
    return [_number_in(cell) for row in cells for cell in row]


def with_usual_blank(cells: Cells) -> Cells:
    """A sliding puzzle has just one blank, so it may also be *, -1 or the number of cells."""
    cells = [["0" if cell == "*" else cell for cell in row] for row in cells]
    numbers = _numbers_in(cells)
    blank = -1 if -1 in numbers else len(numbers)
    if 0 in numbers or numbers.count(Decimal(blank)) != 1:
        return cells
    return [["0" if _number_in(cell) == blank else cell for cell in row] for row in cells]


def counts_up(cells: list[str], start: int = 0) -> bool:
    """Are these 0, 1, 2 and so on, written as numbers and not as blanks?"""
    return all(cell not in BLANKS and _number_in(cell) == n for n, cell in enumerate(cells, start))


def is_evenly_spaced(cells: list[str]) -> bool:
    """Are these numbers such as 4, 3, 2, 1 or 10, 20, 30, in any order?"""
    numbers = sorted({_number_in(cell) or Decimal(0) for cell in cells if cell not in BLANKS})
    steps = {high - low for low, high in pairwise(numbers)}
    return len(numbers) == len(cells) and len(steps) == 1 and (len(cells) > 2 or steps == {1})


def is_sliding_puzzle(cells: Cells) -> bool:
    """Is there one blank, and each tile once?"""
    numbers = _numbers_in(cells)
    return set(numbers) == set(map(Decimal, range(len(numbers))))


def is_2048(cells: Cells) -> bool:
    """Is each cell blank, or one of 2, 4, 8 and so on? A variant's Grid may hold any number."""
    return set(_numbers_in(cells)) <= {0, *(2**power for power in range(1, 64))}
