"""One depth of the beam search, with every move from every position scored at once.

A position holds, for each cell, the home of its tile in one byte, so 256 cells are the limit.
`scoring` says which positions are best, and explains the gap and the wanted tile.
"""

import numpy as np

from .cells import Array
from .scoring import JAM_COST, Scoring

# The columns of a position's facts. SCORE leaves out the terms that depend on the blank.
BLANK, SCORE, GAP, WANTED, CAME_FROM, HASH = range(6)
# A child is not yet a position. It has the first four of those facts, and these.
PARENT, FULL_SCORE = 4, 5

_WAYS = np.arange(8, dtype=np.int32)[:, None, None]


def expand(boards: Array, facts: Array, width: int, scoring: Scoring) -> tuple[Array, int]:
    """A scored child for every move. And the position that is a move from the goal, or else -1."""
    order, last = scoring.order, len(scoring.order) - 1
    sides = scoring.beside[:, :4].take(facts[:, BLANK], axis=0)
    moves = np.flatnonzero((sides <= last) & (sides != facts[:, CAME_FROM, None]))
    parent, cell = (moves >> 2).astype(np.int32), sides.take(moves)
    blank, score, gap, wanted = facts.take(parent, axis=0).T[:4].copy()
    tile = _look_up(boards, parent, cell).astype(np.int32)
    score += _change_nearby(boards, parent, tile, np.stack([blank, cell]), moves & 3, scoring)
    _add_conflicts(score, boards, parent, tile, blank, cell, width, scoring)

    is_unfinished = (tile == cell) & (scoring.place.take(cell) < gap)
    finishers = np.flatnonzero((wanted == cell) & (tile == blank))
    gap = np.where(is_unfinished, scoring.place.take(cell), gap)
    wanted = np.where(is_unfinished | (wanted == cell), blank, wanted)
    if len(finishers):
        before = boards[parent[finishers]]
        is_open = (before[:, order] != order) & (np.arange(last + 1) > gap[finishers, None])
        is_open[:, last] = True
        gap[finishers] = gaps = is_open.argmax(axis=1)
        if gaps.max() == last:
            return facts[:0], int(parent[finishers[gaps.argmax()]])
        wanted[finishers] = (before == order[gaps, None]).argmax(axis=1)

    guidance = _look_up(scoring.gap_cost, gap, cell) + _look_up(scoring.wanted_cost, wanted, cell)
    return np.array([cell, score, gap, wanted, parent, score + guidance], np.int32).T, -1


def select(
    children: Array, boards: Array, facts: Array, room: int, seen: Array, keys: Array
) -> tuple[Array, Array, Array, int]:
    """The boards, facts and links of the best children not seen lately, and the best score."""
    scores = children[:, FULL_SCORE]
    if len(children) > room:
        # A tie goes to the earlier child, or the order would depend on the processor.
        ranks = scores.astype(np.int64) << 32 | np.arange(len(scores))
        children = children[ranks <= np.partition(ranks, room - 1)[room - 1]]
    parent, cell = children[:, PARENT], children[:, BLANK]
    blank, tile = facts[parent, BLANK], _look_up(boards, parent, cell).astype(np.int32)
    key = facts[parent, HASH] ^ _look_up(keys, tile, blank) ^ _look_up(keys, tile, cell)
    key, new = np.unique(key, return_index=True)
    is_new = seen.take(key & len(seen) - 1) != key
    seen[key & len(seen) - 1] = key
    key, new = key[is_new], new[is_new]

    parent, cell, blank = parent[new], cell[new], blank[new]
    new_boards, new_facts = boards.take(parent, axis=0), children.take(new, axis=0)
    new_boards[np.arange(len(new)), cell] = _look_up(boards, parent, blank)
    new_boards[np.arange(len(new)), blank] = tile[new]
    new_facts[:, CAME_FROM], new_facts[:, HASH] = blank, key
    return new_boards, new_facts, parent * 256 + cell, int(scores.min())


def _look_up(table: Array, *indexes: Array) -> Array:
    """`table[indexes]`, which numpy does several times as fast with one flat index."""
    flat = indexes[0]
    for size, index in zip(table.shape[1:], indexes[1:], strict=True):
        flat = flat * np.int32(size) + index
    return table.take(flat)


def _change_nearby(
    boards: Array, parent: Array, tile: Array, ends: Array, side: Array, scoring: Scoring
) -> Array:
    """What a tile costs among its neighbours at its new end of a move, less that at its old."""
    around = scoring.beside.T.take(ends, axis=1)  # [way, end, child]
    others = _look_up(boards, parent, around)
    own = _look_up(scoring.heading, tile, ends)
    jams = _look_up(JAM_COST, _WAYS, own, _look_up(scoring.heading, others, around))
    pairs = _look_up(scoring.pair_cost, tile, _WAYS[:4], others[:4])
    cost = _look_up(scoring.tile_cost, tile, ends) + sum(jams) + sum(pairs)
    # At the new end, the tile was taken for its own neighbour.
    return np.asarray(cost[0] - cost[1] - _look_up(JAM_COST, side, *own))


def _add_conflicts(
    score: Array,
    boards: Array,
    parent: Array,
    tile: Array,
    blank: Array,
    cell: Array,
    width: int,
    scoring: Scoring,
) -> None:
    """Conflicts change only when a tile enters or leaves its own row or column."""
    lines, cell_count = scoring.lines, len(scoring.order)
    axis = (abs(blank - cell) == 1).astype(np.int32)
    line = _look_up(lines, axis, tile)
    sign = (line == _look_up(lines, axis, blank)) * 1 - (line == _look_up(lines, axis, cell))
    some = np.flatnonzero(sign)
    axis, line, tile = axis[some], line[some], tile[some]
    along = np.arange(max(width, cell_count // width), dtype=np.int32)[:, None]
    cells = np.where(axis, line + along * width, line * width + along)
    # A line that is too short runs on into tiles of other lines, which must not count.
    cells[along >= np.where(axis, cell_count // width, width)] = cell_count
    others = _look_up(boards, parent[some], cells)
    is_before = along < _look_up(lines, 1 - axis, cell[some])
    first, second = np.where(is_before, others, tile), np.where(is_before, tile, others)
    score[some] += sign[some] * _look_up(scoring.conflict_cost, axis, first, second).sum(axis=0)
