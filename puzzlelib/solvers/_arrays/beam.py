"""Short solutions of larger boards: a beam search, which keeps the best positions at each depth.

`steps` is the module that makes each depth from the last: `beam_steps`, or its compiled twin.
"""

import math
from itertools import product
from types import ModuleType

import numpy as np

from ..._support.rows import Rows
from .._goals import Puzzle, distance_to
from ..slices import Work
from .cells import Array, homes_of, tiles_on_route
from .scoring import scoring_for

MOVES_PER_STEP = 1.5  # about what it takes to bring a tile one cell nearer home

_WIDEST = 400_000  # about 200 MB; more effort goes into more searches
_POSITIONS_BETWEEN_TIDIES = 16_000_000  # at four bytes of history each
_PATIENCE = 100  # depths without a new best score, after which the search has lost its way


def search(
    steps: ModuleType, puzzle: Puzzle, beam_width: int, effort: int, both_ways: bool = True
) -> Work[list[int] | None]:
    """A short solution of a solvable, unsolved puzzle, or None if the search loses its way.

    Both ways are from the board to the goal and from the goal to the board. The shorter of the
    two beats one search that is twice as wide. More effort adds wider searches to those, so that
    it never gives a longer solution.
    """
    extra = (effort - 1) * beam_width
    rounds = math.ceil(extra / _WIDEST)
    widths = [beam_width, *(extra // rounds - number for number in range(rounds))]
    ways = (1, -1) if both_ways else (1,)
    routes, done = [], 0.0
    for width, way in product(widths, ways):
        start, end = (puzzle.rows, puzzle.goal)[::way]
        share = width / (len(ways) * sum(widths))
        if route := (yield from _route(steps, start, end, width, done, share)):
            routes.append(route[::way])
        done += share
    return tiles_on_route(puzzle.rows, min(routes, key=len)[1:]) if routes else None


def _route(
    steps: ModuleType, rows: Rows, goal: Rows, beam_width: int, done: float, share: float
) -> Work[list[int] | None]:
    """Every cell that the blank stands on, from first to last. This is a share of all the work."""
    shape, homes = (len(rows), len(rows[0])), homes_of(rows, goal)
    blank_home = [tile for row in goal for tile in row].index(0)
    scoring = scoring_for(shape, blank_home)
    # numpy promises that RandomState, unlike its newer generators, never changes its stream.
    keys = np.random.RandomState(0).randint(0, 2**31, (len(homes), len(homes)), np.int32)
    blank = homes.index(blank_home)
    gap = next(place for place, cell in enumerate(scoring.order) if homes[cell] != cell)

    # Whole 8-byte words are quicker to copy than single tiles.
    boards = np.zeros((1, len(homes) // 8 * 8 + 8), np.uint8)
    boards[0, : len(homes) + 1] = [*homes, blank_home]
    facts = np.array([[blank, 0, gap, homes.index(scoring.order[gap]), -1, -1]], np.int32)
    seen = np.zeros(1 << (4 * beam_width).bit_length(), np.int32)

    history: list[Array] = []  # for each depth and position: its parent, then a byte for its blank
    likely_depth = MOVES_PER_STEP * distance_to(goal)(rows)
    best_score, best_depth = math.inf, 0
    while len(boards) and len(history) - best_depth < _PATIENCE:
        yield "Looking for a short solution", done + share * min(len(history) / likely_depth, 1)
        children, winner = steps.expand(boards, facts, shape[1], scoring)
        if winner >= 0:
            return [blank, *_trace(history, winner), blank_home]
        boards, facts, links, score = steps.select(children, boards, facts, beam_width, seen, keys)
        history.append(links)
        if len(history) % (_POSITIONS_BETWEEN_TIDIES // beam_width) == 0:
            _forget_dead_ends(history)
        if score < best_score:
            best_score, best_depth = score, len(history)
    return None


def _forget_dead_ends(history: list[Array]) -> None:
    """Few positions have descendants for long, so memory need not grow with the depth."""
    for depth in range(len(history) - 1, 0, -1):
        alive, parents = np.unique(history[depth] // 256, return_inverse=True)
        history[depth] = parents * 256 + history[depth] % 256
        history[depth - 1] = history[depth - 1][alive]


def _trace(history: list[Array], position: int) -> list[int]:
    cells = []
    for links in reversed(history):
        position, cell = divmod(int(links[position]), 256)
        cells.append(cell)
    return cells[::-1]
