"""A solution as an animated GIF."""

import io
import math

from PIL import Image

from .._support.painting import paint_picture, paint_tiles
from ..picture import load
from ..position import faces_of
from ..sliding import Board

_SIDE = 360
_LEAST_TILE_SIDE = 20
_MOST_FRAMES = 400  # a longer solution shows several moves a frame
_FIRST_MS, _STEP_MS, _LAST_MS = 800, 250, 2500
_LONGEST_MS = 30_000


def load_picture(source: str | None, board: Board) -> Image.Image | None:
    """The picture at the size of the animation, if there is one."""
    size = max(_SIDE, _LEAST_TILE_SIDE * max(board.shape))
    return None if source is None else load(source, size=size)


def gif(board: Board, tiles: list[int], picture: Image.Image | None) -> bytes:
    """The bytes of a GIF that goes from this board to the goal."""
    stride = math.ceil(len(tiles) / _MOST_FRAMES)
    positions = [board]
    for count, tile in enumerate(tiles, 1):
        board = board.move(tile)
        if count % stride == 0 or count == len(tiles):
            positions.append(board)

    def paint(position: Board) -> Image.Image:
        if picture:
            return paint_picture(position.rows, picture)
        return paint_tiles(faces_of(position), _SIDE)

    # With one palette for all frames, tiles that stand still do not flicker.
    first, last = paint(positions[0]), paint(positions[-1])
    both = Image.new("RGB", (2 * first.width, first.height))
    both.paste(first)
    both.paste(last, (first.width, 0))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    frames = [paint(p).quantize(palette=palette, dither=Image.Dither.NONE) for p in positions]
    durations = [min(_STEP_MS, _LONGEST_MS // len(frames))] * len(frames)
    durations[0], durations[-1] = _FIRST_MS, _LAST_MS
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
