"""Paint a position or a figure as pixels, for places that cannot show a live board or SVG."""

import base64
import functools
import io
from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from .tiles import BLANK_BORDER, CORNER, EMPTY, GAP, PALETTE, TRAY, Face, Tiles, font_share

_SMOOTHING = 2  # Pillow draws jagged edges, so paint large and then shrink


def paint_tiles(tiles: Tiles, side: int = 300) -> Image.Image:
    """Numbered tiles on a tray, about `side` pixels along the longer edge."""
    rows, cols = tiles.shape
    pitch = max(side // max(rows, cols), 20)
    gap = int(pitch * GAP)
    image = Image.new("RGB", (cols * pitch + gap, rows * pitch + gap), TRAY)
    for row, col, face in tiles.cells():
        image.paste(_tile(face, pitch, gap), (col * pitch + gap, row * pitch + gap))
    return image


@functools.lru_cache(maxsize=2048)  # the two looks of every tile on the largest board
def _tile(face: Face, pitch: int, gap: int) -> Image.Image:
    """One tile, with the gap below it and on its right. Lettering is slow, so it is done once."""
    pitch, side = pitch * _SMOOTHING, (pitch - gap) * _SMOOTHING
    image = Image.new("RGB", (pitch, pitch), TRAY)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(
        (0, 0, side, side), pitch * CORNER, PALETTE[face[1]][0] if face else EMPTY
    )
    if face:
        label, ink = face[0], PALETTE[face[1]][1]
        font = ImageFont.load_default(max(int(side * font_share(label)), 1))
        pen.text((side / 2, side / 2), label, ink, font, "mm", stroke_width=pitch / 140)
    return image.reduce(_SMOOTHING)


def paint_picture(rows: Sequence[Sequence[int]], picture: Image.Image) -> Image.Image:
    """The picture's tiles in this order, with white borders and a red-bordered blank."""
    shape = len(rows), len(rows[0])
    whole = fitted(picture, shape)
    side = whole.height // shape[0]
    image = Image.new("RGB", whole.size, "white")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(rows):
        for col, tile in enumerate(line):
            box = (col * side, row * side, (col + 1) * side - 1, (row + 1) * side - 1)
            if 0 < tile <= shape[0] * shape[1]:
                top, left = (side * index for index in divmod(tile - 1, shape[1]))
                image.paste(whole.crop((left, top, left + side, top + side)), box[:2])
                pen.rectangle(box, outline="white")
            else:
                pen.rectangle(box, outline=BLANK_BORDER, width=max(side // 30, 1))
    return image


def fitted(picture: Image.Image, shape: tuple[int, int]) -> Image.Image:
    """The middle of a picture, cropped so that a board of this shape has square tiles."""
    tile = min(picture.height // shape[0], picture.width // shape[1])
    width, height = shape[1] * tile, shape[0] * tile
    left, top = (picture.width - width) // 2, (picture.height - height) // 2
    return picture.crop((left, top, left + width, top + height))


def encoded(image: Image.Image, file_format: str) -> bytes:
    """The bytes of the image as a PNG or JPEG file."""
    file = io.BytesIO()
    image.convert("RGB" if file_format == "JPEG" else "RGBA").save(file, file_format, quality=86)
    return file.getvalue()


def data_url(mime: str, content: bytes) -> str:
    """A URL that holds the content itself."""
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


def figure_bundle(fig: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores for a matplotlib figure: a sharp PNG, with its alt text."""
    file = io.BytesIO()
    fig.savefig(file, format="png", dpi=150, facecolor="white", metadata={"Software": None})
    details = {"alt": fig.get_label(), "width": round(fig.get_figwidth() * 100)}
    return {"image/png": file.getvalue()}, {"image/png": details}
