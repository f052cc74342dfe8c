"""Read a table of tiles from text, as people type, paste and export it.

The text is cut into lines, the lines into cells, and the cells become numbers. Whether those
numbers make a legal position is for Board and Grid to say.
"""

import csv
import math
import re
from decimal import Decimal

from .._support.rows import in_rows
from .checks import brief
from .encoding import decode

MAX_TEXT_BYTES = 64 * 1024

_LONGEST_CELL = 4000  # Python will not print a number much longer
_EXAMPLE = "1 2 3/4 5 6/7 8 _"
_BLANKS = {"", "_", "__", ".", "-", "x", "X", "\N{EN DASH}", "\N{EM DASH}"}
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_NUMBER = re.compile(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?")
_RULED_LINE = re.compile(r"(?=.*(--|==))[ |+:=-]+| *```\w* *")  # Markdown's rules and fences
_SHEET_ERROR = r"#(N/A|NV|[¡¿]?[A-Z/0]+[!?])"
_ARRAY_START = re.compile(r"\s*(\w+\s*=\s*)?([\w.]+\()?\s*[\[({]")

Cells = list[list[str]]


def read_rows(text: str | bytes, *, many_blanks: bool) -> list[list[int]]:
    """The numbers in the text, row by row, with 0 for a blank.

    `many_blanks` says that a whole row or column may be empty, as in 2048.
    """
    lines = _without_title(_lines(text))
    if not any(line.strip() for line in lines):
        raise ValueError(f"The text holds no tiles. Write the rows like this: {_EXAMPLE}")
    if _ARRAY_START.match(lines[0]):
        cells = _array_cells(" ".join(lines))
    else:
        size, lines = _split_off_size(lines)
        cells = _squared(_without_padding(_table_cells(lines), many_blanks))
        if size is not None and (len(cells), len(cells[0])) != (size, size):
            raise ValueError(
                f"Row 1 is the single number {size}. That would be the size, but {len(cells)} "
                f"rows of {len(cells[0])} follow. Correct that line or take it away."
            )
    return [[_tile(cell, number) for cell in row] for number, row in enumerate(cells, 1)]


def _lines(text: str | bytes) -> list[str]:
    """The lines that say something, free of comments and invisible characters."""
    if not isinstance(text, str | bytes):
        raise ValueError(
            f"parse needs text such as {_EXAMPLE!r}, not {brief(text)}. "
            "For a list of rows, use Board(rows) or Grid(rows)."
        )
    start = text[: MAX_TEXT_BYTES + 1]
    if len(start if isinstance(start, bytes) else start.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise ValueError("This text is too long to be a board: the limit is 64 KB.")
    text = decode(text) if isinstance(text, bytes) else text
    text = re.sub("[\ufeff\u200b-\u200f\u2060\x1a]", "", text).replace("\N{MINUS SIGN}", "-")
    quoted = re.fullmatch(r"""\s*(?:\w+\.parse\()?(['"])([^'"]*)\1\)?\s*""", text)
    lines = (quoted[2] if quoted else text).splitlines()
    # A comment's # has a space or nothing before it, unlike a spreadsheet's ",#N/A".
    comment = rf'(^\s*"?| )(?!{_SHEET_ERROR}"?[\s,;|]+[\d"_,;])#.*'
    lines = [re.sub(comment, "", re.sub(r"[^\S\t]", " ", line)) for line in lines]
    return [line for line in lines if line.strip(" ") and not _RULED_LINE.fullmatch(line)]


def _words(line: str) -> list[str]:
    return re.findall(rf"[^\s,;|/\[\](){{}}{_QUOTES}]+", line)


def _without_title(lines: list[str]) -> list[str]:
    """Drop the lines of words above the tiles, but never a row with a slip of the finger."""
    filled = [index for index, line in enumerate(lines) if _words(line)]
    width = len(_words(lines[filled[-1]])) if filled else 0
    first_row = 0
    for index in filled[:-1]:
        line = lines[index]
        words = _words(line)
        tiles = sum(word in _BLANKS or bool(_NUMBER.fullmatch(word)) for word in words)
        if _ARRAY_START.match(line) and (tiles or line.rstrip()[-1] in "[({"):
            break
        numbers = sum(bool(_NUMBER.fullmatch(word)) for word in re.split(r'[\s,;|"]', line))
        is_a_whole_row = numbers >= width and numbers * 2 > len(words)
        if is_a_whole_row or re.search(rf"[,;\t|]#|{_SHEET_ERROR}", line):
            break
        has_word = re.search(r"[^\W\d_]{3}", line)
        mostly_words = tiles * 2 < len(words) and re.search(r"[^\W\d_]", line)
        if not (mostly_words or (has_word and (tiles * 2 == len(words) or len(words) != width))):
            break
        first_row = index + 1
    return lines[first_row:]


def _split_off_size(lines: list[str]) -> tuple[int | None, list[str]]:
    """Take off a first line that gives the size alone, as Princeton's 8-puzzle files do."""
    size = re.fullmatch(r"\s*(\d{1,2})\s*", lines[0])
    is_one_column = all(len(_words(line)) <= 1 for line in lines)
    if size and len(lines) > 1 and (not is_one_column or len(lines) == int(size[1]) ** 2 + 1):
        return int(size[1]), lines[1:]
    return None, lines


def _array_cells(text: str) -> Cells:
    """The cells of a pasted Python or numpy array: each innermost pair of brackets is a row."""
    text = re.sub(r"(?:np|numpy)\.(?:u?int|float)\d*\(([^()]*)\)", r"\1", text)
    text = re.sub(r",\s*(dtype=[\w.'\"<]+|shape=\([\d, ]*\))", "", text)
    text = text.translate(str.maketrans("({})", "[[]]"))
    text = text[text.index("[") :]
    row_pattern = r"\[([^\[\]]*)\]"
    if text.count("[") != text.count("]"):
        raise ValueError("The brackets do not match. Check that the whole list was copied.")
    stray = _words(re.sub(row_pattern, " ", text))
    if stray:
        raise ValueError(f"{brief(stray[0])} is outside the brackets of any row. Move it into one.")
    rows = re.findall(row_pattern, text)
    if len(rows) == 1:
        rows = rows[0].split(";")  # MATLAB's way
    cells = [[cell.strip(_QUOTES) for cell in re.findall(r"[^\s,]+", row)] for row in rows]
    return _squared([["" if cell == "None" else cell for cell in row] for row in cells])


def _table_cells(lines: list[str]) -> Cells:
    """Split each line at the separator that the text uses."""
    if len(lines) == 1:
        lines = _rows_of_one_line(lines[0].strip(" /"))
    lines = [line.strip(" /") for line in lines]
    if all(re.fullmatch(r"\|.*\|", line) for line in lines):
        lines = [line[1:-1] for line in lines]
    if all(len(_words(line)) > 1 and ";" not in line[:-1] for line in lines):
        lines = [line.removesuffix(";") for line in lines]
    # A separator counts only where it parts two cells, so a tab that merely indents does not.
    unquoted = [re.sub(r'"[^"]*"', "0", line).strip() for line in lines]
    separator = next((mark for mark in "|;\t," if any(mark in line for line in unquoted)), None)
    if separator is None and all(len(line.split()) <= 1 for line in lines):
        separator = "\t"
    if separator is None:
        return [[cell.strip(_QUOTES) for cell in line.split()] for line in lines]
    rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    return [[part for cell in row for part in _parts(cell)] for row in rows]


def _parts(cell: str) -> list[str]:
    """Spaces part cells too, except in a number such as `1 024`."""
    cell = cell.strip().strip(_QUOTES).strip()
    return [cell] if re.fullmatch(r"\d{1,3}( \d{3})+", cell) else cell.split() or [""]


def _rows_of_one_line(line: str) -> list[str]:
    if "/" in line:
        return line.split("/")
    for mark in ";|,":
        rows = line.removesuffix(mark).split(mark)
        if len(rows) > 1 and sum(len(_words(row)) > 1 for row in rows) * 2 >= len(rows):
            return rows
    return [line]


def _without_padding(cells: Cells, many_blanks: bool) -> Cells:
    """Drop the empty rows and columns that a spreadsheet leaves round a table."""
    rows = [row for row in cells if any(row)]
    if not rows:
        raise ValueError(f"Every cell is empty. Write the rows like this: {_EXAMPLE}")
    if len(cells) == 1 and _is_square_number(len(cells[0])):
        return cells
    used = [col for row in rows for col, cell in enumerate(row) if cell]
    trimmed = [row[min(used) : max(used) + 1] for row in rows]
    if not many_blanks or trimmed == cells:
        return trimmed
    # In 2048 an empty row may be real. It is padding only if real blanks are written as marks.
    inside = [cell for row in trimmed for cell in row]
    has_marks = any(cell in _BLANKS or set(cell) <= set("0.,") for cell in inside if cell)
    is_square = all(len(row) == len(cells) for row in cells)
    stays_square = len(trimmed) == len(trimmed[0]) > 1
    if has_marks and all(inside) and (stays_square or not is_square):
        return trimmed
    if not is_square and (stays_square or len(cells) != len(rows)):
        raise ValueError(
            "A whole row or column is empty, and it may or may not be part of the grid. "
            "Write 0 in every empty cell that is."
        )
    return cells


def _is_square_number(count: int) -> bool:
    return count > 1 and math.isqrt(count) ** 2 == count


def _squared(cells: Cells) -> Cells:
    """Fold a single row or column into a square."""
    if len(cells) > 1 and any(len(row) > 1 for row in cells):
        return cells
    flat = [cell for row in cells for cell in row]
    for cell in flat:
        _tile(cell, 1)  # a word is a likelier mistake than a wrong count, so it is named first
    if not _is_square_number(len(flat)):
        raise ValueError(
            f"A single line must hold a square number of cells (4, 9, 16, ...), not {len(flat)}. "
            f"Put / between the rows, like this: {_EXAMPLE}"
        )
    return in_rows(flat, math.isqrt(len(flat)))


def _tile(cell: str, row_number: int) -> int:
    if cell in _BLANKS:
        return 0
    if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", cell):
        cause = "which could be a fraction or have a thousands separator"
    elif len(cell) > _LONGEST_CELL:
        cause = f"which is too long: the limit is {_LONGEST_CELL} digits"
    elif _NUMBER.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        if number >= 0 and number == number.to_integral_value():
            return int(number)
        cause = "a negative number" if number < 0 else "a fraction"
    else:
        cause = "a fraction" if re.fullmatch(r"\d*[/.]\d+", cell) else "which is not a number"
    raise ValueError(
        f"Row {row_number} holds {brief(cell)}, {cause}. "
        "Write each tile as a plain whole number, and a blank as 0 or _."
    )
