"""Which cells make a row: a size on the first line, a flat list, and digits run together."""

import math
import re
from typing import NamedTuple

from ..checks import MIN_SIDE, brief
from ..rows import Shape, in_rows
from .cells import table_cells
from .lines import MOST_RUN_TOGETHER, RUN_TOGETHER, words_in
from .tiles import EXAMPLE, Cells, is_2048, is_sliding_puzzle, tile_in, with_usual_blank

_FEWEST_CELLS = MIN_SIDE**2


class Size(NamedTuple):
    """What a text says of its own size."""

    shapes: set[Shape]  # `2 3` does not say which of the two is the height
    said: str  # for a message, if the cells do not agree


def split_off_size(lines: list[str], many_blanks: bool) -> tuple[Size | None, list[str]]:
    """Take off `3` as in Princeton's 8-puzzle files, `2 3`, or the `3x2:` of Tatham's game ids."""
    first, *rest = lines
    if game_id := re.fullmatch(r"\s*(\d{1,2})x(\d{1,2}):(.+)", first):
        width, height = int(game_id[1]), int(game_id[2])
        said = f"The game id starts with {width}x{height}, for {height} rows of {width}"
        return Size({(height, width)}, said), [game_id[3], *rest]
    if rest and re.fullmatch(r"\s*\d{1,2}\s*", first):
        side = int(first)
        is_a_row = "\t" in first and len(rest) not in (1, side)  # with empty cells beside it
        if len(rest) == side**2 or (not is_a_row and any(len(words_in(row)) > 1 for row in rest)):
            said = f"Row 1 is the single number {side}. That would be the size"
            return Size({(side, side)}, said), rest
    if rest and (pair := re.fullmatch(r" *(\d{1,2}) ?[ \t,;] *(\d{1,2}) *", first)):
        a, b = int(pair[1]), int(pair[2])
        said = f"Row 1 has 2 cells. It is either too short or the size, {a}×{b}"
        size = Size({(a, b), (b, a)}, said)
        if min(a, b) >= MIN_SIDE and _is_size_and_no_row(size, table_cells(lines), many_blanks):
            return size, rest
    return None, lines


def _is_size_and_no_row(size: Size, cells: Cells, many_blanks: bool) -> bool:
    """Above rows of two cells, two numbers may be just another row."""
    below = cells[1:]
    if any(any(row[2:]) for row in below) or not any(len(row) > 1 for row in below):
        return True
    if not many_blanks:
        return (len(below), 2) in size.shapes and is_sliding_puzzle(with_usual_blank(below))
    if (len(below), 2) in size.shapes and any("0" in row for row in below):
        raise ValueError(  # a printed grid has no 0, so it always reads back
            f"Row 1 could be the size of a {len(below)}×2 grid, or tiles of a {len(cells)}×2 grid. "
            "Take a size away, or write each empty cell as _."
        )
    return False


def shaped(cells: Cells, size: Size | None, many_blanks: bool) -> Cells:
    """The cells in their rows, which agree with the size if there is one."""
    if _is_flat(cells):
        cells = _digits_apart([cell for row in cells for cell in row], many_blanks) or cells
    if not many_blanks:
        cells = with_usual_blank(cells)
    if _is_flat(cells):
        return _folded([cell for row in cells for cell in row], size)
    shapes = {(len(cells), len(row)) for row in cells}
    if size and len(shapes) == 1 and not shapes & size.shapes:
        raise _wrong_size(size, f"{len(cells)} rows of {len(cells[0])}")
    return cells


def is_square_number(count: int) -> bool:
    return count > 1 and math.isqrt(count) ** 2 == count


def _is_flat(cells: Cells) -> bool:
    return len(cells) == 1 or all(len(row) <= 1 for row in cells)


def _wrong_size(size: Size, found: str) -> ValueError:
    return ValueError(f"{size.said}, but {found} follow. Correct the one or the other.")


def _folded(flat: list[str], size: Size | None) -> Cells:
    """A single row or column, cut into rows. Without a size it must make a square."""
    for cell in flat:
        tile_in(cell, 1)  # a word is a likelier mistake than a wrong count, so it is named first
    count = len(flat)
    if size is None and is_square_number(count):
        return in_rows(flat, math.isqrt(count))
    if size is None:
        shapes = {6: "2 rows of 3 or 3 rows of 2", 8: "2 rows of 4 or 4 rows of 2"}
        doubt = f" These could be {shapes[count]}." if count in shapes else ""
        raise ValueError(
            f"A single line must hold a square number of cells (4, 9, 16, ...), not {count}."
            f"{doubt} Put / between the rows, like this: {EXAMPLE}"
        )
    height, width = min(size.shapes)
    if count != height * width or not count:
        raise _wrong_size(size, f"{count} cells")
    if len(size.shapes) > 1:
        raise ValueError(
            f"The size could mean {height} rows of {width} or {width} rows of {height}. "
            f"Put / between the rows, like this: {EXAMPLE}"
        )
    return in_rows(flat, width)


def _digits_apart(words: list[str], many_blanks: bool) -> Cells | None:
    """The cells of `812043765` or of `123`, `4_5`, `786`. None if each word is one tile."""
    cells = [list(word) for word in words]
    count = sum(map(len, words))
    are_rows = all(RUN_TOGETHER.fullmatch(word) and len(word) == len(words[0]) for word in words)
    are_floats = all(re.fullmatch(r"\d+\.0+", word) for word in words)
    if not are_rows or are_floats or not len(words) <= _FEWEST_CELLS <= count:
        return None
    if many_blanks and not (is_2048(cells) or is_sliding_puzzle(cells)):
        return None  # 13 21 34 55 are a variant's tiles
    if len(words) > 1 and is_2048([words]) and all(word[0] in "1248" for word in words):
        return None  # and 2048 2048 are tiles, though 0002 0004 need not be
    could_be_tiles = len(words) == _FEWEST_CELLS and all(map(str.isdecimal, words))
    if count > MOST_RUN_TOGETHER or (many_blanks and (could_be_tiles or words == ["2048"])):
        raise ValueError(
            f"{brief(words[0])} could be one tile, or {len(words[0])} cells run together. "
            f"Put spaces between the cells and / between the rows, like this: {EXAMPLE}"
        )
    return cells
