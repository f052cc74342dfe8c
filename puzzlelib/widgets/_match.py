"""One game as a player meets it: with a picture, a clock, and a note of any help."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Self

from ..game import Game
from ..game2048 import Grid
from ..history import Score
from ..position import Shape
from ..sliding import Board
from ._skin import Skin

TITLES = {"picture": "Picture puzzle", "fifteen": "Fifteen", "2048": "2048"}
USUAL_SHAPES = {"picture": (3, 3), "fifteen": (4, 4), "2048": (4, 4)}


class Clock:
    """A stopwatch."""

    def __init__(self, seconds: float = 0) -> None:
        self._banked = seconds
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._started is None else time.monotonic() - self._started)

    def set_running(self, running: bool) -> None:
        self._banked = self.seconds
        self._started = time.monotonic() if running else None


def clock_text(seconds: float) -> str:
    """Minutes and seconds, as a clock shows them."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


@dataclass
class Match:
    """A Game, and what the widget knows about it besides its moves."""

    game: Game[Any]
    skin: Skin | None = None
    clock: Clock = field(default_factory=Clock)
    helped_by: set[str] = field(default_factory=set)

    @classmethod
    def deal(cls, kind: str, shape: Shape, skin: Skin | None) -> Self:
        """A new game from a random start."""
        start = Grid.random(*shape) if kind == "2048" else Board.random(*shape)
        return cls(Game(start), (skin or Skin.load(None)) if kind == "picture" else None)

    @property
    def kind(self) -> str:
        if isinstance(self.game.state, Grid):
            return "2048"
        return "picture" if self.skin else "fifteen"

    @property
    def shape(self) -> Shape:
        shape: Shape = self.game.state.shape
        return shape

    @property
    def is_finished(self) -> bool:
        """A board that merely starts in order is there to be played with."""
        return self.game.is_over and (self.game.steps > 0 or self.kind == "2048")

    def result(self) -> Score:
        return Score(
            game=self.kind,
            shape=self.shape,
            played_at=datetime.now(UTC),
            score=self.game.score,
            steps=self.game.steps,
            moves=self.game.moves,
            seconds=round(self.clock.seconds, 2),
            won=self.game.is_won,
            helped_by=tuple(sorted(self.helped_by)),
        )
