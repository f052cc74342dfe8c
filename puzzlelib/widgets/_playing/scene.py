"""What a view draws. Views know no rules: they show a Scene and report input."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..._support.checks import is_whole
from ..._support.palette import ALL_COLOURS
from ..._support.rows import Shape, in_rows
from ..._support.svg import Face
from ...game2048 import traversal

AnyRows = Sequence[Sequence[Any]]  # a learner's rows may hold anything

_LONGEST_LABEL = 24


@dataclass
class Scene:
    """One moment of a game. The lists have an entry for each cell, row by row."""

    moved_by: str  # "cell", "tile" or "direction"
    title: str
    shape: Shape
    labels: list[str]
    shades: list[int]  # places in ALL_COLOURS
    ids: list[int]  # a tile keeps its id as it slides; 0 for an empty cell
    absorbed: list[tuple[int, int]]  # (id, cell) of each tile that has just merged away
    event: str = ""  # "deal", "move", "merge", "undo", "refused", "win" or "over"
    points: int = 0
    spoken: str = ""  # for screen readers
    stats: list[tuple[str, str]] = field(default_factory=list)
    seconds: float | None = None
    is_ticking: bool = False
    next_tick: float | None = None  # the seconds after which a page should ask for another scene
    hinted_direction: str = ""
    hinted_cell: int | None = None
    cursor: int | None = None  # the cell that the keyboard is on
    message: str = ""
    help: str = ""  # how to play, shown when there is no message
    tone: str = ""  # "good" or "bad"
    banner: str = ""  # a few words across the board
    has_picture: bool = False
    is_whole: bool = False  # the picture is complete
    has_numbers: bool = True

    def faces(self) -> list[list[Face]]:
        """The tiles, for a still picture."""
        tiles = zip(self.ids, self.labels, self.shades, strict=True)
        flat = [(label, ALL_COLOURS[shade]) if tile else None for tile, label, shade in tiles]
        return in_rows(flat, self.shape[1])

    def mark_hint(self, move: Any, rows: AnyRows) -> None:
        numbers = [number for row in rows for number in row]
        if isinstance(move, str):
            self.hinted_direction = move
        elif isinstance(move, tuple):
            self.hinted_cell = move[0] * self.shape[1] + move[1]
        elif move in numbers:
            self.hinted_cell = numbers.index(move)


class Tiles:
    """Follows each tile from one position to the next, so that a view can slide it."""

    def __init__(self, moved_by: str, rows: AnyRows) -> None:
        self._moved_by = moved_by
        self._new_id = itertools.count(1).__next__
        self._sliding_ids: dict[tuple[str, int], int] = {}
        self._shape = len(rows), len(rows[0])
        self._values: list[Any] = [0] * (len(rows) * len(rows[0]))
        self._ids = [0] * len(self._values)
        self._absorbed: list[tuple[int, int]] = []
        self.follow(rows)

    @property
    def shape(self) -> Shape:
        return self._shape

    def follow(self, rows: AnyRows, move: Any = None) -> None:
        """Take in the next position, and the move that led to it, if any."""
        values = [int(tile) if is_whole(tile) else str(tile) for row in rows for tile in row]
        self._absorbed = []
        if self._moved_by == "tile":
            self._ids = self._ids_by_number(values)
        elif self._moved_by == "direction":
            if move and all(type(tile) is int for tile in self._values):
                self._slide(move, values)
            # What a slide does not explain (a spawn, an undo, a bug) is a new tile.
            self._ids = [
                0 if value == 0 else old_id if value == old and old_id else self._new_id()
                for value, old, old_id in zip(values, self._values, self._ids, strict=True)
            ]
        self._values = values

    def scene(self, title: str, faces: list[list[Face]]) -> Scene:
        """A scene of these tiles, for the caller to fill in."""
        flat = [face for row in faces for face in row]
        labels = [face[0][:_LONGEST_LABEL] if face else "" for face in flat]
        shades = [ALL_COLOURS.index(face[1]) if face else 0 for face in flat]
        # A tile that never travels is known by its cell.
        ids = [(self._ids[cell] or -1 - cell) if face else 0 for cell, face in enumerate(flat)]
        return Scene(self._moved_by, title, self._shape, labels, shades, ids, self._absorbed)

    def _ids_by_number(self, values: list[Any]) -> list[int]:
        seen = Counter[Any]()  # a learner's bug can put one number on two tiles
        ids = []
        for value in values:
            seen[value] += 1
            key = value, seen[value]
            if value != 0 and key not in self._sliding_ids:
                self._sliding_ids[key] = self._new_id()
            ids.append(self._sliding_ids.get(key, 0))
        return ids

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
