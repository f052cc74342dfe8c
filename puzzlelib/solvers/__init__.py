"""Programs that play: `solve` for a sliding board and `best_move` for 2048.

The other names are the plain searches that the lessons build. They trust their input.
"""

from ._best_move import best_move
from ._expectimax import expectimax
from ._row_by_row import row_by_row
from ._searches import (
    a_star,
    breadth_first,
    manhattan_distance,
    misplaced_tiles,
    next_positions,
    trace_back,
)
from ._solve import solve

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
