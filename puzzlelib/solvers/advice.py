"""Hints for the widgets. They print nothing, and never wait for the compiler."""

import functools
from collections.abc import Callable
from typing import Any

from ..game2048 import Grid
from ..position import Position, inherits
from ._any_game import TooLargeError, shortest_way
from ._best_move import choose_move
from ._compiled.cache import Tables
from ._compiled.warm_up import is_ready, tables_of
from ._goals import usual_puzzle
from ._solve import check_solvable, is_sliding
from ._strategy import Strategy
from .slices import Work

__all__ = ["TooLargeError", "check_solvable", "search_for", "solver_for"]

Adviser = Callable[[Any], Work[Any]]  # gives a move, or None if there is none to give

_MOST_MOVES_FOR_A_HINT = 400_000  # some seconds of a learner's `move`

_tables_unless_compiling = functools.partial(tables_of, await_compiler=False)


def solver_for(rules: type[Position]) -> Adviser | None:
    """The library's solver for a game, unless its class has changed a rule that it relies on."""
    if is_sliding(rules):
        return _SlidingPlanner()
    if inherits(rules, Grid, "move", "merge", "chance", "new_tiles"):
        return functools.partial(choose_move, depth=None, get_tables=_tables_unless_compiling)
    return None


def search_for(rules: type[Position]) -> Adviser | None:
    """Hints by a game's own rules. Luck would spoil a plan, and so would a second player."""
    can_be_won = bool(rules.is_won)  # the property itself, or the False of a game with no end
    return (
        _Planner() if can_be_won and rules.ranked and inherits(rules, Position, "chance") else None
    )


class _Planner:
    """Hints for one game. It keeps a plan while that is followed: new ones could go in circles."""

    def __init__(self) -> None:
        self._position: Any = None
        self._moves: list[Any] = []  # the plan from that position

    def __call__(self, position: Position) -> Work[Any]:
        if self._moves and position.rows == self._position.move(self._moves[0]).rows:
            del self._moves[0]
        elif not self._moves or position.rows != self._position.rows:
            self._moves = []
            self._moves = yield from self._plan(position)
        self._position = position
        return next(iter(self._moves), None)

    def _plan(self, position: Any) -> Work[list[Any]]:
        try:
            return (yield from shortest_way(position, most_moves=_MOST_MOVES_FOR_A_HINT))
        except TooLargeError as error:
            raise TooLargeError(
                f"This game is too large for a hint: {error}. Ask again nearer the end."
            ) from None


class _SlidingPlanner(_Planner):
    """While a search is being compiled, the plain one plans. The other takes over once ready."""

    _awaited = ""

    def __call__(self, position: Position) -> Work[Any]:
        if is_ready(self._awaited):
            self._moves = []
        return super().__call__(position)

    def _plan(self, position: Any) -> Work[list[Any]]:
        check_solvable(position)
        self._awaited = ""
        return Strategy(self._tables).short(usual_puzzle(position.rows))

    def _tables(self, name: str) -> Work[Tables | None]:
        if self._awaited:  # one compiler at a time
            return None
        tables = yield from _tables_unless_compiling(name)
        self._awaited = name if tables is None else ""
        return tables
