"""`solve`: choose the searches that suit a board."""

from .._checks import brief
from .._errors import UnsolvableError
from .._table import Rows
from ..sliding import Board, count_inversions
from ._row_by_row import ShrinkingPuzzle
from ._searches import a_star, manhattan_distance
from ._stopping import Check, time_limit

_ALWAYS_SHORTEST_CELLS = 9
_MOST_OPTIMAL_CELLS = 16


class _OutOfNodesError(Exception):
    """A search has used up its budget."""


def solve(board: Board, *, optimal: bool = False, timeout: float | None = None) -> list[int]:
    """The tiles to move, in order, to solve a board. A board always gets the same answer.

    >>> solve(Board.parse("1 2 3/4 _ 6/7 5 8"))
    [5, 8]
    """
    check = time_limit(timeout)
    check_solvable(board)
    height, width = board.shape
    if optimal and height * width > _MOST_OPTIMAL_CELLS:
        raise ValueError(
            f"optimal=True works on boards of up to {_MOST_OPTIMAL_CELLS} cells, and this "
            f"{height}×{width} board has {height * width}. Leave it out to get a short solution."
        )
    if optimal:
        tiles = _budgeted_a_star(board.rows, 500_000, check)
        if tiles is None:
            raise RuntimeError("This board is too hard for optimal=True. Leave it out.")
        return tiles
    return solve_readably(board.rows, check)


def check_solvable(board: object) -> None:
    """Refuse anything but a solvable Board, and say why."""
    if not isinstance(board, Board):
        raise ValueError(
            f"solve takes a Board, not {brief(board)}. Try solve(Board.random(3)), "
            "or solve(game.state) for a Game. For 2048, use best_move."
        )
    if board.is_solvable:
        return
    height, width = board.shape
    count = count_inversions(board.rows)
    reason = f"its number of inversions (pairs of tiles in the wrong order) is {count}"
    if width % 2 == 0:
        below = height - 1 - board.blank[0]
        reason += f" and the number of rows below the blank is {below}, making {count + below}"
    raise UnsolvableError(
        f"This board cannot be solved: {reason}, which is odd. No move changes this parity, "
        "and the goal's is even. Swap any two tiles, such as 1 and 2, to make it solvable."
    )


def solve_readably(rows: Rows, check: Check) -> list[int]:
    """A solution from the readable searches alone."""
    puzzle = ShrinkingPuzzle(rows, check)
    puzzle.shrink_to(_ALWAYS_SHORTEST_CELLS)
    rest, real = puzzle.remainder()
    return puzzle.moves + [real[tile] for tile in _budgeted_a_star(rest, 10**6, check) or []]


def _budgeted_a_star(rows: Rows, nodes: int, check: Check) -> list[int] | None:
    def estimate(position: Rows) -> int:
        nonlocal nodes
        check()
        nodes -= 1
        if nodes < 0:
            raise _OutOfNodesError
        return manhattan_distance(position)

    try:
        return a_star(rows, Board.solved(len(rows), len(rows[0])).rows, estimate)
    except _OutOfNodesError:
        return None
