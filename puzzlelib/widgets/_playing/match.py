"""One game as a player meets it: with a picture, a clock, and a note of any help."""

import contextlib
import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from puzzlecheck import guard

from ..._support.chance import Seed, checked_seed
from ..._support.checks import brief
from ..._support.errors import SaveFileError
from ..._support.rows import Shape
from ..._support.tiles import Tiles
from ...game import Game, Timeline
from ...history import Score
from ...history.autosaves import Progress, Saved, Stored
from ...history.kinds import BUILT_IN, Kind, find_kind, kind_of
from ...history.ledger import Slot
from ...position import Position
from .clock import Clock
from .skin import Skin

_STEPS_REPLAYED_A_SECOND = 1_000  # at the very least


def consult(
    kind: Kind | None, question: Callable[[], Any], seconds: float = guard.SECONDS
) -> guard.Outcome:
    """Run some of a game's code. A learner's is guarded, so that its faults show on the board."""
    if kind in BUILT_IN:
        return guard.Outcome(question())
    return guard.call(question, seconds=seconds)


class Look(NamedTuple):
    """All that a board asks of a position, asked once."""

    tiles: Tiles
    is_won: bool = False
    is_over: bool = False
    status: str = ""
    problem: str = ""

    @classmethod
    def at(cls, state: Position) -> Self:
        status: Any = state.status
        status = status() if callable(status) else status
        words = "" if status is None else str(status)[:500]
        return cls(Tiles.of(state), bool(state.is_won), bool(state.is_over), words)


class _Undealt(Position, saved_as=None):
    """What a board shows when a game could not be dealt."""

    is_won = False

    def move(self, move: Any) -> Self:
        return self


@dataclass(eq=False)
class Match:
    """A Game, and what the widget knows about it. Only one with a slot is saved."""

    game: Game[Position]
    kind: Kind
    skin: Skin | None = None
    slot: Slot | None = None
    clock: Clock = field(default_factory=Clock)
    helped_by: set[str] = field(default_factory=set)
    failed_deal: str = ""
    _looked: tuple[object, Look] | None = None

    def __post_init__(self) -> None:
        self.key = self.kind.key  # of the rules as they were when it began

    @classmethod
    def around(cls, game: Game[Any], skin: Skin | None) -> Self:
        """A game that was not dealt here."""
        return cls(game, kind_of(type(game.state), has_picture=bool(skin)), skin)

    @classmethod
    def deal(
        cls, kind: Kind, shape: Shape | None, skin: Skin | None, seed: Seed | None = None
    ) -> Self:
        """A new game from a random start. If the class cannot deal one, an empty board says why."""
        luck, sides = checked_seed(seed), shape or kind.shape or ()
        outcome = consult(kind, lambda: Game(_dealt(kind.rules, sides, luck), seed=luck))
        if outcome.problem:
            height, width = sides or (3, 3)
            return cls(
                Game(_Undealt([[0] * width] * height)), kind, skin, failed_deal=outcome.problem
            )
        skin = skin or (Skin.load(None) if kind.has_picture else None)
        slot = Slot() if kind.is_listed else None
        return cls(outcome.value, kind, skin, slot, helped_by=set() if seed is None else {"seed"})

    @classmethod
    def resume(cls, row_id: str, saved: Saved) -> tuple[Self, str]:
        """An autosaved game, with its undo history, clock and picture, and a word on any loss."""

        def replay() -> Game[Any] | SaveFileError:
            try:
                return Timeline.from_record(saved.record).as_game(Game)
            except SaveFileError as error:
                return error

        seconds = guard.SECONDS + len(saved.record["steps"]) / _STEPS_REPLAYED_A_SECOND
        outcome = consult(find_kind(saved.kind), replay, seconds)
        if not isinstance(outcome.value, Game):
            raise SaveFileError(outcome.problem or outcome.value)
        game, skin = outcome.value, None
        if saved.picture:
            with contextlib.suppress(ValueError, TypeError):
                skin = Skin.checked(*saved.picture)
        kind = find_kind(saved.kind) or kind_of(type(game.state))
        is_lost = skin is None and (kind.has_picture or saved.picture is not None)
        skin = Skin.load(None) if is_lost else skin
        match = cls(game, kind, skin, None, Clock(saved.seconds), set(saved.helped_by))
        match.slot = Slot(
            Stored(row_id, saved.revision, match.progress()._replace(picture=saved.picture))
        )
        if saved.kind not in (kind.name, match.key):
            match.helped_by.add("edit")
        return match, "This game's picture was damaged, so it has another." * is_lost

    @property
    def timeline(self) -> Timeline:
        return Timeline.of(self.game)

    @property
    def is_ranked(self) -> bool:
        return self.slot is not None and self.kind.keeps_scores

    @property
    def shape(self) -> Shape:
        return self.game.state.shape

    @property
    def look(self) -> Look:
        state = self.game.state
        if self._looked is None or self._looked[0] is not state:
            outcome = consult(self.kind, lambda: Look.at(state))
            self._looked = (
                state,
                outcome.value
                or Look(
                    Tiles.of_rows(state.rows, state.coloured_as), problem=outcome.problem or ""
                ),
            )
        return self._looked[1]

    @property
    def is_finished(self) -> bool:
        """A puzzle that merely starts solved is there to be played with."""
        look = self.look
        return look.is_over and (self.game.steps > 0 or self.kind.has_points or not look.is_won)

    def progress(self) -> Progress:
        return Progress(
            self.key,
            copy.copy(self.timeline),
            self.clock.seconds,
            frozenset(self.helped_by),
            (self.skin.name, self.skin.jpeg) if self.skin else None,
            self.is_finished,
        )

    def result(self) -> Score:
        return Score(
            game=self.kind.name,
            shape=self.shape,
            played_at=datetime.now(UTC),
            score=self.game.score,
            steps=self.game.steps,
            moves=self.game.moves,
            seconds=round(self.clock.seconds, 2),
            won=self.look.is_won,
            helped_by=tuple(sorted(self.helped_by)),
            finished=self.look.is_won or self.is_finished,
        )


def _dealt(rules: type[Position], sides: tuple[int, ...], seed: Seed) -> Position:
    """A game of one fixed size need not take a size."""
    signature = inspect.signature(rules.random)
    for asked in (sides, sides[:1] if len(set(sides)) == 1 else (), ()):
        with contextlib.suppress(TypeError):
            signature.bind(*asked, seed=seed)
            break
    start = rules.random(*asked, seed=seed)
    if not isinstance(start, Position):
        name = rules.__name__
        raise ValueError(
            f"{name}.random returned {brief(start)}. It must return a {name}, "
            "as in `return cls(rows)`."
        )
    return start
