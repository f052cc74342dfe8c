"""Answers that learners give in lesson 02."""

import numpy as np
from PIL import Image

from puzzlelib import Board
from puzzlelib.picture import compose, cut


def corner_boxes(image, shape):
    width, height = image.width // shape[1], image.height // shape[0]
    return [
        (col * width, row * height, (col + 1) * width, (row + 1) * height)
        for row, col in np.ndindex(shape)
    ]


def cuts_down_the_columns(image, shape):
    tiles = cut(image, shape)
    return [tiles[row * shape[1] + col] for col, row in np.ndindex(shape[::-1])]


def cuts_at_fractions(image, shape):
    width, height = image.width / shape[1], image.height / shape[0]
    return [
        image.crop((col * width, row * height, (col + 1) * width, (row + 1) * height))
        for row, col in np.ndindex(shape)
    ]


def forgets_the_top_margin(image, shape):
    return cut(image.crop((0, 0, image.width, image.height // shape[0] * shape[0])), shape)


def cuts_an_array(image, shape):
    pixels = np.asarray(image)
    height, width = (pixels.shape[axis] // shape[axis] * shape[axis] for axis in (0, 1))
    top, left = (image.height - height) // 2, (image.width - width) // 2
    strips = np.vsplit(pixels[top : top + height, left : left + width], shape[0])
    return tuple(Image.fromarray(tile) for strip in strips for tile in np.hsplit(strip, shape[1]))


def pasting(*, first=1, paper="white", skips_blank=True, corner=lambda x, y: (x, y), mode="RGB"):
    def paste(tiles, board):
        width, height = tiles[0].size
        image = Image.new(mode, (board.shape[1] * width, board.shape[0] * height), paper)
        for row, col in np.ndindex(board.shape):
            if board[row, col] or not skips_blank:
                image.paste(tiles[board[row, col] - first], corner(col * width, row * height))
        return image

    return paste


WRONG = [
    (
        "tile_box",
        "row and column swapped",
        lambda r, c, w, h: (r * w, c * h, r * w + w, c * h + h),
    ),
    ("tile_box", "size instead of corner", lambda r, c, w, h: (c * w, r * h, w, h)),
    (
        "tile_box",
        "one pixel short",
        lambda r, c, w, h: (c * w, r * h, c * w + w - 1, r * h + h - 1),
    ),
    (
        "tile_box",
        "width and height swapped",
        lambda r, c, w, h: (c * h, r * w, c * h + h, r * w + w),
    ),
    ("tile_and_margin", "wrong answer", lambda n, count: (n / count, n % count // 2)),
    ("tile_and_margin", "not whole numbers", lambda n, count: (n // count, n % count / 2)),
    ("tile_and_margin", "wrong answer", lambda n, count: (round(n / count), n % count // 2)),
    ("tile_and_margin", "all the spare pixels", lambda n, count: (n // count, n % count)),
    ("cut", "not a list of images", corner_boxes),
    ("cut", "column by column", cuts_down_the_columns),
    ("cut", "rows and columns swapped", lambda image, shape: cut(image, (shape[1], shape[0]))),
    ("cut", "no margins", lambda image, shape: list(map(image.crop, corner_boxes(image, shape)))),
    ("cut", "wrong margins", forgets_the_top_margin),
    ("cut", "unequal tiles", cuts_at_fractions),
    ("compose", "blank not white", pasting(paper="black")),
    ("compose", "blank not white", pasting(skips_blank=False)),
    ("compose", "one tile out", pasting(first=0)),
    ("compose", "one tile out", pasting(first=0, skips_blank=False)),
    ("compose", "x and y swapped", pasting(corner=lambda x, y: (y, x))),
    (
        "compose",
        "wrong answer",
        lambda *case: compose(*case).crop((0, 0, *compose(*case).size[::-1])),
    ),
    ("compose", "ignored the board", lambda tiles, b: compose(tiles, Board.solved(*b.shape))),
]

RIGHT = [
    ("tile_box", lambda r, c, w, h: [c * w, r * h, (c + 1) * w, (r + 1) * h]),
    ("tile_and_margin", lambda n, count: [int(n / count), (n - n // count * count) // 2]),
    ("cut", cuts_an_array),
    ("compose", pasting(mode="RGBA")),
]
