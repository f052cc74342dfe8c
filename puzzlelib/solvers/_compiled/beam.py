"""The two halves of a depth of the beam search, as `_arrays/beam_steps.py` has them, compiled."""

from collections.abc import Callable

import numpy as np
from numba import int32, int64, njit, typeof, uint8

from .._arrays.beam_steps import BLANK, CAME_FROM, FULL_SCORE, GAP, HASH, PARENT, SCORE, WANTED
from .._arrays.cells import Array
from .._arrays.scoring import JAM_COST, Scoring, scoring_for

_SCORE_RANGE = 1024  # a position this far behind the leader is dropped


@njit(nogil=True)
def expand(boards: Array, facts: Array, width: int, scoring: Scoring) -> tuple[Array, int]:
    """A scored child for every move. And the position that is a move from the goal, or else -1."""
    tile_cost, conflict_cost, pair_cost, gap_cost, wanted_cost = scoring[:5]
    order, place, lines, heading, beside = scoring[5:]
    height = len(order) // width
    children, born = np.empty((4 * len(facts), 6), np.int32), 0
    for parent in range(len(facts)):
        blank = np.uint32(facts[parent, BLANK])
        for side in range(4):
            cell = np.uint32(beside[blank, side])
            if cell == len(order) or cell == facts[parent, CAME_FROM]:
                continue
            tile = boards[parent, cell]
            score = facts[parent, SCORE] + tile_cost[tile, blank] - tile_cost[tile, cell]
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

            gap, wanted = facts[parent, GAP], facts[parent, WANTED]
            if tile == cell and place[cell] < gap:
                gap, wanted = place[cell], blank
            elif wanted == cell and tile != blank:
                wanted = blank
            elif wanted == cell:
                gap += 1
                while gap < len(order) - 1 and boards[parent, order[gap]] == order[gap]:
                    gap += 1
                if gap == len(order) - 1:
                    return children[:0], parent
                wanted = 0
                while boards[parent, wanted] != order[gap]:
                    wanted += 1

            child = np.uint32(born)
            children[child, BLANK], children[child, SCORE] = cell, score
            children[child, GAP], children[child, WANTED] = gap, wanted
            children[child, PARENT] = parent
            children[child, FULL_SCORE] = (
                score + gap_cost[np.uint32(gap), cell] + wanted_cost[np.uint32(wanted), cell]
            )
            born += 1
    return children[:born], -1


@njit(nogil=True)
def select(
    children: Array, boards: Array, facts: Array, room: int, seen: Array, keys: Array
) -> tuple[Array, Array, Array, int]:
    """The boards, facts and links of the best children not seen lately, and the best score."""
    chosen, lowest = _best_children(children, room)
    new_boards = np.empty((room, boards.shape[1]), np.uint8)
    new_facts, links = np.empty((room, 6), np.int32), np.empty(room, np.int32)
    words, new_words = boards.view(np.uint64), new_boards.view(np.uint64)
    count = 0
    for child in chosen:
        parent, new = np.uint32(children[child, PARENT]), np.uint32(count)
        cell, blank = np.uint32(children[child, BLANK]), np.uint32(facts[parent, BLANK])
        tile = boards[parent, cell]
        key = facts[parent, HASH] ^ keys[tile, blank] ^ keys[tile, cell]
        for word in range(words.shape[1]):
            new_words[new, word] = words[parent, word]
        new_boards[new, blank], new_boards[new, cell] = tile, boards[parent, blank]
        for fact in range(WANTED + 1):
            new_facts[new, fact] = children[child, fact]
        new_facts[new, CAME_FROM], new_facts[new, HASH] = blank, key
        links[new] = parent * 256 + cell
        slot = np.uint32(key & len(seen) - 1)
        count += seen[slot] != key  # the next child overwrites a repeat
        seen[slot] = key
    return new_boards[:count], new_facts[:count], links[:count], lowest


@njit(nogil=True)
def _best_children(children: Array, room: int) -> tuple[Array, int]:
    """The numbers of the best children, found by counting scores, and the best score."""
    lowest = children[0, FULL_SCORE]
    for child in range(len(children)):
        lowest = min(lowest, children[child, FULL_SCORE])
    tally = np.zeros(_SCORE_RANGE + 1, np.int32)
    for child in range(len(children)):
        tally[np.uint32(min(children[child, FULL_SCORE] - lowest, _SCORE_RANGE))] += 1
    cut = 0
    while cut < _SCORE_RANGE and tally[cut] <= room:
        room -= tally[cut]
        cut += 1
    chosen = np.empty(len(children), np.uint32)
    count = 0
    for child in range(len(children)):
        behind = children[child, FULL_SCORE] - lowest
        wins_tie = (behind == cut) & (room > 0)
        room -= wins_tie
        chosen[np.uint32(count)] = child
        count += (behind < cut) | wins_tie
    return chosen[:count], lowest


_SCORING = typeof(scoring_for((2, 2), 0))  # type: ignore[no-untyped-call]
KERNELS = {
    expand: (uint8[:, ::1], int32[:, ::1], int64, _SCORING),
    select: "i4[:, ::1], u1[:, ::1], i4[:, ::1], i8, i4[::1], i4[:, ::1]",
}
TABLES: dict[str, Callable[[], Array]] = {}
