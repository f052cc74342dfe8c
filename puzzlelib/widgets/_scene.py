"""What a view draws. Views know no rules: they show a Scene and report input."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .._support.checks import is_whole
from .._support.palette import ALL_COLOURS, doubling_colours, sliding_colours
from .._support.svg import Face
from ..game2048 import merge_line, traversal
from ..position import Shape, in_rows

AnyRows = Sequence[Sequence[Any]]  # a learner's rows may hold anything

_LONGEST_LABEL = 24


@dataclass
class Scene:
    """One moment of a game. The lists have an entry for each cell, row by row."""

    kind: str  # "picture", "fifteen" or "2048"
    title: str
    shape: Shape
    labels: list[str]  # "" for an empty cell
    shades: list[int]  # places in ALL_COLOURS
    ids: list[int]  # a tile keeps its id as it slides; 0 for an empty cell
    absorbed: list[tuple[int, int]]  # (id, cell) of each tile that has just merged away
    event: str = ""  # "deal", "move", "merge", "undo", "refused", "win" or "over"
    points: int = 0
    spoken: str = ""  # for screen readers
    stats: list[tuple[str, str]] = field(default_factory=list)
    seconds: float | None = None
    is_ticking: bool = False
    hint: str = ""  # a tile's label or a direction
    message: str = ""
    help: str = ""  # how to play, shown when there is no message
    tone: str = ""  # "good" or "bad"
    banner: str = ""  # a few words across the board
    is_whole: bool = False  # the picture is complete
    has_numbers: bool = True

    def faces(self) -> list[list[Face]]:
        """The tiles, for a still picture."""
        tiles = zip(self.labels, self.shades, strict=True)
        flat = [(label, ALL_COLOURS[shade]) if label else None for label, shade in tiles]
        return in_rows(flat, self.shape[1])


class Tiles:
    """Follows each tile from one position to the next, so that a view can slide it."""

    def __init__(self, is_2048: bool, rows: AnyRows) -> None:
        self._is_2048 = is_2048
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

    def follow(self, rows: AnyRows, direction: str | None = None) -> None:
        """Take in the next position, and for 2048 the direction that led to it, if any."""
        values = [int(tile) if is_whole(tile) else str(tile) for row in rows for tile in row]
        self._absorbed = []
        if not self._is_2048:
            self._ids = self._ids_by_number(values)
        else:
            if direction and all(type(tile) is int and tile >= 0 for tile in self._values):
                self._slide(direction)
            # What a correct slide does not explain (a spawn, an undo, a bug) is a new tile.
            self._ids = [
                0 if value == 0 else old_id if value == old and old_id else self._new_id()
                for value, old, old_id in zip(values, self._values, self._ids, strict=True)
            ]
        self._values = values

    def scene(self, kind: str, title: str) -> Scene:
        """A scene of these tiles, for the caller to fill in."""
        labels = ["" if value == 0 else str(value)[:_LONGEST_LABEL] for value in self._values]
        colours = [
            doubling_colours(value)
            if self._is_2048 and type(value) is int
            else sliding_colours(value == place)
            for place, value in enumerate(self._values, 1)
        ]
        shades = [ALL_COLOURS.index(pair) for pair in colours]
        return Scene(kind, title, self._shape, labels, shades, self._ids, self._absorbed)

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

    def _slide(self, direction: str) -> None:
        values, ids = [0] * len(self._values), [0] * len(self._values)
        for line in traversal(direction, self._shape):
            cells = [row * self._shape[1] + col for row, col in line]
            sources = iter([cell for cell in cells if self._values[cell]])
            merged, _ = merge_line([self._values[cell] for cell in cells])
            for cell, value, source in zip(cells, merged, sources, strict=False):
                values[cell] = value
                if value == self._values[source]:
                    ids[cell] = self._ids[source]
                else:
                    self._absorbed += [(self._ids[source], cell), (self._ids[next(sources)], cell)]
        self._values, self._ids = values, ids
