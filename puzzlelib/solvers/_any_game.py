"""The lessons' `breadth_first` and `a_star`, for any game, within a budget and in slices.

They know a game only through `next_positions`. As a learner would in a notebook, this gives that
name another meaning, and leaves the searches as they are.
"""

import functools
import math
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from numbers import Real
from types import FunctionType
from typing import Any

from .._support.checks import brief
from .._support.errors import IllegalMoveError, UnsolvableError
from .._support.rows import Rows
from ..position import Position, checked_result, moves_to_try
from .searches import a_star, breadth_first
from .slices import Restarter, Work

_MOST_BYTES = 400_000_000
# About what the search keeps for each position, besides its rows, and for each move.
_POSITION_BYTES, _MOVE_BYTES = 400, 130


class TooLargeError(RuntimeError):
    """A search has used up its budget."""


class _Goals(set[Rows]):
    """The goals met so far. The lessons ask `rows == goal`, and any one of these will do."""

    __eq__ = set.__contains__


def lessons_search(
    start: Rows,
    is_goal: Callable[[Rows], bool],
    next_positions: Callable[[Rows], Any],
    estimate: Callable[[Rows], float] | None,
    most_moves: float,
) -> Work[list[Any] | None]:
    """A list of moves to a goal, or None if there is none. It may try this many moves."""
    restarter = Restarter("Searching")
    known, goals = {start: start}, _Goals(filter(is_goal, [start]))
    moves_tried = size = 0

    @functools.cache
    def remembered(rows: Rows) -> list[tuple[Any, Rows]]:
        nonlocal moves_tried, size
        if goals and not estimate:  # breadth first, the first goal to be met is a nearest one
            return []
        spent = max(moves_tried / most_moves, (size + moves_tried * _MOVE_BYTES) / _MOST_BYTES)
        if spent > 1:
            raise TooLargeError(f"no way to the end was among the first {len(known):,} positions")
        restarter.report(spent)
        found = []
        for move, after in next_positions(rows):
            if after not in known:
                known[after] = after
                size += _POSITION_BYTES + sum(map(sys.getsizeof, chain([after], after, *after)))
                goals.update(filter(is_goal, [after]))
            found.append((move, known[after]))  # the same rows again need no second copy
        moves_tried += len(found)
        return found

    lesson, more = (a_star, [functools.cache(estimate)]) if estimate else (breadth_first, [])
    search = FunctionType(lesson.__code__, lesson.__globals__ | {"next_positions": remembered})
    moves: list[Any] | None = yield from restarter.work(lambda: search(start, goals, *more))
    return moves


def shortest_way(
    start: Position, goal: Position | None = None, most_moves: float = math.inf
) -> Work[list[Any]]:
    """The fewest moves that win a game without chance, or that reach a goal."""
    positions, name = {start.rows: start}, type(start).__name__
    if isinstance(type(start).estimate, property):
        raise ValueError(f"In {name}, take away the line @property above `def estimate`.")

    def next_positions(rows: Rows) -> Iterator[tuple[Any, Rows]]:
        position = positions[rows]
        for move in () if position.is_over else moves_to_try(position):
            try:
                after = checked_result(position.move(move), position, "move")
            except IllegalMoveError:
                continue
            yield move, positions.setdefault(after.rows, after).rows

    def is_goal(rows: Rows) -> bool:
        return rows == goal.rows if goal else positions[rows].is_won

    def estimate(rows: Rows) -> float:
        position: Any = positions[rows]
        if isinstance(moves_left := position.estimate(), Real):
            return float(moves_left)
        raise ValueError(
            f"{name}.estimate returned {brief(moves_left)}. It must return a "
            "number that is never more than the moves left."
        )

    guide = estimate if type(start).estimate and not goal else None  # it tells only of winning
    moves = yield from lessons_search(start.rows, is_goal, next_positions, guide, most_moves)
    if moves is None:
        end, count = "reach that goal" if goal else "win", len(positions) - 1
        reason = f"Moves lead to only {count:,} other position{'s' * (count != 1)}."
        raise UnsolvableError(
            f"There is no way to {end} from here. {reason if count else 'No move leads anywhere.'}"
        )
    return moves
