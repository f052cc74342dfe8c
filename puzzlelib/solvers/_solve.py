"""`solve`: check what is asked, and put it to the search that suits the game."""

from typing import Any

from .._support.checks import brief, whole_number
from .._support.errors import UnsolvableError
from ..game2048 import Grid
from ..position import Position, check_rules, inherits
from ..sliding import Board, count_inversions
from ._any_game import TooLargeError, shortest_way
from ._compiled.warm_up import tables_of
from ._goals import renumbered
from ._strategy import Strategy
from .slices import Work, wait_for

_MOST_EFFORT = 100
_MOST_CELLS_TO_SPELL_OUT = 36


def solve(
    board: Position,
    *,
    goal: Position | None = None,
    optimal: bool = False,
    effort: int = 1,
    timeout: float | None = None,
) -> list[Any]:
    """The moves, in order, that solve a board. The same call always gets the same answer.

    `goal` is any Board of the same shape. Left out, it is the tiles in order with the blank last.

    The solution is a shortest one up to 9 cells and on ordinary 4×4 boards, and otherwise short.
    `effort=10` works about ten times as long for a shorter one, and 100 is the most.
    `optimal=True` gives a shortest one or raises, on boards of up to 16 cells. After `timeout`
    seconds the search raises TimeoutError. The first hard board takes some seconds more, to
    prepare the solver.

    A game of your own, if it has no `chance`, gets a shortest way to win: by `breadth_first`, or
    by `a_star` if it has an `estimate`. One that is too large raises RuntimeError.

    >>> solve(Board.parse("1 2 3/4 _ 6/7 5 8"))
    [5, 8]
    >>> solve(Board.parse("1 2/_ 3"), goal=Board.parse("_ 2/1 3"))
    [1]
    """
    _check_request(board, goal)
    if optimal not in (True, False):
        raise ValueError(f"optimal must be True or False, not {brief(optimal)}.")
    strategy = Strategy(tables_of, whole_number(effort, "effort", least=1, most=_MOST_EFFORT))
    if not is_sliding(type(board), has_goal=goal is not None):
        return wait_for(_by_own_rules(board, goal), timeout)
    start = Board(board.rows)
    puzzle, real = renumbered(start, _reachable_goal(start, goal))
    search = strategy.shortest if optimal else strategy.short
    return [real[tile] for tile in wait_for(search(puzzle), timeout)]


def is_sliding(rules: type[Position], *, has_goal: bool = False) -> bool:
    """Does a game keep all the rules that the sliding searches rely on?"""
    winning = () if has_goal else ("is_won", "is_solved")
    return inherits(rules, Board, "move", "push", "chance", *winning)


def check_solvable(board: Board) -> None:
    """Refuse a board that cannot reach the usual goal, and say why."""
    if not board.is_solvable:
        raise UnsolvableError(_why_unsolvable(board))


def _check_request(board: object, goal: object) -> None:
    if not isinstance(board, Position):
        rules = board if isinstance(board, type) and issubclass(board, Position) else Board
        raise ValueError(
            f"solve takes a Board, or a position of another game, not {brief(board)}. "
            f"Try solve({rules.__name__}.random(3)), or solve(game.state) for a Game."
        )
    rules = type(board)
    check_rules(rules)
    if not inherits(rules, Position, "chance"):
        raise ValueError(
            f"{rules.__name__} has a `chance`, so no list of moves is sure to win."
            + " For 2048, use best_move." * isinstance(board, Grid)
        )
    if goal is None:
        return
    kind = Board if isinstance(board, Board) else Position
    if not isinstance(goal, kind):
        example = 'Board.parse("_ 1 2/3 4 5/6 7 8")' if kind is Board else f"{rules.__name__}(rows)"
        raise ValueError(f"goal must be a {kind.__name__}, not {brief(goal)}. Try goal={example}.")
    if goal.shape != board.shape:
        raise ValueError(
            f"The board is {board.shape[0]}×{board.shape[1]} and the goal is "
            f"{goal.shape[0]}×{goal.shape[1]}. Give both the same shape."
        )


def _by_own_rules(start: Position, goal: Position | None) -> Work[list[Any]]:
    try:
        return (yield from shortest_way(start, goal))
    except TooLargeError as error:
        guide = "a sharper `estimate`" if type(start).estimate else "an `estimate` to guide it"
        raise RuntimeError(
            f"This game is too large to solve: {error}, and more would fill the memory. "
            f"Try a smaller one{'' if goal else f', or give the search {guide}'}."
        ) from None


def _reachable_goal(board: Board, goal: Position | None) -> Board:
    if goal is None:
        if not board.is_solvable:
            raise UnsolvableError(f"{_why_unsolvable(board)} {_other_goals(board)}")
        return Board.solved(*board.shape)
    if (end := Board(goal.rows)).is_solvable != board.is_solvable:
        raise UnsolvableError(
            "This board cannot reach that goal: one has even parity and the other odd, and no "
            "move changes parity. Swap any two tiles, such as 1 and 2, in one of them."
        )
    return end


def _why_unsolvable(board: Board) -> str:
    height, width = board.shape
    count = count_inversions(board.rows)
    reason = f"its number of inversions (pairs of tiles in the wrong order) is {count}"
    if width % 2 == 0:
        below = height - 1 - board.blank[0]
        reason += f" and the number of rows below the blank is {below}, making {count + below}"
    return (
        f"This board cannot be solved: {reason}, which is odd. No move changes this parity, "
        "and that of the usual goal, in order with the blank last, is even. "
        "Swap any two tiles, such as 1 and 2, to make it solvable."
    )


def _other_goals(unsolvable: Board) -> str:
    """All the boards that cannot reach the usual goal can reach each other."""
    height, width = unsolvable.shape
    goal = Board(range(row * width, (row + 1) * width) for row in range(height))
    if goal.is_solvable:
        return "If your course has another goal, give it as goal=, or as --goal in a terminal."
    spelt_out = repr(goal) if height * width <= _MOST_CELLS_TO_SPELL_OUT else ""
    return (
        "Some books put the blank first, and this board can reach that goal. "
        f"Give it as goal={spelt_out}, or as --goal in a terminal."
    )
