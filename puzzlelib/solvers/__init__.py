"""Programs that play: `solve` for a game without chance, and `best_move` for 2048.

The other names are the plain searches in `searches.py`, `lookahead.py` and `by_rows.py`. They
trust their input. The quick searches are in `_arrays`, and all that needs numba in `_compiled`.
"""

from ._best_move import best_move
from ._solve import solve
from .by_rows import row_by_row
from .lookahead import expectimax
from .searches import (
    a_star,
    breadth_first,
    manhattan_distance,
    misplaced_tiles,
    next_positions,
    trace_back,
)

__all__ = [
    "a_star",
    "best_move",
    "breadth_first",
    "expectimax",
    "manhattan_distance",
    "misplaced_tiles",
    "next_positions",
    "row_by_row",
    "solve",
    "trace_back",
]
