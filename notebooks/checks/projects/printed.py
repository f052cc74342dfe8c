"""Find a board in what a program printed."""

import re
from collections.abc import Callable

Rows = tuple[tuple[int, ...], ...]


def board_in(printed: str, side: int, empty: str, fits: Callable[[Rows], bool]) -> Rows | None:
    """The last board in some output that fits the rules, or failing that the last of all.

    A message that is only numbers looks like one more row, so every run of rows is tried.
    """
    cell = rf"\d{{1,9}}|{re.escape(empty)}+"
    lines = [line.replace("|", " ").split() for line in printed.splitlines()]
    rows = [
        tuple(int(word) if word.isdecimal() else 0 for word in words)
        for words in lines
        if len(words) == side and all(re.fullmatch(cell, word) for word in words)
    ]
    boards = [tuple(rows[end - side : end]) for end in range(len(rows), side - 1, -1)]
    return next(filter(fits, boards), boards[0] if boards else None)
