"""Exercises on cutting a picture into tiles and pasting them back."""

import random
from collections.abc import Iterator
from itertools import product

from PIL import Image

from puzzlecheck.cards.pictures import Pieces
from puzzlecheck.declaring import Attempt, Case, Mistake, declare
from puzzlecheck.values import same
from puzzlelib.picture import compose, cut, load
from puzzlelib.sliding import Board

from .common import Shape, pick, random_board

Box = tuple[int, int, int, int]


def boxes(dice: random.Random) -> Iterator[Case]:
    for size in [(100, 100), (40, 30), (pick(range(5, 90), dice), pick(range(5, 90), dice))]:
        for row, col in [(0, 1), *product(range(4), repeat=2)]:
            yield row, col, *size


def with_row_and_column_swapped(row: int, col: int, tile_width: int, tile_height: int) -> Box:
    return my_tile_box(col, row, tile_width, tile_height)


def with_width_and_height_swapped(row: int, col: int, tile_width: int, tile_height: int) -> Box:
    return my_tile_box(row, col, tile_height, tile_width)


@declare(
    task="Return the crop box `(left, top, right, bottom)` of the tile in this row and column.",
    cases=boxes,
    hints=[
        "`left` counts the whole tiles to the left of this one. `top` counts those above it.",
        "`top` is like `left`, but it comes from the row and the tile's height.",
        "`right` is one tile's width past `left`, and `bottom` one tile's height past `top`.",
    ],
    mistakes=[
        Mistake(
            "row and column swapped",
            "That is the box of the tile with the row and the column exchanged. The column "
            "says how far across a tile is, and the row how far down.",
            when=lambda got: got.actual == with_row_and_column_swapped(*got.arguments),
        ),
        Mistake(
            "size instead of corner",
            "Your last two numbers are the tile's size. They should be where the tile ends.",
            like=lambda row, col, width, height: (col * width, row * height, width, height),
        ),
        Mistake(
            "one pixel short",
            "Your `right` and `bottom` are each 1 too small. A box stops just before them, "
            "as a `range` does.",
            when=lambda got: (
                (*got.actual[:2], got.actual[2] + 1, got.actual[3] + 1) == got.expected
            ),
        ),
        Mistake(
            "width and height swapped",
            "That is the box for a tile whose width and height are exchanged. Tiles need "
            "not be square.",
            when=lambda got: got.actual == with_width_and_height_swapped(*got.arguments),
        ),
    ],
)
def my_tile_box(row: int, col: int, tile_width: int, tile_height: int) -> Box:
    """The (left, top, right, bottom) of one tile."""
    left = col * tile_width
    top = row * tile_height
    right = left + tile_width
    bottom = top + tile_height
    return left, top, right, bottom


def sides(dice: random.Random) -> Iterator[Case]:
    yield from [(11, 3), (50, 9), (500, 9)]
    yield from ((length, count) for count in range(2, 10) for length in range(count, 40))
    yield from ((pick(range(100, 4000), dice), pick(range(2, 33), dice)) for _ in range(20))


@declare(
    task="Return two whole numbers: the pixels in each of `count` equal tiles along a side of "
    "this length, and the margin before the first tile. An odd spare pixel comes off the far end.",
    cases=sides,
    hints=[
        "`//` says how many pixels each tile gets, and `%` how many are spare.",
        "The margin is half of the spare pixels, rounded down: use `//` again.",
    ],
    mistakes=[
        Mistake(
            "all the spare pixels",
            "Your tile is right, but your margin is all the spare pixels. They are shared "
            "between two edges.",
            like=divmod,
        ),
    ],
)
def my_tile_and_margin(length: int, count: int) -> tuple[int, int]:
    """The pixels in each of `count` equal tiles, and the margin before the first."""
    spare = length % count
    return length // count, spare // 2


def pictures(dice: random.Random) -> Iterator[Case]:
    """Sizes that divide, then sizes that do not."""
    image = load(size=120)
    for size, shape in [
        ((90, 90), (2, 2)),
        ((90, 60), (2, 3)),
        ((60, 90), (2, 3)),
        ((92, 92), (3, 3)),
        ((95, 62), (3, 4)),
        ((500, 500), (9, 9)),
    ]:
        yield image.resize(size), shape
    for _ in range(12):
        size = pick(range(40, 120), dice), pick(range(40, 120), dice)
        yield image.resize(size), (pick(range(2, 8), dice), pick(range(2, 8), dice))


def cut_by_columns(image: Image.Image, shape: Shape) -> list[Image.Image]:
    tiles = cut(image, shape)
    return [tile for col in range(shape[1]) for tile in tiles[col :: shape[1]]]


def cut_from_the_corner(image: Image.Image, shape: Shape) -> list[Image.Image]:
    box = 0, 0, image.width - image.width % shape[1], image.height - image.height % shape[0]
    return cut(image.crop(box), shape)


def wrong_margins(got: Attempt) -> str:
    """If the tiles are cut well, but from another corner, the words for that."""
    image, (rows, cols) = got.arguments
    spare_x, spare_y = image.width % cols, image.height % rows
    for x, y in product(range(spare_x + 1), range(spare_y + 1)):
        part = image.crop((x, y, x + image.width - spare_x, y + image.height - spare_y))
        if same(got.actual, tuple(cut(part, (rows, cols)))):
            return (
                f"Your first tile starts at pixel `({x}, {y})`, but it should start at "
                f"`({spare_x // 2}, {spare_y // 2})`. Each margin is half of that side's spare "
                "pixels, and is added to every `left` or every `top`."
            )
    return ""


@declare(
    task="Return a list of equal tiles, row by row, with the spare pixels trimmed evenly from the "
    "edges. An odd one comes off the right or the bottom. `shape` is `(rows, cols)`. Leave "
    "`image` unchanged.",
    cases=pictures,
    hints=[
        "The width is shared among the columns, and the height among the rows. Each has its own "
        "tile size and its own margin, as in exercise 2.",
        "`left_margin` is half of the width's spare pixels: `(image.width % cols) // 2`. Find "
        "`top_margin` from the height and the rows.",
        "Each box is the one from exercise 1, moved by the margins: `left = left_margin + col * "
        "tile_width`, and `top` likewise.",
    ],
    mistakes=[
        Mistake(
            "not a list of images",
            "Your list should hold one image for each tile, and nothing else.",
            when=lambda got: isinstance(got.actual[0], tuple),
            guess="Does it hold the boxes, or a list for each row?",
        ),
        Mistake(
            "column by column",
            "The tiles are right, but they run down the columns. They should go row by row.",
            when=lambda got: same(got.actual, tuple(cut_by_columns(*got.arguments))),
        ),
        Mistake(
            "rows and columns swapped",
            "Your tiles are right for a shape that is `(cols, rows)`. But `shape` is "
            "`(rows, cols)`.",
            like=lambda image, shape: cut(image, shape[::-1]),
        ),
        Mistake(
            "no margins",
            "Your tiles start in the very corner, so all the spare pixels are lost from the "
            "right and the bottom. Half should come off each edge.",
            like=cut_from_the_corner,
        ),
        Mistake("wrong margins", wrong_margins, when=wrong_margins),
        Mistake(
            "unequal tiles",
            "Your tiles differ in size, so they cannot swap places.",
            when=lambda got: len({tile.size for tile in got.actual}) > 1,
            guess="Do you work out one whole tile size, and use it for all?",
        ),
    ],
    draw_input=lambda image, _: image,
    draw_output=lambda tiles, _, shape: Pieces.of(tiles, shape[1]),
    shortcuts=[cut],
)
def my_cut(image: Image.Image, shape: Shape) -> list[Image.Image]:
    """Equal tiles, row by row, with the spare pixels trimmed evenly from the edges."""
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
            box = (left, top, left + tile_width, top + tile_height)
            tiles.append(image.crop(box))
    return tiles


def scrambles(dice: random.Random) -> Iterator[Case]:
    image = load(size=120)
    yield cut(image, (2, 2)), Board.solved(2)
    for shape in [(2, 2), (3, 3), (2, 3), (3, 2), (4, 4), (3, 5), (9, 9)]:
        yield from ((cut(image, shape), random_board(shape, dice)) for _ in range(3))
    for shape in [(2, 2), (2, 3), (4, 2)]:  # so far every whole picture has been square
        yield cut(image.resize((120, 72)), shape), Board.random(*shape, seed=pick(range(99), dice))


def differs_only_in_the_blank(got: Attempt) -> bool:
    tiles, board = got.arguments
    mended = got.actual.convert("RGB")
    mended.paste("white", my_tile_box(*board.blank, *tiles[0].size))
    return same(mended, got.expected)


def is_one_tile_on(got: Attempt) -> bool:
    """Do the tiles sit where the tile before each belongs? The blank may hold anything."""
    tiles, board = got.arguments
    box = my_tile_box(*board.blank, *tiles[0].size)
    shifted = compose([*tiles[1:], tiles[0]], board)
    shifted.paste(got.actual.crop(box), box)
    return same(got.actual, shifted)


@declare(
    task="Return one image, just large enough, with the tiles pasted in the board's order and the "
    "blank left white. Leave `tiles` unchanged.",
    cases=scrambles,
    hints=[
        'The paper is `Image.new("RGB", (width, height), "white")`. It is `cols` tiles wide and '
        "`rows` tiles high.",
        "`board[row, col]` is the number in a cell. If it is 0, paste nothing.",
        "Tile `number` is `tiles[number - 1]`, and its corner goes at `(col * tile_width, row * "
        "tile_height)`.",
    ],
    mistakes=[
        Mistake(
            "blank not white",
            "Only the blank is wrong: it should be white.",
            when=differs_only_in_the_blank,
            guess="Do you start from a white image, and paste nothing for number 0?",
        ),
        Mistake(
            "one tile out",
            "Each cell shows the tile after the one that belongs there. Tiles are numbered "
            "from 1, but a list counts from 0.",
            when=is_one_tile_on,
        ),
        Mistake(
            "ignored the board",
            "Your tiles are in their first order, whatever the board. `board[row, col]` "
            "says which goes where.",
            like=lambda tiles, board: compose(tiles, Board.solved(*board.shape)),
        ),
        Mistake(
            "x and y swapped",
            "Your rows of tiles have become columns. `paste` takes `(x, y)`: x comes from "
            "the column, and y from the row.",
            when=lambda got: same(
                got.actual,
                compose(got.arguments[0], Board(zip(*got.arguments[1].rows, strict=True))),
            ),
        ),
    ],
    draw_input=lambda _, board: board,
    shortcuts=[compose],
)
def my_compose(tiles: list[Image.Image], board: Board) -> Image.Image:
    """One image of the tiles in the board's order, with the blank left white."""
    rows, cols = board.shape
    tile_width, tile_height = tiles[0].size
    paper = Image.new("RGB", (cols * tile_width, rows * tile_height), "white")
    for row in range(rows):
        for col in range(cols):
            number = board[row, col]
            if number != 0:
                paper.paste(tiles[number - 1], (col * tile_width, row * tile_height))
    return paper
