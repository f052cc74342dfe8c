"""Draw a table of tiles as SVG, with the standard library alone."""

from collections.abc import Callable, Sequence
from html import escape
from numbers import Real
from typing import Any

from .palette import EMPTY, TRAY, Colours, font_share, tile_colours

# A label with its colours, or None for an empty cell.
Face = tuple[str, Colours] | None

_PITCH = 50
_GAP = 4
_LARGEST_SIDE = 640


def plain_faces(
    rows: Sequence[Sequence[Any]], label: Callable[[Any], str], *, is_2048: bool
) -> list[list[Face]]:
    """The faces of rows that need not be a legal position, as a wrong answer's are not."""
    return [
        [
            None
            if isinstance(tile, Real) and tile == 0
            else (label(tile), tile_colours(tile, (row, col), len(line), is_2048=is_2048))
            for col, tile in enumerate(line)
        ]
        for row, line in enumerate(rows)
    ]


def draw_tiles(faces: Sequence[Sequence[Face]], description: str) -> str:
    """An SVG picture of the tiles on a tray. Labels and description stay text."""
    width = _PITCH * max(map(len, faces)) + _GAP
    height = _PITCH * len(faces) + _GAP
    scale = min(1, _LARGEST_SIDE / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" '
        'font-family="sans-serif" font-weight="bold" text-anchor="middle">'
        f"<title>{escape(description)}</title>"
        f'<rect width="{width}" height="{height}" rx="9" fill="{TRAY}"/>'
    ]
    for row, line in enumerate(faces):
        parts += [_tile(face, col * _PITCH, row * _PITCH) for col, face in enumerate(line)]
    return "".join(parts) + "</svg>"


def _tile(face: Face, x: int, y: int) -> str:
    side = _PITCH - _GAP
    square = f'<rect x="{x + _GAP}" y="{y + _GAP}" width="{side}" height="{side}" rx="6"'
    if face is None:
        return f'{square} fill="{EMPTY}"/>'
    label, colours = face
    size = side * font_share(label)
    middle = _GAP + side // 2
    return (
        f'{square} fill="{colours.face}"/>'
        f'<text x="{x + middle}" y="{y + middle + size * 0.36:.0f}" font-size="{size:.3g}" '
        f'fill="{colours.ink}">{escape(label)}</text>'
    )
