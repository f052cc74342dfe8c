"""What stands round a table and is no part of it: empty cells, and a pandas frame's labels."""

from ..checks import MIN_SIDE
from .shapes import is_square_number
from .tiles import (
    BLANKS,
    EXAMPLE,
    WALLED,
    Cells,
    counts_up,
    is_2048,
    is_evenly_spaced,
    is_sliding_puzzle,
    with_usual_blank,
)


def without_padding(cells: Cells, many_blanks: bool) -> Cells:
    """Drop the empty rows and columns that a spreadsheet leaves round a table."""
    trimmed = _trimmed(cells)
    if len(cells) == 1 and is_square_number(len(cells[0])):
        return cells
    if not many_blanks or trimmed == cells:
        return trimmed
    # In 2048 an empty row may be real. It is padding only if real blanks are written as marks.
    inside = [cell for row in trimmed for cell in row]
    has_marks = any(cell in BLANKS or set(cell) <= set("0.,") for cell in inside if cell)
    is_square = all(len(row) == len(cells) for row in cells)
    stays_square = len(trimmed) == len(trimmed[0]) > 1
    if has_marks and all(inside) and (stays_square or not is_square):
        return trimmed
    if not is_square and (stays_square or len(cells) != len(trimmed)):
        raise ValueError(
            "A whole row or column is empty, and it may or may not be part of the grid. "
            "Write 0 in every empty cell that is."
        )
    return cells


def _trimmed(cells: Cells) -> Cells:
    used = [col for row in cells for col, cell in enumerate(row) if cell]
    if not used:
        raise ValueError(f"Every cell is empty. Write the rows like this: {EXAMPLE}")
    columns = slice(min(used), max(used) + 1)
    return [row[columns] for row in cells if any(row)]


def without_labels(cells: Cells, column_names: list[str], many_blanks: bool) -> Cells | None:
    """The inside of a pandas frame, or None if these cells have no header and no index."""
    table = _trimmed(cells)
    if len(table) < MIN_SIDE or not all(cells + table):
        return None
    if not many_blanks and is_sliding_puzzle(with_usual_blank(table)):
        return None
    if inside := _inside_of_frame(column_names, cells) or _inside_of_frame(table[0], table[1:]):
        # Labels that count from 1 could be a variant's tiles, with an empty cell in the corner.
        if many_blanks and table[0][:2] in (["", "1"], [WALLED, "1"]) and not is_2048(inside):
            raise _labels_or_tiles("first row and column", table, inside)
        return inside
    return _without_one_side(cells if cells[0][0] else table, many_blanks)


def _inside_of_frame(header: list[str], rows: Cells) -> Cells | None:
    """A frame's corner is missing, empty or a name, which tells its labels from tiles."""
    if len(rows) > 1 and len(rows[0]) == 1 and _are_names(rows[0]):
        rows = rows[1:]  # a printed frame gives the name of its index a line
    index, inside = [row[0] for row in rows], [row[1:] for row in rows]
    width = len(inside[-1])
    has_corner = len(header) == width + 1 and (header[0] in ("", WALLED) or _are_names(header[:1]))
    header = header[1:] if has_corner else header
    if len(header) != width or width * len(rows) < MIN_SIDE**2:
        return None
    if has_corner and min(width, len(rows)) > 1 and (counts_up(header) or counts_up(index)):
        return inside  # whatever the other labels are
    if counts_up(header):  # the rows may have been sorted
        index.sort(key=lambda label: (len(label), label))
    return inside if _are_labels(header) and _are_labels(index) else None


def _without_one_side(table: Cells, many_blanks: bool) -> Cells | None:
    """With a header alone or an index alone, only the tiles can tell that it is one."""
    for part, labels, inside in [
        ("first row", table[0], table[1:]),
        ("first column", [row[0] for row in table], [row[1:] for row in table]),
    ]:
        if not _is_table(inside):
            continue
        is_counting = counts_up(labels) or counts_up(labels, start=1)
        if not many_blanks:
            if is_counting and is_sliding_puzzle(inside):
                return inside
            continue
        is_square = len(inside) == len(inside[0]) > MIN_SIDE
        written = {cell for row in table for cell in row}
        could_be_printed = written.isdisjoint({"0", ""})  # print writes a dot for an empty cell
        has_printed_blanks = could_be_printed and "." in written
        if is_counting and is_square and is_2048(inside) and not has_printed_blanks:
            return inside
        if is_2048(inside) and is_evenly_spaced(labels) and not is_2048([labels]):
            is_doubtful = not (could_be_printed and len(table) == len(table[0]))
        else:
            is_doubtful = is_counting and is_square and not could_be_printed
        if is_doubtful:
            raise _labels_or_tiles(part, table, inside)
    return None


def _labels_or_tiles(part: str, table: Cells, inside: Cells) -> ValueError:
    return ValueError(
        f"The {part} could be the labels of a {len(inside)}×{len(inside[0])} grid, or tiles of a "
        f"{len(table)}×{len(table[0])} grid. Take labels away. If they are tiles, write all the "
        "rows on one line, with / between them."
    )


def _is_table(cells: Cells) -> bool:
    return len(cells) >= MIN_SIDE and all(len(row) == len(cells[0]) >= MIN_SIDE for row in cells)


def _are_labels(cells: list[str]) -> bool:
    return counts_up(cells) or counts_up(cells, start=1) or _are_names(cells)


def _are_names(cells: list[str]) -> bool:
    are_words = all(cell[:1].isalpha() for cell in cells) and not BLANKS.issuperset(cells)
    return are_words and len(set(cells)) == len(cells)
