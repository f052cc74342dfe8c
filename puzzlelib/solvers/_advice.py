"""Hints for the widgets. Call these from a background thread: they print nothing, and they
never wait for the compiler or for tables.
"""

from collections.abc import Callable

from ..game2048 import Grid
from ..sliding import Board
from ._best_move import check_playable, choose_move
from ._compiled.warm_up import tables_if_ready
from ._solve import check_solvable, short_solution
from ._stopping import Check


class _CancelledError(Exception):
    """Nobody wants the answer any more."""


def plan(board: Board, cancelled: Callable[[], bool]) -> list[int] | None:
    """The tiles to move to reach the goal, or None if cancelled. May raise UnsolvableError.

    Keep a plan while the player follows it. A new plan from half way need not be shorter.
    """
    check_solvable(board)
    try:
        return short_solution(board.rows, tables_if_ready, _stop_when(cancelled))
    except _CancelledError:
        return None


def advise(grid: Grid, cancelled: Callable[[], bool]) -> str | None:
    """A good direction, or None if cancelled. A finished game raises ValueError."""
    check_playable(grid)
    try:
        return choose_move(grid, None, tables_if_ready, _stop_when(cancelled))
    except _CancelledError:
        return None


def _stop_when(cancelled: Callable[[], bool]) -> Check:
    def check() -> None:
        if cancelled():
            raise _CancelledError

    return check
