"""Pictures of inputs and answers. They draw illegal boards too, since wrong answers make those.

Each `as_` function ignores further arguments, so it serves as a `draw_input` or a `draw_output`.
"""

from dataclasses import dataclass
from html import escape
from typing import Any

from PIL.Image import Image

from .._checks import MAX_SIDE, is_whole
from .._painting import data_url, encoded
from .._palette import doubling_colours, sliding_colours
from .._svg import Face, draw_tiles
from ._values import plain, short

_IMAGE_SIDE = 180
_MOST_PICTURES = 16
_MOST_TEXT = 1500


@dataclass(frozen=True)
class Tiles:
    """Rows of labelled tiles, with None for an empty cell."""

    faces: list[list[Face]]

    def __repr__(self) -> str:
        return "/".join(" ".join(face[0] if face else "_" for face in row) for row in self.faces)

    def _repr_svg_(self) -> str:
        return draw_tiles(self.faces, repr(self))


def as_board(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a sliding puzzle."""
    table = _table(rows)
    return Tiles(
        [
            [
                _face(tile, sliding_colours(tile == row * len(line) + col + 1))
                for col, tile in enumerate(line)
            ]
            for row, line in enumerate(table)
        ]
    )


def as_grid(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a 2048 grid."""
    return Tiles(
        [
            [_face(tile, doubling_colours(tile if is_whole(tile) else 0)) for tile in line]
            for line in _table(rows)
        ]
    )


def as_line(line: Any, *_: object) -> Tiles:
    """One line of a 2048 grid."""
    return as_grid([line])


def as_visits(cells: Any, shape: tuple[int, int]) -> Tiles:
    """A board on which each of these cells shows its turn: 1, 2, 3 and so on."""
    faces: list[list[Face]] = [[None] * shape[1] for _ in range(shape[0])]
    for turn, (row, col) in enumerate(cells, 1):
        if min(row, col) < 0:
            raise IndexError(f"({row}, {col}) is off the board.")
        faces[row][col] = (str(turn), sliding_colours(turn == 1))
    return Tiles(faces)


def _face(tile: object, colours: Any) -> Face:
    return None if tile == 0 else (short(tile)[:8], colours)


def _table(rows: Any) -> tuple[tuple[Any, ...], ...]:
    table: tuple[Any, ...] = plain(rows)
    for part in (table, *table):
        if not isinstance(part, tuple) or not 0 < len(part) <= MAX_SIDE:
            raise ValueError("These are not rows of tiles.")
    if any(isinstance(tile, tuple) for row in table for tile in row):
        raise ValueError("These are not rows of tiles.")
    return table


def is_picture(value: object) -> bool:
    """Is this an image, something that draws itself, or a list that holds one of those?"""
    if isinstance(value, list | tuple):
        return any(isinstance(part, Image) or _draws_itself(part) for part in value)
    return isinstance(value, Image) or _draws_itself(value)


def _draws_itself(value: object) -> bool:
    # Only the library's own drawings are trusted as markup.
    return hasattr(value, "_repr_svg_") and type(value).__module__.startswith("puzzlelib.")


def picture_html(value: Any) -> str:
    """A picture, a list of pictures, or text with its spacing kept."""
    if isinstance(value, list | tuple) and is_picture(value):
        parts = "".join(f"<div>{picture_html(part)}</div>" for part in value[:_MOST_PICTURES])
        return f'<div style="display:flex;flex-wrap:wrap;gap:6px;align-items:center">{parts}</div>'
    if isinstance(value, Image):
        return _image_html(value)
    if _draws_itself(value):
        return str(value._repr_svg_())
    return text_html(value if isinstance(value, str) else short(value))


def text_html(text: str) -> str:
    """Text that stays text, with its spacing kept."""
    if len(text) > _MOST_TEXT:
        text = text[:_MOST_TEXT] + "..."
    return (
        '<pre style="margin:4px 0;padding:0;background:none;color:inherit;white-space:pre-wrap;'
        f'word-break:normal;overflow-wrap:anywhere">{escape(text)}</pre>'
    )


def _image_html(image: Image) -> str:
    if 0 in image.size:
        return text_html(short(image))
    small = image.convert("RGB")
    small.thumbnail((_IMAGE_SIDE, _IMAGE_SIDE))
    zoom = max(1, _IMAGE_SIDE // 2 // max(small.size))  # a few pixels are shown as large squares
    return (
        f'<img src="{data_url("image/png", encoded(small, "PNG"))}" '
        f'alt="{escape(short(image))}" width="{small.width * zoom}" '
        'style="image-rendering:pixelated;outline:1px solid #888">'
    )
