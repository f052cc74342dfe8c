"""A board named on the command line: its text, a file, or `-` for standard input."""

import os
import re
import sys

from puzzlecheck.files import check_is_file, is_same_file, tidy_path

from .._support.notation import MAX_TEXT_BYTES
from ..sliding import Board


def read_board(source: str) -> Board:
    """The board that the argument gives."""
    if source == "-":
        return Board.parse(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1))
    path = tidy_path(source)
    looks_like_a_name = re.fullmatch(r"[^\n\[(]*[^\W\d_x][^\s,;|]*", str(path))
    is_text = re.match(r"[\d_x.\s-]+[\s,;|]", source) or not looks_like_a_name
    if not source.strip() or (is_text and not os.path.exists(path)):
        return Board.parse(source)
    check_is_file(path, "a board's file")
    with path.open("rb") as file:
        text = file.read(MAX_TEXT_BYTES + 1)
    try:
        return Board.parse(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def check_is_not_input(output: str, *inputs: str | None) -> None:
    """Refuse to write over a file that the command reads."""
    path = tidy_path(output)
    for source in map(tidy_path, filter(None, inputs)):
        if is_same_file(path, source):
            raise OSError(f"Cannot write '{output}': it is also an input. Choose another name.")
