"""Find a board in what a program printed."""

import re


def last_board(printed: str, side: int, empty: str) -> tuple[tuple[int, ...], ...] | None:
    """The last board in some output, whatever is printed round it."""
    cell = rf"\d{{1,9}}|{re.escape(empty)}+"
    lines = [line.replace("|", " ").split() for line in printed.splitlines()]
    rows = [
        tuple(int(word) if word.isdecimal() else 0 for word in words)
        for words in lines
        if len(words) == side and all(re.fullmatch(cell, word) for word in words)
    ]
    return tuple(rows[-side:]) if len(rows) >= side else None
