"""Pictures on a card: images, and what a course draws for itself."""

import base64
import io
import sys
from dataclasses import dataclass
from html import escape
from typing import Any

from PIL import ImageChops, ImageDraw
from PIL.Image import Image

from ..places import is_library
from ..values import same, short

_IMAGE_SIDE = 180
_MOST_PICTURES = 16
_MOST_PIECES = 100
_MOST_TEXT = 1500
_BOX = "#ff00c8"  # a colour that photographs seldom have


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


def is_picture(value: object) -> bool:
    """Is this an image, something that draws itself, or a list that holds one of those?"""
    if isinstance(value, list | tuple):
        return any(isinstance(part, Image) or _draws_itself(part) for part in value)
    return isinstance(value, Image) or _draws_itself(value)


def _draws_itself(value: object) -> bool:
    # Only the library's own drawings are trusted as markup.
    module = sys.modules.get(type(value).__module__)
    return hasattr(value, "_repr_svg_") and is_library(getattr(module, "__file__", ""))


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
    small.save(png := io.BytesIO(), "PNG")
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}" '
        f'alt="{escape(short(image))}" width="{max(1, round(image.width * zoom))}" '
        f'style="image-rendering:pixelated;margin:0;outline:{outline}">'
    )
