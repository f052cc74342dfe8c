"""Hints for the widgets. They print nothing, and never wait for the compiler."""

import functools
from collections.abc import Callable
from typing import Any

from ..game2048 import Grid
from ..position import Position, inherits
from ..sliding import Board
from ._best_move import choose_move
from ._compiled.warm_up import tables_of
from ._goals import usual_puzzle
from ._solve import check_solvable
from ._strategy import Strategy
from .slices import Work

__all__ = ["adviser_for", "check_solvable"]

_tables_unless_compiling = functools.partial(tables_of, await_compiler=False)


class _Planner:
    """Hints for one game. A new plan for each hint could go in circles."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._tiles: list[int] = []  # the plan from that board

    def __call__(self, board: Board) -> Work[int | None]:
        if self._board and self._tiles and board == self._board.move(self._tiles[0]):
            del self._tiles[0]
        elif board != self._board:
            check_solvable(board)
            strategy = Strategy(_tables_unless_compiling)
            self._tiles = yield from strategy.short(usual_puzzle(board.rows))
        self._board = board
        return next(iter(self._tiles), None)


def adviser_for(rules: type[Position]) -> Callable[[Any], Work[Any]] | None:
    """The solver for a game, unless its class has changed a rule that the solver relies on."""
    if inherits(rules, Board, "move", "push", "chance", "is_won", "is_solved"):
        return _Planner()
    if inherits(rules, Grid, "move", "merge", "chance", "new_tiles"):
        return functools.partial(choose_move, depth=None, get_tables=_tables_unless_compiling)
    return None
