"""`best_move`: choose how far to look ahead in 2048, and with which search."""

from .._checks import brief, whole_number
from ..game2048 import Grid
from ._evaluation import evaluate
from ._expectimax import expectimax
from ._stopping import Check, keep_going

_MOST_DEPTH = 8
_USUAL_CELLS = 60_000


def best_move(grid: Grid, *, depth: int | None = None) -> str:
    """The direction that looks best in 2048. A grid always gets the same answer.

    `depth` is how many new tiles to look ahead.
    """
    check_playable(grid)
    if depth is not None:
        depth = whole_number(depth, "depth", most=_MOST_DEPTH)
    return choose_readably(grid, depth, keep_going)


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


def choose_readably(grid: Grid, depth: int | None, check: Check) -> str:
    """The best direction by the readable search alone."""
    if depth is None:
        height, width = grid.shape
        depth = int(32 * (len(grid.empty_cells) + 1) * height * width < _USUAL_CELLS)

    def checked_evaluate(leaf: Grid) -> float:
        check()
        return evaluate(leaf)

    return max(grid.legal_moves, key=lambda d: expectimax(grid.move(d), depth, checked_evaluate))
