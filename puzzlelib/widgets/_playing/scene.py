"""What a view draws. Views know no rules: they show a Scene and report input."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..._support.checks import is_whole
from ..._support.tiles import PALETTE, Tiles
from ...game2048 import traversal
from ...position import Position

LONGEST_LABEL = 24
_SHADES = {name: place for place, name in enumerate(PALETTE)}


@dataclass
class Scene:
    """One moment of a game. The lists have an entry for each cell, row by row."""

    moved_by: str  # "cell", "tile" or "direction"
    shape: tuple[int, int]
    labels: list[str]
    shades: list[int]  # places in the palette
    ids: list[int]  # a tile keeps its id as it slides; 0 for an empty cell
    absorbed: list[tuple[int, int]]  # (id, cell) of each tile that has just merged away
    title: str = ""
    event: str = ""  # "deal", "move", "merge", "undo", "refused", "win" or "over"
    points: int = 0
    spoken: str = ""  # for screen readers
    stats: dict[str, str] = field(default_factory=dict)
    seconds: float = 0
    is_ticking: bool = False
    next_tick: float | None = None  # the seconds after which a page should ask for another scene
    hinted: str | int | None = None  # a direction or a cell
    cursor: int | None = None  # the cell that the keyboard is on
    message: str = ""
    help: str = ""  # how to play, shown when there is no message
    tone: str = ""  # "good" or "bad"
    banner: str = ""  # a few words across the board
    has_picture: bool = False
    is_whole: bool = False  # the picture is complete
    has_numbers: bool = True


class Tracker:
    """Follows each tile from one position to the next, so that a view can slide it."""

    def __init__(self, state: Position) -> None:
        self._moved_by, self._shape = state.moved_by, state.shape
        self._new_id = itertools.count(1).__next__
        self._sliding_ids = defaultdict[object, int](self._new_id)
        self._values: list[Any] = [0] * (self._shape[0] * self._shape[1])
        self._ids = [0] * len(self._values)
        self.follow(state)

    def follow(self, state: Position, move: Any = None) -> None:
        """Take in the next position, and the move that led to it, if any."""
        values = [int(tile) if is_whole(tile) else str(tile) for row in state.rows for tile in row]
        self._absorbed: list[tuple[int, int]] = []
        if self._moved_by == "tile":
            seen = Counter[Any]()  # a learner's bug can put one number on two tiles
            for cell, value in enumerate(values):
                seen[value] += 1
                self._ids[cell] = self._sliding_ids[value, seen[value]] if value else 0
        elif self._moved_by == "direction":
            if move and all(type(tile) is int for tile in self._values):
                self._slide(move, values)
            # What a slide does not explain (a spawn, an undo, a bug) is a new tile.
            self._ids = [
                0 if value == 0 else old_id if value == old and old_id else self._new_id()
                for value, old, old_id in zip(values, self._values, self._ids, strict=True)
            ]
        self._values = values

    def place_of(self, move: Any) -> Any:
        """The direction of a move, or the cell that it is made in."""
        if isinstance(move, tuple):
            return move[0] * self._shape[1] + move[1]
        if isinstance(move, str):
            return move
        return self._values.index(move) if move in self._values else None

    def scene(self, tiles: Tiles) -> Scene:
        """A scene of these tiles, for the caller to fill in."""
        flat = [face for row in tiles.faces for face in row]
        labels = [face[0][:LONGEST_LABEL] if face else "" for face in flat]
        shades = [_SHADES[face[1]] if face else 0 for face in flat]
        # A tile that never travels is known by its cell.
        ids = [(self._ids[cell] or -1 - cell) if face else 0 for cell, face in enumerate(flat)]
        return Scene(self._moved_by, self._shape, labels, shades, ids, self._absorbed)

    def _slide(self, direction: str, after: list[Any]) -> None:
        """Each tile of a new line is the next old tile, or the sum of the next two."""
        values, ids = [0] * len(self._values), [0] * len(self._values)
        for line in traversal(direction, self._shape):
            cells = [row * self._shape[1] + col for row, col in line]
            sources = [cell for cell in cells if self._values[cell]]
            for cell in cells:
                numbers = [self._values[source] for source in sources[:2]]
                if numbers and after[cell] == numbers[0]:
                    ids[cell] = self._ids[sources.pop(0)]
                elif len(numbers) == 2 and after[cell] == sum(numbers):
                    self._absorbed += [(self._ids[sources.pop(0)], cell) for _ in range(2)]
                else:
                    break
                values[cell] = after[cell]
        self._values, self._ids = values, ids
