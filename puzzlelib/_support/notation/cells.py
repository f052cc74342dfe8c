"""From lines to the text of each cell."""

import csv
import re

from ..checks import brief
from .lines import QUOTES, words_in
from .tiles import Cells

_SEPARATORS = "|;\t, "  # a later one may stand inside a cell, as in 1,0;2,0


def array_cells(text: str) -> Cells:
    """The cells of a pasted Python or numpy array: each innermost pair of brackets is a row."""
    text = re.sub(r"(?:np|numpy)\.(?:u?int|float)\d*\(([^()]*)\)", r"\1", text)
    text = re.sub(r",\s*(dtype=[\w.'\"<]+|shape=\([\d, ]*\))", "", text)
    text = text.translate(str.maketrans("({})", "[[]]"))
    text = text[text.index("[") :]
    row_pattern = r"\[([^\[\]]*)\]"
    if text.count("[") != text.count("]"):
        raise ValueError("The brackets do not match. Check that the whole list was copied.")
    stray = words_in(re.sub(row_pattern, " ", text))
    if stray:
        raise ValueError(f"{brief(stray[0])} is outside the brackets of any row. Move it into one.")
    rows = re.findall(row_pattern, text)
    if len(rows) == 1:
        rows = rows[0].split(";")  # MATLAB's way
    cells = [[cell.strip(QUOTES) for cell in re.findall(r"[^\s,]+", row)] for row in rows]
    return [["" if cell == "None" else cell for cell in row] for row in cells]


def table_cells(lines: list[str]) -> Cells:
    """Split each line at the separator that the text uses."""
    if len(lines) == 1:
        lines = _rows_of_one_line(lines[0].strip(" /"))
    lines = [line.strip(" /") for line in lines]
    if all(re.fullmatch(r"\|.*\|", line) for line in lines):
        lines = [line[1:-1] for line in lines]
    if all(len(words_in(line)) > 1 and ";" not in line[:-1] for line in lines):
        lines = [line.removesuffix(";") for line in lines]
    # A separator counts only where it parts two cells, so a tab that merely indents does not.
    unquoted = [re.sub(r'"[^"]*"|[\'"]', "0", line).strip() for line in lines]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    # As one line, since a short row is for a later message to name.
    separator = sniffer.sniff(" ".join(unquoted) + " ", _SEPARATORS).delimiter
    if separator == " " and any(len(line.split()) > 1 for line in lines):
        return [[cell.strip(QUOTES) for cell in line.split()] for line in lines]
    separator = separator.replace(" ", "\t")  # one tile a line, perhaps among empty cells
    rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    return [[part for cell in row for part in _parts(cell)] for row in rows]


def _parts(cell: str) -> list[str]:
    """Spaces part cells too, except in a number such as `1 024`."""
    cell = cell.strip().strip(QUOTES).strip()
    return [cell] if re.fullmatch(r"\d{1,3}( \d{3})+", cell) else cell.split() or [""]


def _rows_of_one_line(line: str) -> list[str]:
    if "/" in line:
        return line.split("/")
    for mark in ";|,":
        rows = line.removesuffix(mark).split(mark)
        if len(rows) > 1 and sum(len(words_in(row)) > 1 for row in rows) * 2 >= len(rows):
            return rows
    return [line]
