"""`best_move`: choose how far to look ahead in 2048, and with which search."""

import functools
from collections.abc import Callable

from .._support.checks import brief, whole_number
from ..game2048 import Grid
from ._compiled.cache import Tables
from ._compiled.warm_up import GetTables, tables_of
from ._evaluation import evaluate
from .lookahead import expectimax
from .slices import Work, wait_for

_Worth = Callable[[Grid], float]
Check = Callable[[], None]

_TASK = "Looking ahead"

_MOST_DEPTH = 6
_CALM_DEPTH, _DANGER_DEPTH = 4, 7
_BITBOARD_TILES = frozenset([0, *(2**rank for rank in range(1, 16))])

# The budgets of the readable search count cells, since a larger grid takes longer to evaluate.
_USUAL_CELLS = 80_000
_MOST_CELLS = 20_000_000
_GRIDS_PER_EMPTY_CELL = 8  # two tiles that may appear there, then four moves


def best_move(grid: Grid, *, depth: int | None = None) -> str:
    """The direction that looks best in 2048. A grid always gets the same answer.

    `depth` is how many new tiles to look ahead, from 0 to 6. Left out, it suits the grid, and
    a move seldom takes a tenth of a second. The usual 4×4 game is searched by compiled code.
    Anything else is searched in plain Python, and less deeply than asked if that takes minutes.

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
    tables = (yield from get_tables("bitboard")) if _fits_a_bitboard(grid) else None
    watch = yield _TASK, 0.0
    worths: dict[str, float] = {}

    def check() -> None:
        watch(_TASK, len(worths) / len(results))

    if tables is None:
        worth = _readable_worth([*results.values()], depth, check)
    else:
        worth = _compiled_worth(tables, grid, depth, check)
    for direction, result in results.items():
        worths[direction] = worth(result)
    return max(worths, key=worths.__getitem__)


def _fits_a_bitboard(grid: Grid) -> bool:
    """Four bits hold the tiles up to 32768, so no merge in the search may make 65536."""
    tiles = [tile for row in grid.rows for tile in row]
    return (
        grid.shape == (4, 4)
        and _BITBOARD_TILES.issuperset(tiles)
        and sum(tiles) + 4 * _MOST_DEPTH < 2**16
    )


def _compiled_worth(tables: Tables, grid: Grid, depth: int | None, check: Check) -> _Worth:
    from ._compiled import bitboard

    if depth is None:
        return functools.partial(bitboard.deep_worth, tables, depth=_depth_for(grid))
    compiled_depth = min(depth, bitboard.DEPTH_PER_CALL)

    def one_call(grid: Grid) -> float:
        check()
        return bitboard.worth(tables, grid, compiled_depth)

    worth: _Worth = one_call
    for _ in range(depth - compiled_depth):
        worth = _one_deeper(worth)
    return worth


def _depth_for(grid: Grid) -> int:
    """Games are lost with many different tiles and little room, when depth also costs least."""
    different_tiles = len({tile for row in grid.rows for tile in row if tile})
    danger = different_tiles - len(grid.empty_cells) // 3
    return min(max(danger - 4, _CALM_DEPTH), _DANGER_DEPTH)


def _readable_worth(results: list[Grid], depth: int | None, check: Check) -> _Worth:
    """Search deeper and deeper, while the next depth looks likely to stay within the budget."""
    height, width = results[0].shape
    most_grids = (_USUAL_CELLS if depth is None else _MOST_CELLS) / (height * width)
    growth = _GRIDS_PER_EMPTY_CELL * max(len(result.empty_cells) for result in results)
    evaluated = 0

    @functools.cache
    def counted_evaluate(grid: Grid) -> float:
        nonlocal evaluated
        check()
        evaluated += 1
        return evaluate(grid)

    worth: _Worth = counted_evaluate
    for _ in range(_MOST_DEPTH if depth is None else depth):
        for result in results:
            worth(result)
        if evaluated * growth > most_grids:
            break
        worth = _one_deeper(worth)
    return worth


def _one_deeper(worth: _Worth) -> _Worth:
    """Look one new tile further ahead. Many orders of play meet in one grid, so remember them."""
    return functools.cache(lambda grid: expectimax(grid, 1, worth))
