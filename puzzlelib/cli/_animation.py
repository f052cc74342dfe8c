"""A solution as an animated GIF."""

import io
import math
from collections.abc import Callable

from PIL import Image

from .._support.painting import paint_picture, paint_tiles
from .._support.rows import Rows
from .._support.tiles import Tiles
from ..picture import load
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
    """The bytes of a GIF that goes from this board to its goal, which is where the tiles lead."""
    stride = math.ceil(len(tiles) / _MOST_FRAMES)
    positions = [board.rows]
    for count, tile in enumerate(tiles, 1):
        board = board.move(tile)
        if count % stride == 0 or count == len(tiles):
            positions.append(board.rows)

    frames = _frames(positions, _painter(board.rows, picture))
    durations = [min(_STEP_MS, _LONGEST_MS // len(frames))] * len(frames)
    durations[0], durations[-1] = _FIRST_MS, _LAST_MS
    file = io.BytesIO()
    frames[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=False,  # quicker, for a larger file
    )
    return file.getvalue()


def _painter(goal: Rows, picture: Image.Image | None) -> Callable[[Rows], Image.Image]:
    """Whatever the goal, it is the position that is all green, or that shows the whole picture."""
    tiles = [tile for row in goal for tile in row]
    home = {tile: place for place, tile in enumerate(tiles, 1)} | {0: 0}

    def paint(rows: Rows) -> Image.Image:
        homes = [[home[tile] for tile in row] for row in rows]
        if picture:
            return paint_picture(homes, picture)
        return paint_tiles(Tiles.of_rows(homes, label=lambda place: str(tiles[place - 1])), _SIDE)

    return paint


def _frames(positions: list[Rows], paint: Callable[[Rows], Image.Image]) -> list[Image.Image]:
    """With one palette for all frames, tiles that stand still do not flicker."""
    first, last = paint(positions[0]), paint(positions[-1])
    both = Image.new("RGB", (2 * first.width, first.height))
    both.paste(first)
    both.paste(last, (first.width, 0))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    return [paint(rows).quantize(palette=palette, dither=Image.Dither.NONE) for rows in positions]
