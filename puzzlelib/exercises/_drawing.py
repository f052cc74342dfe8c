"""Pictures of inputs and answers. They draw illegal boards too, since wrong answers make those.

Each `as_` function ignores further arguments, so it serves as a `draw_input` or a `draw_output`.
"""

from dataclasses import dataclass
from html import escape
from typing import Any

from PIL import ImageChops, ImageDraw
from PIL.Image import Image

from .._support.checks import MAX_SIDE, is_whole
from .._support.painting import data_url, encoded
from .._support.palette import named_colours, sliding_colours
from .._support.svg import Face, draw_tiles, plain_faces
from ..position import Position
from ._values import plain, same, short

_IMAGE_SIDE = 180
_MOST_PICTURES = 16
_MOST_PIECES = 100
_LONGEST_LINE = 12
_MOST_TEXT = 1500
_BOX = "#ff00c8"  # a colour that photographs seldom have


@dataclass(frozen=True)
class Tiles:
    """Rows of labelled tiles, with None for an empty cell."""

    faces: list[list[Face]]

    def __repr__(self) -> str:
        return "/".join(" ".join(face[0] if face else "_" for face in row) for row in self.faces)

    def _repr_svg_(self) -> str:
        return draw_tiles(self.faces, repr(self))


@dataclass(frozen=True)
class Pieces:
    """Images in a grid, with a box round some of them."""

    images: list[Image]
    columns: int
    boxed: frozenset[int] = frozenset()

    @classmethod
    def of(cls, images: Any, columns: int = 0) -> "Pieces | None":
        """None for anything but a list of images."""
        if not isinstance(images, list | tuple) or {isinstance(i, Image) for i in images} != {True}:
            return None
        return cls(list(images[:_MOST_PIECES]), columns or min(len(images), 6))

    def html(self) -> str:
        rows = -(-len(self.images) // self.columns)
        widest = max(max(image.size) for image in self.images)
        zoom = _IMAGE_SIDE / max(widest, 1) / max(self.columns, min(rows, 6))
        cells = [
            _image_html(image, zoom, f"3px solid {_BOX}" if place in self.boxed else "none")
            for place, image in enumerate(self.images)
        ]
        lines = [
            cells[start : start + self.columns] for start in range(0, len(cells), self.columns)
        ]
        style = "display:flex;gap:6px;margin:6px 3px;align-items:flex-start"
        return "".join(f'<div style="{style}">{"".join(line)}</div>' for line in lines)


def with_difference(picture: object, right: object) -> object:
    """An image, or a grid of them, with a box round what differs. None for anything else."""
    if isinstance(picture, Pieces) and isinstance(right, Pieces):
        boxed = frozenset(
            place
            for place, image in enumerate(picture.images)
            if place >= len(right.images) or not same(image, right.images[place])
        )
        return Pieces(picture.images, picture.columns, boxed) if boxed else None
    if isinstance(picture, Image) and isinstance(right, Image) and picture.size == right.size:
        marked = picture.convert("RGB")
        if box := ImageChops.difference(marked, right.convert("RGB")).getbbox():
            corners = (box[0], box[1], box[2] - 1, box[3] - 1)
            ImageDraw.Draw(marked).rectangle(corners, None, _BOX, max(1, max(marked.size) // 50))
            return marked
    return None


def picture_of(value: Any, *, is_2048: bool) -> object:
    """A drawing of a variable as it is now, if it holds a board, a line of 2048 or an image."""
    if isinstance(value, Image):
        return value.copy()
    if isinstance(value, Position):
        return value
    if not isinstance(value, list | tuple) or not 0 < len(value) <= _LONGEST_LINE:
        return None
    if all(type(tile) is int for tile in value):
        return as_line(value) if is_2048 and isinstance(value, list) else None
    is_rows = all(
        type(row) is type(value) and 0 < len(row) <= _LONGEST_LINE and all(map(is_whole, row))
        for row in value
    )
    return (as_grid if is_2048 else as_board)(value) if is_rows else Pieces.of(value)


def as_board(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a sliding puzzle."""
    return Tiles(plain_faces(_table(rows), _label, is_2048=False))


def as_grid(rows: Any, *_: object) -> Tiles:
    """Rows drawn as a 2048 grid."""
    return Tiles(plain_faces(_table(rows), _label, is_2048=True))


def as_line(line: Any, *_: object) -> Tiles:
    """One line of a 2048 grid."""
    return as_grid([line])


def as_lights(rows: Any, *_: object) -> Tiles:
    """Rows drawn as Lights Out, where 0 is off."""
    lit = named_colours("yellow")
    return Tiles([[(_label(n), lit) if n != 0 else None for n in row] for row in _table(rows)])


def as_visits(cells: Any, shape: tuple[int, int]) -> Tiles:
    """A board on which each of these cells shows its turn: 1, 2, 3 and so on."""
    faces: list[list[Face]] = [[None] * shape[1] for _ in range(shape[0])]
    for turn, (row, col) in enumerate(cells, 1):
        if min(row, col) < 0:
            raise IndexError(f"({row}, {col}) is off the board.")
        faces[row][col] = (str(turn), sliding_colours(turn == 1))
    return Tiles(faces)


def _label(tile: object) -> str:
    return short(tile)[:8]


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
    if isinstance(value, Pieces):
        return value.html()
    if isinstance(value, Image):
        zoom = max(1, _IMAGE_SIDE // 2 // max(*value.size, 1))  # a few pixels become large squares
        return _image_html(value, min(zoom, _IMAGE_SIDE / max(*value.size, 1)), "1px solid #888")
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


def _image_html(image: Image, zoom: float, outline: str) -> str:
    if 0 in image.size:
        return text_html(short(image))
    small = image.convert("RGB")
    small.thumbnail((_IMAGE_SIDE, _IMAGE_SIDE))
    return (
        f'<img src="{data_url("image/png", encoded(small, "PNG"))}" '
        f'alt="{escape(short(image))}" width="{max(1, round(image.width * zoom))}" '
        f'style="image-rendering:pixelated;margin:0;outline:{outline}">'
    )
