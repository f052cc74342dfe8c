"""Short solutions of larger boards: a beam search, which keeps the best positions at each depth.

A position holds, for each cell, the home of its tile in one byte, so 256 cells are the limit.
`scoring` says which positions are best, and explains the gap and the wanted tile.
"""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
from numba import njit

from ..._support.rows import Rows
from .._goals import Puzzle, distance_to
from ..slices import Work
from .cells import Array, homes_of, tiles_on_route
from .scoring import JAM_COST, scoring_for

MOVES_PER_STEP = 1.5  # about what it takes to bring a tile one cell nearer home

_WIDEST = 400_000  # about 200 MB; more effort goes into more searches
_POSITIONS_BETWEEN_TIDIES = 16_000_000  # at four bytes of history each
_SCORE_RANGE = 1024  # a position this far behind the leader is dropped
_PATIENCE = 100  # depths without a new best score, after which the search has lost its way

# The columns of a position's facts. _SCORE leaves out the terms that depend on the blank.
_BLANK, _SCORE, _GAP, _WANTED, _CAME_FROM, _HASH = range(6)
# A child is not yet a position. It has the first four of those facts, and these.
_PARENT, _FULL_SCORE = 4, 5


def search(puzzle: Puzzle, beam_width: int, effort: int) -> Work[list[int] | None]:
    """A short solution of a solvable, unsolved puzzle, or None if the search loses its way.

    It searches both from the board to the goal and from the goal to the board. The shorter of the
    two beats one search that is twice as wide. More effort adds wider searches to those, so that
    it never gives a longer solution.
    """
    extra = (effort - 1) * beam_width
    rounds = math.ceil(extra / _WIDEST)
    widths = [beam_width, *(extra // rounds - number for number in range(rounds))]
    routes, done = [], 0.0
    for width, way in product(widths, (1, -1)):
        start, end = (puzzle.rows, puzzle.goal)[::way]
        share = width / (2 * sum(widths))
        if route := (yield from _route(start, end, width, done, share)):
            routes.append(route[::way])
        done += share
    return tiles_on_route(puzzle.rows, min(routes, key=len)[1:]) if routes else None


def _route(
    rows: Rows, goal: Rows, beam_width: int, done: float, share: float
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
    boards, new_boards = np.zeros((2, beam_width, len(homes) // 8 * 8 + 8), np.uint8)
    facts, new_facts = np.zeros((2, beam_width, 6), np.int32)
    boards[0, : len(homes) + 1] = [*homes, blank_home]
    facts[0] = blank, 0, gap, homes.index(scoring.order[gap]), -1, -1
    children = np.empty((4 * beam_width, 6), np.int32)
    seen = np.zeros(1 << (4 * beam_width).bit_length(), np.int32)

    history: list[Array] = []  # for each depth and position: its parent, then a byte for its blank
    likely_depth = MOVES_PER_STEP * distance_to(goal)(rows)
    count, best_score, best_depth = 1, math.inf, 0
    while count and len(history) - best_depth < _PATIENCE:
        yield "Looking for a short solution", done + share * min(len(history) / likely_depth, 1)
        born = _expand(boards, facts[:count], children, shape[1], *scoring)
        if born < 0:
            return [blank, *_trace(history, int(children[0, _PARENT])), blank_home]
        links = np.empty(beam_width, np.int32)
        count, score = _select(
            children[:born], boards, facts, new_boards, new_facts, links, seen, keys
        )
        history.append(links[:count])
        if len(history) % (_POSITIONS_BETWEEN_TIDIES // beam_width) == 0:
            _forget_dead_ends(history)
        boards, new_boards, facts, new_facts = new_boards, boards, new_facts, facts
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


@njit(nogil=True)
def _expand(
    boards: Array,
    facts: Array,
    children: Array,
    width: int,
    tile_cost: Array,
    conflict_cost: Array,
    pair_cost: Array,
    gap_cost: Array,
    wanted_cost: Array,
    order: Array,
    place: Array,
    lines: Array,
    heading: Array,
    beside: Array,
) -> int:
    """Score every move from every position. Gives their number, or -1 if one reaches the goal."""
    height = len(order) // width
    born = 0
    for parent in range(len(facts)):
        blank = np.uint32(facts[parent, _BLANK])
        for side in range(4):
            cell = np.uint32(beside[blank, side])
            if cell == len(order) or cell == facts[parent, _CAME_FROM]:
                continue
            tile = boards[parent, cell]
            score = facts[parent, _SCORE] + tile_cost[tile, blank] - tile_cost[tile, cell]
            for way in range(4):
                score += pair_cost[tile, way, boards[parent, np.uint32(beside[blank, way])]]
                score -= pair_cost[tile, way, boards[parent, np.uint32(beside[cell, way])]]

            new, old = np.uint32(heading[tile, blank]), np.uint32(heading[tile, cell])
            for way in range(8):
                met, left = np.uint32(beside[blank, way]), np.uint32(beside[cell, way])
                score += JAM_COST[way, new, np.uint32(heading[boards[parent, met], met])]
                score -= JAM_COST[way, old, np.uint32(heading[boards[parent, left], left])]
            score -= JAM_COST[side, new, old]  # the loop took the tile for its own neighbour

            # Conflicts change only when a tile enters or leaves its own row or column.
            axis = np.uint32(lines[0, blank] == lines[0, cell])
            line = lines[axis, tile]
            sign = int(line == lines[axis, blank]) - int(line == lines[axis, cell])
            if sign:
                start, stride, length = (line, width, height) if axis else (line * width, 1, width)
                crossing = lines[np.uint32(1 - axis), cell]
                for along in range(length):
                    other = boards[parent, np.uint32(start + along * stride)]
                    first, second = (other, tile) if along < crossing else (tile, other)
                    score += sign * conflict_cost[axis, first, second]

            gap, wanted = facts[parent, _GAP], facts[parent, _WANTED]
            if tile == cell and place[cell] < gap:
                gap, wanted = place[cell], blank
            elif wanted == cell and tile != blank:
                wanted = blank
            elif wanted == cell:
                gap += 1
                while gap < len(order) - 1 and boards[parent, order[gap]] == order[gap]:
                    gap += 1
                if gap == len(order) - 1:
                    children[0, _PARENT] = parent
                    return -1
                wanted = 0
                while boards[parent, wanted] != order[gap]:
                    wanted += 1

            child = np.uint32(born)
            children[child, _BLANK], children[child, _SCORE] = cell, score
            children[child, _GAP], children[child, _WANTED] = gap, wanted
            children[child, _PARENT] = parent
            children[child, _FULL_SCORE] = (
                score + gap_cost[np.uint32(gap), cell] + wanted_cost[np.uint32(wanted), cell]
            )
            born += 1
    return born


@njit(nogil=True)
def _select(
    children: Array,
    boards: Array,
    facts: Array,
    new_boards: Array,
    new_facts: Array,
    links: Array,
    seen: Array,
    keys: Array,
) -> tuple[int, int]:
    """Make positions of the best children not seen lately. Gives their number and best score."""
    chosen, lowest = _best_children(children, len(links))
    words, new_words = boards.view(np.uint64), new_boards.view(np.uint64)
    count = 0
    for child in chosen:
        parent, new = np.uint32(children[child, _PARENT]), np.uint32(count)
        cell, blank = np.uint32(children[child, _BLANK]), np.uint32(facts[parent, _BLANK])
        tile = boards[parent, cell]
        key = facts[parent, _HASH] ^ keys[tile, blank] ^ keys[tile, cell]
        for word in range(words.shape[1]):
            new_words[new, word] = words[parent, word]
        new_boards[new, blank], new_boards[new, cell] = tile, boards[parent, blank]
        for fact in range(_WANTED + 1):
            new_facts[new, fact] = children[child, fact]
        new_facts[new, _CAME_FROM], new_facts[new, _HASH] = blank, key
        links[new] = parent * 256 + cell
        slot = np.uint32(key & len(seen) - 1)
        count += seen[slot] != key  # the next child overwrites a repeat
        seen[slot] = key
    return count, lowest


@njit(nogil=True)
def _best_children(children: Array, room: int) -> tuple[Array, int]:
    """The numbers of the best children, found by counting scores, and the best score."""
    lowest = children[0, _FULL_SCORE]
    for child in range(len(children)):
        lowest = min(lowest, children[child, _FULL_SCORE])
    tally = np.zeros(_SCORE_RANGE + 1, np.int32)
    for child in range(len(children)):
        tally[np.uint32(min(children[child, _FULL_SCORE] - lowest, _SCORE_RANGE))] += 1
    cut = 0
    while cut < _SCORE_RANGE and tally[cut] <= room:
        room -= tally[cut]
        cut += 1
    chosen = np.empty(len(children), np.uint32)
    count = 0
    for child in range(len(children)):
        behind = children[child, _FULL_SCORE] - lowest
        wins_tie = (behind == cut) & (room > 0)
        room -= wins_tie
        chosen[np.uint32(count)] = child
        count += (behind < cut) | wins_tie
    return chosen[:count], lowest


KERNELS = {
    _expand: "u1[:, ::1], i4[:, ::1], i4[:, ::1], i8, i4[:, ::1], i4[:, :, ::1], i4[:, :, ::1], "
    "i4[:, ::1], i4[:, ::1], i4[::1], i4[::1], i4[:, ::1], i4[:, ::1], i4[:, ::1]",
    _select: "i4[:, ::1], u1[:, ::1], i4[:, ::1], u1[:, ::1], i4[:, ::1], i4[::1], i4[::1], "
    "i4[:, ::1]",
}
TABLES: dict[str, Callable[[], Array]] = {}
