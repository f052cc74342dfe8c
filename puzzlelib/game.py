"""A game in progress: one history, undo and save mechanism for both sets of rules."""

import random
import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ._support.chance import Seed, checked_seed
from ._support.checks import brief, is_whole
from ._support.errors import SaveFileError
from ._support.files import PathName, tidy_path
from ._support.saves import FORMAT, VERSION, Record, checked_record, read_save, write_save
from .game2048 import Grid
from .position import Cell
from .sliding import Board

__all__ = ["Game"]

_WINNING_TILE = 2048
_KINDS: dict[str, type[Board | Grid]] = {"sliding": Board, "2048": Grid}

_State = TypeVar("_State", bound=Board | Grid)
_Spawn = tuple[Cell, int]


class _Turn(NamedTuple):
    """A position in the history, with the step that led to it and the totals so far."""

    state: Any
    move: Any = None
    spawn: _Spawn | None = None
    score: int = 0
    moves: int = 0


class Game(Generic[_State]):
    """A Board or a Grid, together with every step that has been played on it.

    >>> game = Game(Board.parse("1 2 3/4 5 6/_ 7 8"))
    >>> game.move(8)
    >>> game.is_won, game.steps, game.moves
    (True, 1, 2)
    """

    # A widget's threads and a running cell can reach a game at the same moment. One lock for
    # all games cannot deadlock, and leaves a game free to be copied.
    _lock = threading.RLock()

    def __init__(self, start: _State, *, seed: Seed | None = None) -> None:
        if not isinstance(start, Board | Grid):
            raise ValueError(
                f"A Game starts from a Board or a Grid, not {brief(start)}. "
                "Try Game(Board.random(3)) or Game(Grid.random())."
            )
        self._seed = checked_seed(seed)
        self._dice = random.Random(f"{self._seed}/spawns")
        self._rolls: list[tuple[float, float]] = []
        self._turns = [_Turn(start)]
        self._position = 0
        self._watchers: list[Callable[[str], None]] = []

    @property
    def state(self) -> _State:
        """The position now."""
        state: _State = self._turn.state
        return state

    @property
    def score(self) -> int:
        """The points from merges in 2048. On a Board it stays 0."""
        return self._turn.score

    @property
    def steps(self) -> int:
        """The pushes or swipes so far: what undo takes back."""
        return self._position

    @property
    def moves(self) -> int:
        """The single-tile moves so far, so a push of three tiles counts three."""
        return self._turn.moves

    @property
    def is_won(self) -> bool:
        """Is the board solved, or has the grid a tile of 2048 or more?"""
        state = self.state
        if isinstance(state, Board):
            return state.is_solved
        return max(map(max, state.rows)) >= _WINNING_TILE

    @property
    def is_over(self) -> bool:
        """Is the board solved, or has the grid no move left?"""
        return self.is_won if isinstance(self.state, Board) else not self.state.legal_moves

    def move(self, move: int | str) -> None:
        """Push a tile of a Board, or swipe a Grid and add its new tile.

        An illegal move raises IllegalMoveError and changes nothing.
        """
        with self._lock:
            self._play(move)
            self._announce("move")

    def undo(self) -> bool:
        """Take back one step. False if there is none."""
        return self._travel(-1, "undo")

    def redo(self) -> bool:
        """Play again a step that was taken back. False if there is none."""
        return self._travel(+1, "redo")

    def save(self, path: PathName) -> None:
        """Write the game to a file, with its undo and redo history."""
        with self._lock:
            record = self._record()
        write_save(tidy_path(path), record)

    @classmethod
    def load(cls, path: PathName) -> Self:
        """The game in a file that `save` wrote."""
        path = tidy_path(path)
        try:
            return cls._from_record(read_save(path))
        except SaveFileError as error:
            raise SaveFileError(f"Cannot load '{path}': {error}") from None

    def __repr__(self) -> str:
        return f"<Game at step {self.steps}: {self.state!r}>"

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()

    def __getstate__(self) -> dict[str, Any]:
        # A copy has a history of its own, and no widget shows it.
        return {**self.__dict__, "_turns": list(self._turns), "_watchers": []}

    @property
    def _turn(self) -> _Turn:
        return self._turns[self._position]

    @property
    def _can_redo(self) -> bool:
        return self._position + 1 < len(self._turns)

    def _play(self, move: Any, spawn: _Spawn | None = None) -> None:
        before = self._turns[self._position]
        if isinstance(before.state, Board):
            board = before.state.push(move)
            (row, col), (new_row, new_col) = before.state.blank, board.blank
            pushed = abs(new_row - row) + abs(new_col - col)
            turn = _Turn(board, int(move), None, 0, before.moves + pushed)
        else:
            grid, points = before.state._move_and_score(move)
            if spawn:
                grid = grid.place(*spawn)  # from a file, so it needs checking
            else:
                spawn = grid._choose_spawn(*self._rolls_for_this_step())
                grid = grid._with_tile(*spawn)
            turn = _Turn(grid, move, spawn, before.score + points, before.moves + 1)
        self._position += 1
        self._turns[self._position :] = [turn]

    def _rolls_for_this_step(self) -> tuple[float, float]:
        """Each step keeps its two rolls of the dice, so undo cannot fish for a better tile."""
        while len(self._rolls) <= self._position:
            self._rolls.append((self._dice.random(), self._dice.random()))
        return self._rolls[self._position]

    def _travel(self, distance: int, event: str) -> bool:
        with self._lock:
            if not 0 <= self._position + distance < len(self._turns):
                return False
            self._position += distance
            self._announce(event)
            return True

    def _announce(self, event: str) -> None:
        for watcher in tuple(self._watchers):
            watcher(event)

    def _record(self, first_step: int = 0) -> Record:
        """The game as plain values. An autosave asks only for the steps that it lacks."""
        start = self._turns[0].state
        return {
            "format": FORMAT,
            "version": VERSION,
            "kind": "sliding" if isinstance(start, Board) else "2048",
            "start": start.rows,
            "seed": self._seed,
            "position": self._position,
            "steps": [
                [turn.move, *turn.spawn[0], turn.spawn[1]] if turn.spawn else turn.move
                for turn in self._turns[first_step + 1 :]
            ],
        }

    @classmethod
    def _from_record(cls, value: object) -> Self:
        record = checked_record(value)
        if record["kind"] not in _KINDS:
            raise SaveFileError(f"{brief(record['kind'])} is not a kind of game.")
        try:
            start: Any = _KINDS[record["kind"]](record["start"])
        except ValueError as error:
            raise SaveFileError(f"its start position is wrong. {error}") from None
        game = cls(start, seed=record["seed"])
        for number, step in enumerate(record["steps"], 1):
            try:
                game._replay(step)
            except ValueError as error:
                raise SaveFileError(f"step {number} is illegal. {error}") from None
        game._position = record["position"]
        return game

    def _replay(self, step: Any) -> None:
        match step:
            case _ if isinstance(self.state, Board):
                self._play(step)
            case [direction, row, col, tile] if is_whole(tile) and tile in (2, 4):
                self._play(direction, ((row, col), tile))
            case _:
                raise ValueError(f"It should be [direction, row, col, 2 or 4], not {brief(step)}.")
