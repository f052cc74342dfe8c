"""Pictures for the sliding puzzle: load one, cut it into tiles, and paste the tiles back."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from PIL import Image

from .._support.checks import brief, check_first, checked_shape, pair, whole_number
from .._support.painting import fitted
from .._support.rows import Cell, Shape
from ..sliding import Board
from ._colours import to_srgb
from ._files import check_file_size as check_file_size  # an upload asks before it begins
from ._sources import SAMPLES, open_picture

__all__ = ["SAMPLES", "cell_at", "compose", "cut", "load"]

_LARGEST_SIZE = 8192


def load(source: Any = None, *, size: int = 360) -> Image.Image:
    """A picture as an upright RGB square of `size` pixels, cropped about its centre.

    The source is a path, bytes, an open file, a Pillow image, a numpy array, or one of the
    names in `SAMPLES`. With no source it is the first sample.
    """
    size = whole_number(size, "The size in pixels", 1, _LARGEST_SIZE)
    square = to_srgb(fitted(open_picture(source, size), (1, 1)))
    square = square.resize((size, size), Image.Resampling.LANCZOS, reducing_gap=3)
    square.info = {}  # the orientation and profile are used up, and a photo's location is private
    return square


def _check_cut(image: object, shape: object) -> None:
    rows, cols = checked_shape(shape)
    if not isinstance(image, Image.Image):
        raise ValueError(f"cut needs an image, not {brief(image)}. Get one from picture.load(...).")
    if image.width < cols or image.height < rows:
        raise ValueError(
            f"An image {image.width} pixels wide and {image.height} high is too small for "
            f"{rows} rows of {cols} tiles. Enlarge it with picture.load(image)."
        )


@check_first(_check_cut)
def cut(image: Image.Image, shape: Shape) -> list[Image.Image]:
    """Equal tiles, row by row. Spare pixels are trimmed evenly from the edges."""
    rows, cols = shape
    tile_width = image.width // cols
    tile_height = image.height // rows
    left_margin = (image.width % cols) // 2
    top_margin = (image.height % rows) // 2
    tiles = []
    for row in range(rows):
        for col in range(cols):
            left = left_margin + col * tile_width
            top = top_margin + row * tile_height
            tiles.append(image.crop((left, top, left + tile_width, top + tile_height)))
    return tiles


def _check_compose(tiles: Any, board: object) -> None:
    if not isinstance(board, Board):
        raise ValueError(f"compose needs a Board, not {brief(board)}. Make one with Board(rows).")
    if not isinstance(tiles, Sequence) or not all(isinstance(t, Image.Image) for t in tiles):
        raise ValueError(f"compose needs the list of images that cut gives, not {brief(tiles)}.")
    rows, cols = board.shape
    if len(tiles) != rows * cols:
        raise ValueError(
            f"A {rows}×{cols} board needs {rows * cols} tiles, not {len(tiles)}. "
            "Make them with cut(image, board.shape)."
        )
    if len({tile.size for tile in tiles}) > 1:
        raise ValueError("The tiles differ in size. Make them with cut(image, board.shape).")


@check_first(_check_compose)
def compose(tiles: Sequence[Image.Image], board: Board) -> Image.Image:
    """The tiles pasted together in the board's order, with the blank left white."""
    rows, cols = board.shape
    tile_width, tile_height = tiles[0].size
    image = Image.new("RGB", (cols * tile_width, rows * tile_height), "white")
    for row in range(rows):
        for col in range(cols):
            number = board[row, col]
            if number != 0:
                image.paste(tiles[number - 1], (col * tile_width, row * tile_height))
    return image


def _check_click(*, x: object, y: object, size: object, shape: object) -> None:
    checked_shape(shape)
    for length in pair(size, "A size is a pair (width, height) such as (360, 360)"):
        whole_number(length, "A width or height", least=1)
    if not (isinstance(x, Real) and isinstance(y, Real)):
        raise ValueError(f"x and y are numbers of pixels, not {brief(x)} and {brief(y)}.")


@check_first(_check_click)
def cell_at(*, x: float, y: float, size: tuple[int, int], shape: Shape) -> Cell | None:
    """The (row, col) under the pixel (x, y), or None if the pixel is off the board."""
    width, height = size
    rows, cols = shape
    if not (0 <= x < width and 0 <= y < height):
        return None
    return int(y * rows // height), int(x * cols // width)
