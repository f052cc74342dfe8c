"""`solve`: check what is asked, and put it to the strategy in the usual numbering."""

from .._support.checks import brief, whole_number
from .._support.errors import UnsolvableError
from ..sliding import Board, count_inversions
from ._compiled.warm_up import tables_of
from ._goals import renumbered
from ._strategy import Strategy
from .slices import wait_for

_MOST_EFFORT = 100
_MOST_CELLS_TO_SPELL_OUT = 36


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    optimal: bool = False,
    effort: int = 1,
    timeout: float | None = None,
) -> list[int]:
    """The tiles to move, in order, to solve a board. The same call always gets the same answer.

    `goal` is any Board of the same shape. Left out, it is the tiles in order with the blank last.

    The solution is a shortest one up to 9 cells and on ordinary 4×4 boards, and otherwise short.
    `effort=10` works about ten times as long for a shorter one, and 100 is the most.
    `optimal=True` gives a shortest one or raises, on boards of up to 16 cells. After `timeout`
    seconds the search raises TimeoutError. The first hard board takes some seconds more, to
    prepare the solver.

    >>> solve(Board.parse("1 2 3/4 _ 6/7 5 8"))
    [5, 8]
    >>> solve(Board.parse("1 2/_ 3"), goal=Board.parse("_ 2/1 3"))
    [1]
    """
    if optimal not in (True, False):
        raise ValueError(f"optimal must be True or False, not {brief(optimal)}.")
    strategy = Strategy(tables_of, whole_number(effort, "effort", least=1, most=_MOST_EFFORT))
    puzzle, real = renumbered(board, _checked_goal(board, goal))
    search = strategy.shortest if optimal else strategy.short
    return [real[tile] for tile in wait_for(search(puzzle), timeout)]


def check_solvable(board: Board) -> None:
    """Refuse a board that cannot reach the usual goal, and say why."""
    if not board.is_solvable:
        raise UnsolvableError(_why_unsolvable(board))


def _checked_goal(board: object, goal: object) -> Board:
    """The goal that is meant, if the board is one that can reach it."""
    if not isinstance(board, Board):
        raise ValueError(
            f"solve takes a Board, not {brief(board)}. Try solve(Board.random(3)), "
            "or solve(game.state) for a Game. For 2048, use best_move."
        )
    if goal is None:
        if not board.is_solvable:
            raise UnsolvableError(_why_unsolvable(board) + _blank_first_advice(board))
        return Board.solved(*board.shape)
    if not isinstance(goal, Board):
        raise ValueError(
            f'goal must be a Board, not {brief(goal)}. Try goal=Board.parse("_ 1 2/3 4 5/6 7 8").'
        )
    if goal.shape != board.shape:
        raise ValueError(
            f"The board is {board.shape[0]}×{board.shape[1]} and the goal is "
            f"{goal.shape[0]}×{goal.shape[1]}. Give both the same shape."
        )
    if goal.is_solvable != board.is_solvable:
        raise UnsolvableError(
            "This board cannot reach that goal: one has even parity and the other odd, and no "
            "move changes parity. Swap any two tiles, such as 1 and 2, in one of them."
        )
    return goal


def _why_unsolvable(board: Board) -> str:
    height, width = board.shape
    count = count_inversions(board.rows)
    reason = f"its number of inversions (pairs of tiles in the wrong order) is {count}"
    if width % 2 == 0:
        below = height - 1 - board.blank[0]
        reason += f" and the number of rows below the blank is {below}, making {count + below}"
    return (
        f"This board cannot be solved: {reason}, which is odd. No move changes this parity, "
        "and the goal's is even. Swap any two tiles, such as 1 and 2, to make it solvable."
    )


def _blank_first_advice(unsolvable: Board) -> str:
    """All the boards that cannot reach the usual goal can reach each other."""
    height, width = unsolvable.shape
    goal = Board(range(row * width, (row + 1) * width) for row in range(height))
    if goal.is_solvable:
        return ""
    advice = " Some books put the blank first, and this board can reach that goal."
    if height * width > _MOST_CELLS_TO_SPELL_OUT:
        return f"{advice} Give it as goal=, or as --goal in a terminal."
    return f"{advice} Give it as goal={goal!r}, or as --goal in a terminal."
