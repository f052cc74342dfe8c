"""Read a table of tiles from text, as people type, paste and export it.

The text is cut into `lines`, and the lines into `cells`. What `margins` finds round the table is
taken off, `shapes` puts the rest into rows, and `tiles` makes them numbers. Whether those numbers
make a legal position is for Board and Grid to say.
"""

from .cells import array_cells, table_cells
from .lines import ARRAY_START, MAX_TEXT_BYTES, clean_lines, split_off_title
from .margins import without_labels, without_padding
from .shapes import shaped, split_off_size
from .tiles import EXAMPLE, tile_in

__all__ = ["MAX_TEXT_BYTES", "read_rows"]


def read_rows(text: str | bytes, *, many_blanks: bool) -> list[list[int]]:
    """The numbers in the text, row by row, with 0 for a blank.

    `many_blanks` says that any cell may be empty, as in 2048. Otherwise it is a sliding puzzle.
    """
    column_names, lines = split_off_title(clean_lines(text))
    if not any(line.strip() for line in lines):
        raise ValueError(f"The text holds no tiles. Write the rows like this: {EXAMPLE}")
    if ARRAY_START.match(lines[0]):
        size, cells = None, array_cells(" ".join(lines))
    else:
        size, lines = split_off_size(lines, many_blanks)
        cells = table_cells(lines)
        frame = without_labels(cells, column_names, many_blanks) if len(lines) > 1 else None
        cells = frame or without_padding(cells, many_blanks)
    rows = shaped(cells, size, many_blanks)
    return [[tile_in(cell, number) for cell in row] for number, row in enumerate(rows, 1)]
