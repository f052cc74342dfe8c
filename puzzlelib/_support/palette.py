"""The colours and lettering of tiles, shared by every drawing and both views."""

from typing import Any, NamedTuple

from .checks import brief, is_whole
from .rows import Cell, is_home

TRAY = "#2b3a55"
EMPTY = "#3d4f70"
INK = "#1c2333"
WHITE = "#ffffff"
BLANK_BORDER = "#d62828"


class Colours(NamedTuple):
    """A tile's face and the ink of its number, with a contrast of at least 4.5 to 1."""

    face: str
    ink: str


_HOME = Colours("#8fdcc6", INK)
_DOUBLINGS = [
    Colours("#fdf3dc", INK),  # 2
    Colours("#fbe0a0", INK),
    Colours("#fbbf62", INK),
    Colours("#f89a58", INK),
    Colours("#f67c6b", INK),
    Colours("#cc3350", WHITE),  # 64
    Colours("#b9eddc", INK),
    Colours("#6fd6bd", INK),
    Colours("#62bdf0", INK),
    Colours("#2a6ad8", WHITE),
    Colours("#ffd60a", INK),  # 2048
    Colours("#c9adff", INK),
    Colours("#7c45d9", WHITE),
    Colours("#b52d96", WHITE),
    Colours("#0b7a5c", WHITE),
    Colours("#11151f", "#ffd60a"),  # 65536 and up
]


ALL_COLOURS = [_HOME, *_DOUBLINGS]


_NAMED = {
    "white": _DOUBLINGS[0],
    "yellow": _DOUBLINGS[10],
    "green": _HOME,
    "blue": _DOUBLINGS[9],
    "red": _DOUBLINGS[5],
    "orange": _DOUBLINGS[3],
    "purple": _DOUBLINGS[12],
    "pink": _DOUBLINGS[13],
    "black": _DOUBLINGS[15],
}


def named_colours(name: object) -> Colours:
    """One of the colours that a game may ask for."""
    if not isinstance(name, str) or name.lower() not in _NAMED:
        raise ValueError(f"{brief(name)} is not a colour here. Use one of: {', '.join(_NAMED)}.")
    return _NAMED[name.lower()]


def plain_colours(number: int) -> Colours:
    """Small numbers get colours that are easy to tell apart."""
    return list(_NAMED.values())[number % len(_NAMED)]


def tile_colours(tile: Any, cell: Cell, width: int, *, is_2048: bool) -> Colours:
    """The colours of whatever a learner's rows hold."""
    if is_2048:
        return doubling_colours(int(tile) if is_whole(tile) else 0)
    return sliding_colours(is_home(tile, cell, width))


def sliding_colours(at_home: bool) -> Colours:
    """A sliding tile turns green in the cell where it belongs."""
    return _HOME if at_home else _DOUBLINGS[0]


def doubling_colours(value: int) -> Colours:
    """A 2048 tile has a colour for each power of two."""
    return _DOUBLINGS[min(max(value.bit_length() - 2, 0), len(_DOUBLINGS) - 1)]


def font_share(label: str) -> float:
    """The font size at which a label fits its tile, as a share of the tile's width."""
    return min(0.46, 1.2 / max(len(label), 1))
