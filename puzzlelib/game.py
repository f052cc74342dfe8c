"""A game in progress: history, undo and saves, for any Position."""

import copy
import random
import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ._support.chance import Seed, TurnDice, checked_seed
from ._support.checks import brief, is_whole, whole_number
from ._support.errors import SaveFileError
from ._support.rows import Change, Rows
from ._support.saves import FORMAT, VERSION, PathName, Record, checked_record, read_save, write_save
from .position import DEFINED, Position, check_start, checked_move, checked_result

__all__ = ["Game"]

_State = TypeVar("_State", bound=Position)


class Game(Generic[_State]):
    """A position, together with every step that has been played on it."""

    def __init__(self, start: _State, *, seed: Seed | None = None) -> None:
        self._timeline = Timeline(start, checked_seed(seed))

    @property
    def state(self) -> _State:
        """The position now."""
        state: _State = self._timeline.now.state
        return state

    @property
    def score(self) -> int:
        """The points so far. In a game without points it stays 0."""
        return self._timeline.now.score

    @property
    def steps(self) -> int:
        """How many times the player has moved: what undo takes back."""
        return self._timeline.steps

    @property
    def moves(self) -> int:
        """The single moves so far, so that a push of three tiles counts three."""
        return self._timeline.now.moves

    @property
    def is_won(self) -> bool:
        """Is the position won?"""
        return bool(self.state.is_won)

    @property
    def is_over(self) -> bool:
        """Has the game ended?"""
        return bool(self.state.is_over)

    def move(self, move: Any) -> None:
        """Make a move, and give chance its turn. An illegal one raises, and changes nothing."""
        timeline = self._timeline
        with timeline.lock:
            timeline.add(timeline.turn_after(move))

    def undo(self) -> bool:
        """Take back one step. False if there is none."""
        return self._timeline.travel(-1, "undo")

    def redo(self) -> bool:
        """Play again a step that was taken back. False if there is none."""
        return self._timeline.travel(+1, "redo")

    def save(self, path: PathName) -> None:
        """Write the game to a file, with its undo and redo history."""
        write_save(path, copy.copy(self._timeline).record())

    @classmethod
    def load(cls, path: PathName) -> Self:
        """The game in a file that `save` wrote. Its class must have been defined already."""
        return read_save(path, lambda record: Timeline.from_record(record).as_game(cls))

    def __repr__(self) -> str:
        return f"<Game at step {self.steps}: {self.state!r}>"

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_timeline": copy.copy(self._timeline)}


_Game = TypeVar("_Game", bound=Game[Any])


class Turn(NamedTuple):
    """A position in the history, with the step that led to it and the totals so far."""

    state: Any
    move: Any = None
    changes: tuple[Change, ...] = ()
    score: int = 0
    moves: int = 0


class Timeline:
    """The inside of a Game, and all that the widgets and autosaves may use of it.

    Hold `lock` to change it. Each watcher is then told "move", "undo" or "redo".
    """

    def __init__(self, start: Position, seed: Seed) -> None:
        check_start(start)
        self.seed = seed
        self.turns = [Turn(start)]
        self.steps = 0  # the turns after this one can be redone
        self.lock = threading.RLock()
        self.watchers: list[Callable[[str], None]] = []
        self._rolls: list[tuple[float, float]] = []
        self._dice: random.Random | None = None

    @staticmethod
    def of(game: Game[Any]) -> "Timeline":
        return game._timeline

    def as_game(self, kind: type[_Game]) -> _Game:
        game = kind(self.turns[0].state, seed=self.seed)
        game._timeline = self
        return game

    @property
    def now(self) -> Turn:
        return self.turns[self.steps]

    @property
    def can_redo(self) -> bool:
        return self.steps + 1 < len(self.turns)

    def turn_after(self, move: Any, changes: list[Change] | None = None) -> Turn:
        """What a move would lead to. A save gives what chance did, and then no dice are rolled."""
        before = self.turns[self.steps]
        move = checked_move(before.state, move)
        state, score, moves = before.state, before.score, before.moves
        for single in state.single_moves(move):
            moved = checked_result(state.move(single), state, "move")
            score += whole_number(state.points(single), "The points for a move")
            state, moves = moved, moves + 1
        if changes is None:
            state = checked_result(moved.chance(self._dice_for_this_step()), moved, "chance")
            changes = [] if state is moved else _changes(moved.rows, state.rows)
        else:
            state = state.with_changes(changes)
        return Turn(state, move, tuple(changes), score, moves)

    def add(self, turn: Turn) -> None:
        self.turns[self.steps + 1 :] = [turn]
        self.travel(+1, "move")

    def travel(self, distance: int, event: str) -> bool:
        with self.lock:
            if not 0 <= self.steps + distance < len(self.turns):
                return False
            self.steps += distance
            for watcher in tuple(self.watchers):
                watcher(event)
            return True

    def record(self, first_step: int = 0) -> Record:
        """The game as plain values. An autosave asks only for the steps that it lacks."""
        start = self.turns[0].state
        return {
            "format": FORMAT,
            "version": VERSION,
            "kind": start.saved_as,
            "start": start.rows,
            "seed": self.seed,
            "position": self.steps,
            "steps": [
                [turn.move, *sum(turn.changes, ())] if turn.changes else turn.move
                for turn in self.turns[first_step + 1 :]
            ],
            "end": [len(self.turns) - 1, [list(row) for row in self.turns[-1].state.rows]],
        }

    @classmethod
    def from_record(cls, value: object) -> Self:
        """Replay a record. The name in it is only looked up: nothing is imported or run for it."""
        record = checked_record(value)
        if record["kind"] not in DEFINED:
            raise SaveFileError(
                f"{brief(record['kind'])} is not a kind of game that has been defined. "
                "If it is one of your own, run the cell with its class first."
            )
        try:
            timeline = cls(DEFINED[record["kind"]](record["start"]), record["seed"])
        except ValueError as error:
            raise SaveFileError(f"its start position is wrong. {error}") from None
        for number, step in enumerate(record["steps"], 1):
            try:
                timeline.add(timeline.turn_after(*_move_and_changes(step)))
            except ValueError as error:
                raise SaveFileError(f"step {number} is illegal. {error}") from None
        match record.get("end"):
            case [timeline.steps, rows] if rows != [list(row) for row in timeline.now.state.rows]:
                raise SaveFileError(
                    "its steps no longer lead to the position that was saved. Was it played by "
                    f"other rules than {record['kind']} has now?"
                )
        timeline.steps = record["position"]
        return timeline

    def __getstate__(self) -> tuple[Seed, list[Turn], int]:
        with self.lock:
            return self.seed, list(self.turns), self.steps

    def __setstate__(self, state: tuple[Seed, list[Turn], int]) -> None:
        # A copy has a history and a lock of its own, and nothing watches it.
        self.seed, self.turns, self.steps = state
        self.lock, self.watchers, self._rolls, self._dice = threading.RLock(), [], [], None

    def _dice_for_this_step(self) -> TurnDice:
        """Each step keeps its rolls, so undo cannot fish for better luck."""
        self._dice = dice = self._dice or random.Random(f"{self.seed}/spawns")
        while len(self._rolls) <= self.steps:
            self._rolls.append((dice.random(), dice.random()))
        return TurnDice(self._rolls[self.steps], f"{self.seed}/{self.steps}")


def _changes(before: Rows, after: Rows) -> list[Change]:
    """What chance did, which is what a save holds."""
    return [
        (row, col, number)
        for row, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for col, number in enumerate(new)
        if number != old[col]
    ]


def _move_and_changes(step: Any) -> tuple[Any, list[Change]]:
    """A saved step is a move, or a list of a move and three numbers for each change."""
    if not isinstance(step, list) or len(step) % 3 != 1:
        return step, []
    if not all(map(is_whole, step[1:])):
        raise ValueError(f"Only whole numbers may follow the move in {brief(step)}.")
    return step[0], list(zip(step[1::3], step[2::3], step[3::3], strict=True))
