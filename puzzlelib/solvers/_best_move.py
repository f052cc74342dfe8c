"""`best_move`: choose how far to look ahead in 2048, and with which search."""

import functools
from collections.abc import Callable

from .._support.checks import brief, whole_number
from ..game2048 import Grid
from ._compiled.warm_up import GetTables, tables_of
from ._evaluation import evaluate
from .lookahead import expectimax
from .slices import Restarter, Work, wait_for

_Worth = Callable[[Grid], float]

_TASK = "Looking ahead"

_MOST_DEPTH = 6
_MOST_COMPILED_DEPTH = 5  # a deeper call could not be stopped for seconds
_CALM_DEPTH, _DANGER_DEPTH = 4, 7
_BITBOARD_TILES = frozenset([0, *(2**rank for rank in range(1, 16))])

# The budgets of the readable search count cells, since a larger grid takes longer to evaluate.
_USUAL_CELLS = 80_000
_MOST_CELLS = 20_000_000
_GRIDS_PER_EMPTY_CELL = 8  # two tiles that may appear there, then four moves


def best_move(grid: Grid, *, depth: int | None = None) -> str:
    """The direction that looks best in 2048. A grid always gets the same answer.

    `depth` is how many new tiles to look ahead, from 0 to 6. Left out, it suits the grid, and
    a move seldom takes a tenth of a second. The usual 4×4 game has a quick search of its own.
    Anything else is searched less deeply than asked, if that would take minutes.

    >>> best_move(Grid.parse("2 4 8/4 8 16/0 0 0"))
    'down'
    """
    check_playable(grid)
    if depth is not None:
        depth = whole_number(depth, "depth", most=_MOST_DEPTH)
    return wait_for(choose_move(grid, depth, tables_of))


def check_playable(grid: object) -> None:
    """Refuse anything but a Grid with a move left, and say why."""
    if not isinstance(grid, Grid):
        raise ValueError(
            f"best_move takes a Grid, not {brief(grid)}. Try best_move(Grid.random()), "
            "or best_move(game.state) for a Game. For a sliding puzzle, use solve."
        )
    if grid.legal_moves:
        return
    if grid.empty_cells:
        raise ValueError("This grid has no tiles, so it has no move. Start from Grid.random().")
    raise ValueError(
        "The game is over: no direction changes this grid, so there is no best move. "
        "Check game.is_over before asking."
    )


def choose_move(grid: Grid, depth: int | None, get_tables: GetTables) -> Work[str]:
    """The best direction of a grid that has one. A tie goes to the first in DIRECTIONS."""
    results = {direction: grid.move(direction) for direction in grid.legal_moves}
    if len(results) == 1:
        return next(iter(results))
    if _fits_a_bitboard(grid):
        worths = yield from _quick_worths(grid, [*results.values()], depth, get_tables)
    else:
        worths = yield from _readable_worths([*results.values()], depth)
    return [*results][worths.index(max(worths))]


def _fits_a_bitboard(grid: Grid) -> bool:
    """Four bits hold the tiles up to 32768, so no merge in the search may make 65536."""
    return (
        grid.shape == (4, 4)
        and all(map(_BITBOARD_TILES.issuperset, grid.rows))
        and _largest_tile_to_come(grid) < 2**16
    )


def _largest_tile_to_come(grid: Grid) -> int:
    """No tile in a search is larger than this."""
    return sum(map(sum, grid.rows)) + 4 * _MOST_DEPTH


def _quick_worths(
    grid: Grid, results: list[Grid], depth: int | None, get_tables: GetTables
) -> Work[list[float]]:
    """Compiled or on arrays, the worths are the same. Only the compiled looks further in danger.

    The default search has the `DEEP` weights, and makes time for depth by cutting unlikely paths
    short: a new 4 uses as much depth as two 2s, and so the last new tile is always a 2.
    """
    import numpy as np

    from ._arrays import bitboards, lines

    cost_of_4 = 2 if depth is None else 1
    if (depth or 0) <= _MOST_COMPILED_DEPTH and (tables := (yield from get_tables("bitboard"))):
        from ._compiled import bitboard

        depth, worths = _depth_for(grid) if depth is None else depth, list[float]()
        for result in results:
            yield _TASK, len(worths) / len(results)
            worths.append(bitboard.worth(result, depth, cost_of_4, tables["lines"][cost_of_4 - 1]))
        return worths
    table = (yield from lines.tables_of_lines(_largest_tile_to_come(grid)))[cost_of_4 - 1]
    grids = np.array([lines.bits_of(result) for result in results], np.int64)
    depth = _CALM_DEPTH if depth is None else depth
    return [*(yield from bitboards.worths(grids, depth, cost_of_4, table))]


def _depth_for(grid: Grid) -> int:
    """Games are lost with many different tiles and little room, when depth also costs least."""
    different_tiles = len({tile for row in grid.rows for tile in row if tile})
    danger = different_tiles - len(grid.empty_cells) // 3
    return min(max(danger - 4, _CALM_DEPTH), _DANGER_DEPTH)


def _readable_worths(results: list[Grid], depth: int | None) -> Work[list[float]]:
    """Search deeper and deeper, while the next depth looks likely to stay within the budget."""
    height, width = results[0].shape
    most_grids = (_USUAL_CELLS if depth is None else _MOST_CELLS) / (height * width)
    growth = _GRIDS_PER_EMPTY_CELL * max(len(result.empty_cells) for result in results)
    restarter, evaluated = Restarter(_TASK), 0

    @functools.cache
    def counted_evaluate(grid: Grid) -> float:
        nonlocal evaluated
        restarter.report(min(evaluated / most_grids, 1))
        evaluated += 1
        return evaluate(grid)

    def worths() -> list[float]:
        return [worth(result) for result in results]

    worth: _Worth = counted_evaluate
    for _ in range(_MOST_DEPTH if depth is None else depth):
        yield from restarter.work(worths)
        if evaluated * growth > most_grids:
            break
        worth = _one_deeper(worth)
    return (yield from restarter.work(worths))


def _one_deeper(worth: _Worth) -> _Worth:
    """Look one new tile further ahead. Many orders of play meet in one grid, so remember them."""
    return functools.cache(lambda grid: expectimax(grid, 1, worth))
