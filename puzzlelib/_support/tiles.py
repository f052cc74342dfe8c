"""The one description of how a board looks, and its drawing as SVG.

`painting` draws the same as pixels, `figures` on matplotlib's axes, and the widgets with CSS.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any, Self

from .checks import brief, is_whole
from .rows import Cell, is_home

TRAY = "#2b3a55"
EMPTY = "#3d4f70"
BLANK_BORDER = "#d62828"
GAP, CORNER = 0.08, 0.12  # as shares of the distance from one tile to the next
_DARK, _LIGHT = "#1c2333", "#ffffff"

# A tile's face and the ink of its label, with a contrast of at least 4.5 to 1.
PALETTE = {
    "white": ("#fdf3dc", _DARK),  # 2
    "cream": ("#fbe0a0", _DARK),
    "amber": ("#fbbf62", _DARK),
    "orange": ("#f89a58", _DARK),
    "coral": ("#f67c6b", _DARK),
    "red": ("#cc3350", _LIGHT),  # 64
    "mint": ("#b9eddc", _DARK),
    "teal": ("#6fd6bd", _DARK),
    "sky": ("#62bdf0", _DARK),
    "blue": ("#2a6ad8", _LIGHT),
    "yellow": ("#ffd60a", _DARK),  # 2048
    "lilac": ("#c9adff", _DARK),
    "purple": ("#7c45d9", _LIGHT),
    "pink": ("#b52d96", _LIGHT),
    "pine": ("#0b7a5c", _LIGHT),
    "black": ("#11151f", "#ffd60a"),  # 65536 and up
    "green": ("#8fdcc6", _DARK),
}
_DOUBLINGS = list(PALETTE)[:-1]
_DISTINCT = ["white", "yellow", "green", "blue", "red", "orange", "purple", "pink", "black"]

_PITCH = 50
_LARGEST_SIDE = 640

Face = tuple[str, str] | None  # a label and the name of a colour, or None for an empty cell


@dataclass(frozen=True)
class Tiles:
    """A picture of a board: rows of `(label, colour)`, with None for an empty cell."""

    faces: Sequence[Sequence[Face]]

    def __post_init__(self) -> None:
        for _, _, face in self.cells():
            if face and face[1] not in tuple(PALETTE):
                raise ValueError(
                    f"{brief(face[1])} is not a colour here. Use one of: {', '.join(PALETTE)}."
                )

    @classmethod
    def of(cls, position: Any) -> Self:
        """A Position, with the labels and colours that its class gives."""

        def face(number: int, cell: Cell, width: int) -> Face:
            label, colour = position.label(number), position.colour(number)
            label = "" if label is None else str(label)
            if colour is not None:
                return label, colour.lower() if isinstance(colour, str) else colour
            usual = _usual_colour(position.coloured_as, number, cell, width)
            return (label, usual) if label or number != 0 else None

        return cls._from_each(position.rows, face)

    @classmethod
    def of_rows(cls, rows: Any, kind: str = "sliding", label: Callable[[Any], str] = str) -> Self:
        """Rows that may hold anything, as a wrong answer's do, coloured as "sliding" or "2048"."""

        def face(tile: Any, cell: Cell, width: int) -> Face:
            is_empty = isinstance(tile, Real) and tile == 0
            return None if is_empty else (label(tile), _usual_colour(kind, tile, cell, width))

        return cls._from_each(rows, face)

    @classmethod
    def _from_each(cls, rows: Any, face: Callable[[Any, Cell, int], Face]) -> Self:
        return cls(
            [
                [face(tile, (row, col), len(line)) for col, tile in enumerate(line)]
                for row, line in enumerate(rows)
            ]
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and the length of the longest."""
        return len(self.faces), max(map(len, self.faces))

    def cells(self) -> Iterator[tuple[int, int, Face]]:
        """The row, column and face of each cell, in reading order."""
        for row, line in enumerate(self.faces):
            yield from ((row, col, face) for col, face in enumerate(line))

    def __repr__(self) -> str:
        return "/".join(" ".join(face[0] if face else "_" for face in row) for row in self.faces)

    def _repr_svg_(self, title: str = "") -> str:
        height, width = (round(_PITCH * (side + GAP)) for side in self.shape)
        scale = min(1, _LARGEST_SIDE / max(width, height))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" '
            'font-family="sans-serif" font-weight="bold" text-anchor="middle">'
            f"<title>{escape(title or repr(self))}</title>"
            f'<rect width="{width}" height="{height}" rx="9" fill="{TRAY}"/>'
            f"{''.join(_tile_svg(*cell) for cell in self.cells())}</svg>"
        )


def font_share(label: str) -> float:
    """The font size at which a label fits its tile, as a share of the tile's width."""
    return min(0.46, 1.2 / max(len(label), 1))


def _usual_colour(kind: str, tile: Any, cell: Cell, width: int) -> str:
    if kind == "sliding":
        return "green" if is_home(tile, cell, width) else "white"
    number = int(tile) if is_whole(tile) else 0
    if kind == "2048":
        return _DOUBLINGS[min(max(number.bit_length() - 2, 0), len(_DOUBLINGS) - 1)]
    return _DISTINCT[number % len(_DISTINCT)]


def _tile_svg(row: int, col: int, face: Face) -> str:
    x, y, side, corner = (round(_PITCH * n) for n in (col + GAP, row + GAP, 1 - GAP, CORNER))
    square = f'<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{corner}"'
    if face is None:
        return f'{square} fill="{EMPTY}"/>'
    label, (colour, ink) = face[0], PALETTE[face[1]]
    size = side * font_share(label)
    return (
        f'{square} fill="{colour}"/>'
        f'<text x="{x + side // 2}" y="{y + side // 2 + size * 0.36:.0f}" font-size="{size:.3g}" '
        f'fill="{ink}">{escape(label)}</text>'
    )
