"""The matplotlib drawings that several lessons share.

matplotlib is imported only when a figure is drawn, since a browser must fetch it first.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from PIL import Image

from ._support.checks import brief
from ._support.rows import Cell
from ._support.tiles import CORNER, EMPTY, GAP, PALETTE, TRAY, Tiles, font_share
from .position import Position

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["COLOURS", "draw_rows", "figure", "side_by_side"]

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = {
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "red": "#d55e00",
    "purple": "#cc79a7",
    "sky": "#56b4e9",
    "grey": "#6b7280",
}

_Kind = Literal["sliding", "2048"]


def figure(
    alt: str, columns: int = 1, *, size: tuple[float, float] = (6.4, 3.2)
) -> tuple["Figure", Any]:
    """A figure and its axes, like `plt.subplots`. End the cell with the figure to show it.

    `alt` describes it for readers who cannot see it, and `size` is in inches. With several
    columns, the axes are a list.
    """
    from ._support.described import DescribedFigure

    fig = DescribedFigure(figsize=size, layout="constrained")
    fig.set_label(alt)
    axes = list(fig.subplots(1, columns, squeeze=False)[0])
    for ax in axes:
        ax.set_prop_cycle(color=list(COLOURS.values()))
        ax.spines[["top", "right"]].set_visible(False)
    return fig, axes[0] if columns == 1 else axes


def draw_rows(
    ax: "Axes",
    rows: Position | Sequence[Sequence[int]],
    *,
    kind: _Kind | None = None,
    highlight: Iterable[Cell] = (),
    indices: bool = False,
) -> None:
    """Draw a Position or plain rows, with the middle of each cell at x = col, y = row.

    `kind` colours plain rows as "sliding" or "2048" tiles, `highlight` rings some cells, and
    `indices` numbers the rows and columns.
    """
    from matplotlib.font_manager import FontProperties, findfont, get_font

    table = rows.rows if isinstance(rows, Position) else rows
    if isinstance(rows, Position) and kind is None:
        tiles = Tiles.of(rows)
    else:
        tiles = Tiles.of_rows([[tile or 0 for tile in row] for row in table], kind or "sliding")
    height, width = tiles.shape
    middle = (height - 1) / 2, (width - 1) / 2
    _draw_box(ax, middle, height + GAP, width + GAP, facecolor=TRAY, linewidth=0)
    room = ax.get_window_extent()
    points_a_cell = min(room.width / width, room.height / height) * 72 / ax.figure.dpi
    font = get_font(findfont(FontProperties(weight="bold")))
    for row, col, face in tiles.cells():
        colour, ink = PALETTE[face[1]] if face else (EMPTY, "")
        _draw_box(ax, (row, col), facecolor=colour, linewidth=0)
        if face:
            # A label that the font lacks would be painted as a box, so its number stands in.
            is_legible = all(font.get_char_index(ord(mark)) for mark in face[0].replace("\n", ""))
            label = face[0] if is_legible else ascii(table[row][col])
            size = min(points_a_cell * font_share(label) * 0.9, 20)
            style = {"size": size, "weight": "bold", "ha": "center", "va": "center_baseline"}
            ax.text(col, row, label, style, color=ink, parse_math=False)
    for cell in highlight:
        _draw_box(ax, cell, fill=False, edgecolor=COLOURS["red"], linewidth=3.5)
    ax.set(xlim=(-0.6, width - 0.4), ylim=(height - 0.4, -0.6), aspect="equal")
    ax.spines[:].set_visible(False)
    ax.set(xticks=range(width) if indices else [], yticks=range(height) if indices else [])
    ax.tick_params(length=0)
    if indices:
        ax.set(xlabel="col", ylabel="row")


def side_by_side(
    items: Sequence[Any],
    titles: Sequence[str] = (),
    *,
    alt: str = "",
    kind: _Kind | None = None,
) -> "Figure":
    """A row of Boards, Grids, plain rows or images, each under its title."""
    if len(items) == 0 or (titles and len(titles) != len(items)):
        raise ValueError(
            f"side_by_side needs one item or more, and a title for each or for none, "
            f"not {len(items)} items and the titles {brief(titles)}."
        )
    panel = min(2.2, 7.6 / len(items))
    size = (panel * len(items), panel + 0.3 * bool(titles))
    fig, _ = figure(alt or "; ".join(titles) or "Boards side by side", len(items), size=size)
    for ax, item in zip(fig.axes, items, strict=True):
        if isinstance(item, Image.Image):
            ax.imshow(item.convert("RGBA"))
            ax.set(xticks=[], yticks=[])
            ax.spines[:].set(visible=True, color="#c5cad3")
        else:
            draw_rows(ax, item, kind=kind)
    for ax, title in zip(fig.axes, titles, strict=False):
        ax.set_title(title, size=10, parse_math=False)
    return fig


def _draw_box(
    ax: "Axes",
    middle: Sequence[float],
    height: float = 1 - GAP,
    width: float = 1 - GAP,
    **style: Any,
) -> None:
    from matplotlib.patches import FancyBboxPatch

    corner = middle[1] - width / 2, middle[0] - height / 2
    rounded = f"round,pad=0,rounding_size={CORNER}"
    ax.add_patch(FancyBboxPatch(corner, width, height, rounded, zorder=1, **style))
