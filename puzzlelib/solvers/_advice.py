"""Hints for the widgets. Call these from a background thread: they print nothing, and they
never wait for the compiler or for tables.
"""

from collections.abc import Callable
from typing import Any

from ..game2048 import Grid
from ..position import Position, inherits
from ..sliding import Board
from ._best_move import check_playable, choose_move
from ._compiled.warm_up import tables_if_ready
from ._goals import usual_puzzle
from ._solve import check_solvable
from ._stopping import Check
from ._strategy import Strategy


class _CancelledError(Exception):
    """Nobody wants the answer any more."""


def plan(board: Board, cancelled: Callable[[], bool]) -> list[int] | None:
    """The tiles to move to reach the goal, or None if cancelled. May raise UnsolvableError.

    Keep a plan while the player follows it. A new plan from half way need not be shorter.
    """
    check_solvable(board)
    try:
        return Strategy(tables_if_ready, _stop_when(cancelled)).short(usual_puzzle(board.rows))
    except _CancelledError:
        return None


def advise(grid: Grid, cancelled: Callable[[], bool]) -> str | None:
    """A good direction, or None if cancelled. A finished game raises ValueError."""
    check_playable(grid)
    try:
        return choose_move(grid, None, tables_if_ready, _stop_when(cancelled))
    except _CancelledError:
        return None


class _Planner:
    """Hints for one game. A new plan for each hint could go in circles."""

    def __init__(self) -> None:
        self._route: tuple[Board, list[int], int] | None = None  # a board, a plan, its place in it

    def __call__(self, board: Board, cancelled: Callable[[], bool]) -> int | None:
        if self._route:
            start, tiles, place = self._route
            if board != start and place + 1 < len(tiles):
                start, place = start.move(tiles[place]), place + 1
            if board == start:
                self._route = start, tiles, place
                return tiles[place]
        found = plan(board, cancelled)
        if not found or cancelled():
            return None
        self._route = board, found, 0
        return found[0]


def adviser_for(rules: type[Position]) -> Callable[[Any, Callable[[], bool]], Any] | None:
    """The solver for a game, unless its class has changed a rule that the solver relies on."""
    if inherits(rules, Board, "move", "push", "chance", "is_won", "is_solved"):
        return _Planner()
    return advise if inherits(rules, Grid, "move", "merge", "chance", "new_tiles") else None


def _stop_when(cancelled: Callable[[], bool]) -> Check:
    def check(task: str = "", done: float = 0.0) -> None:
        if cancelled():
            raise _CancelledError

    return check
