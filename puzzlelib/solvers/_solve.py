"""`solve`: choose the searches that suit a board. Every budget counts nodes, never seconds."""

import functools
import math
from collections.abc import Callable

from .._support.checks import brief
from .._support.errors import UnsolvableError
from .._support.rows import Rows
from ..sliding import Board, count_inversions
from ._compiled.warm_up import GetTables, wait_for_tables
from ._stopping import Check, time_limit
from .by_rows import ShrinkingPuzzle
from .searches import a_star, manhattan_distance

_ALWAYS_SHORTEST_CELLS = 9
_MOST_OPTIMAL_CELLS = 16

# A* gets a short try at a board this near the goal, which often spares loading the compiled code.
_NEAR_THE_GOAL = 24
# The budgets of A* count cells, since a node of a larger board takes longer.
_SHORT_TRY_CELLS = 50_000
_WEIGHTED_CELLS = 250_000
_OPTIMAL_CELLS = 8_000_000
_WEIGHT = 2

_SHORTEST_NODES = 25_000_000
_BEAM_NODES = 7_000_000  # for each of its two directions
_WIDEST_BEAM = 60_000
_LONGEST_BEAM_SIDE = 12


class _OutOfNodesError(Exception):
    """A search has used up its budget."""


def solve(board: Board, *, optimal: bool = False, timeout: float | None = None) -> list[int]:
    """The tiles to move, in order, to solve a board. A board always gets the same answer.

    The solution is a shortest one up to 9 cells and on ordinary 4×4 boards, and otherwise short.
    `optimal=True` gives a shortest one or raises, on boards of up to 16 cells. After `timeout`
    seconds the search raises TimeoutError. The first hard board takes some seconds more, to
    prepare the solver.

    >>> solve(Board.parse("1 2 3/4 _ 6/7 5 8"))
    [5, 8]
    """
    check = time_limit(timeout)
    if optimal not in (True, False):
        raise ValueError(f"optimal must be True or False, not {brief(optimal)}.")
    check_solvable(board)
    get_tables = functools.partial(wait_for_tables, check=check)
    search = _shortest_solution if optimal else short_solution
    return search(board.rows, get_tables, check)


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


def short_solution(rows: Rows, get_tables: GetTables, check: Check) -> list[int]:
    """A solution of any solvable board: the best that the usual budgets allow."""
    tiles = _easy_solution(rows, check)
    if tiles is None and _cell_count(rows) <= _MOST_OPTIMAL_CELLS:
        tiles = _compiled_shortest(rows, _SHORTEST_NODES, get_tables, check)
    if tiles is not None:
        return tiles
    # Row by row makes the puzzle smaller until a better search can finish it.
    puzzle = ShrinkingPuzzle(rows, check)
    side = _LONGEST_BEAM_SIDE
    # When row by row makes most of the moves, a wide beam would save too few to be worth the wait.
    effort = 1.0 if max(len(rows), len(rows[0])) <= side else 0.2
    while True:
        puzzle.shrink_to(side)
        rest, real = puzzle.remainder()
        tiles = _easy_solution(rest, check)
        if tiles is None:
            tiles = _inexact_solution(rest, effort, get_tables, check)
        if tiles is not None:
            return _without_reversals(puzzle.moves + [real[tile] for tile in tiles])
        side, effort = max(len(rest), len(rest[0])) - 1, effort / 2


def _shortest_solution(rows: Rows, get_tables: GetTables, check: Check) -> list[int]:
    if _cell_count(rows) > _MOST_OPTIMAL_CELLS:
        raise ValueError(
            f"optimal=True works on boards of up to {_MOST_OPTIMAL_CELLS} cells, and this "
            f"{len(rows)}×{len(rows[0])} board has {_cell_count(rows)}. "
            "Leave it out to get a short solution."
        )
    tiles = _easy_solution(rows, check)
    if tiles is None:
        tiles = _compiled_shortest(rows, math.inf, get_tables, check)
    if tiles is None:
        tiles = _limited_a_star(rows, manhattan_distance, _OPTIMAL_CELLS, check)
    if tiles is None:
        raise RuntimeError(
            "This board is too hard for optimal=True without numba, which is not available in "
            "this Python. Leave out optimal=True to get a longer solution, or install numba."
        )
    return tiles


def _easy_solution(rows: Rows, check: Check) -> list[int] | None:
    """A shortest solution, if the board is small or nearly solved."""
    if _cell_count(rows) <= _ALWAYS_SHORTEST_CELLS:
        return _limited_a_star(rows, manhattan_distance, math.inf, check)
    if manhattan_distance(rows) <= _NEAR_THE_GOAL:
        return _limited_a_star(rows, manhattan_distance, _SHORT_TRY_CELLS, check)
    return None


def _compiled_shortest(
    rows: Rows, most_nodes: float, get_tables: GetTables, check: Check
) -> list[int] | None:
    tables = get_tables("shortest")
    if tables is None:
        return None
    from ._compiled import shortest

    return shortest.search(tables, rows, most_nodes, check).tiles


def _inexact_solution(
    rows: Rows, effort: float, get_tables: GetTables, check: Check
) -> list[int] | None:
    """A beam search or, without numba, an A* that overrates the distance left and so hurries."""
    distance = manhattan_distance(rows)
    if get_tables("beam") is not None:
        from ._compiled import beam

        likely_depth = 1.5 * distance
        width = math.ceil(effort * min(_BEAM_NODES / likely_depth, _WIDEST_BEAM))
        return beam.search(rows, width, check)
    if _cell_count(rows) <= _MOST_OPTIMAL_CELLS or distance <= 2 * _NEAR_THE_GOAL:
        return _limited_a_star(
            rows, lambda position: _WEIGHT * manhattan_distance(position), _WEIGHTED_CELLS, check
        )
    return None


def _limited_a_star(
    rows: Rows, estimate: Callable[[Rows], int], most_cells: float, check: Check
) -> list[int] | None:
    nodes_left = most_cells / _cell_count(rows)

    def counted_estimate(position: Rows) -> int:
        nonlocal nodes_left
        check()
        nodes_left -= 1
        if nodes_left < 0:
            raise _OutOfNodesError
        return estimate(position)

    try:
        return a_star(rows, Board.solved(len(rows), len(rows[0])).rows, counted_estimate)
    except _OutOfNodesError:
        return None


def _without_reversals(tiles: list[int]) -> list[int]:
    """Where two searches meet, a tile may move and at once move back."""
    kept: list[int] = []
    for tile in tiles:
        if kept and kept[-1] == tile:
            kept.pop()
        else:
            kept.append(tile)
    return kept


def _cell_count(rows: Rows) -> int:
    return len(rows) * len(rows[0])
