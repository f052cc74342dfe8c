"""Wrong answers to lesson 10, each with its diagnosis, and some unusual right ones."""

from collections import deque

from remembered import breadth_first, next_positions

from puzzlelib.sliding import find_tile
from puzzlelib.solvers import row_by_row


def swaps(rows, *, wraps=False, shares=False):
    row, col = find_tile(rows, 0)
    moved = [list(line) for line in rows]
    found = []
    for r, c in [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]:
        if r < len(rows) and c < len(rows[0]) and (wraps or min(r, c) >= 0):
            moved = moved if shares else [list(line) for line in rows]
            moved[row][col], moved[r][c] = moved[r][c], moved[row][col]
            found.append(moved)
    return found


def table(start, take=deque.popleft, first=0):
    distances = {start: first}
    queue = deque([start])
    while queue:
        rows = take(queue)
        for _, after in next_positions(rows):
            if after not in distances:
                distances[after] = distances[rows] + 1
                queue.append(after)
    return distances


def never_queues(start):
    return {start: 0} | {after: 1 for _, after in next_positions(start)}


def ring_by_ring(start):
    distances, ring, distance = {}, {start}, 0
    while ring:
        distances |= dict.fromkeys(ring, distance)
        ring = {after for rows in ring for _, after in next_positions(rows)} - distances.keys()
        distance += 1
    return distances


def downhill(rows, distances, last=0):
    if distances[rows] <= last:
        return []
    tile, after = min(next_positions(rows)[::-1], key=lambda pair: distances[pair[1]])
    return [tile, *downhill(after, distances, last)]


def depth_first(start, goal):
    routes, stack = {start: []}, [start]
    while stack and goal not in routes:
        rows = stack.pop()
        for tile, after in next_positions(rows):
            if after not in routes:
                routes[after] = [*routes[rows], tile]
                stack.append(after)
    return routes.get(goal)


def from_the_goal(start, goal):
    tiles = breadth_first(goal, start)
    return tiles and tiles[::-1]


def forgets_what_it_has_seen(start):
    queue = deque([start])
    while queue:
        queue.extend(after for _, after in next_positions(queue.popleft()))


def stays_put(rows, distances):
    while distances[rows] > 0:
        next_positions(rows)
    return []


WRONG = [
    ("one_move_away", "not positions", next_positions),
    ("one_move_away", "shared one copy", lambda rows: swaps(rows, shares=True)),
    ("one_move_away", "not one move away", lambda rows: [*swaps(rows), rows[::-1]]),
    ("one_move_away", "wrong number of moves", lambda rows: swaps(rows, wraps=True)),
    ("one_move_away", "wrong number of moves", lambda rows: swaps(rows)[:1]),
    ("distance_table", "the long way round", lambda start: table(start, take=deque.pop)),
    ("distance_table", "start is not 0", lambda start: table(start, first=1)),
    ("distance_table", "missed positions", never_queues),
    ("walk_downhill", "backwards", lambda rows, distances: downhill(rows, distances)[::-1]),
    ("walk_downhill", "misses the goal", lambda rows, distances: downhill(rows, distances, 1)),
    ("walk_downhill", "not shortest", lambda rows, distances: row_by_row(rows)),
    ("breadth_first", "not shortest", depth_first),
    ("breadth_first", "backwards", lambda start, goal: breadth_first(goal, start)),
    ("breadth_first", "no such route", lambda start, goal: breadth_first(start, goal) or []),
    ("breadth_first", "gave up", lambda start, goal: breadth_first(start, goal) or None),
    ("distance_table", "went in circles", forgets_what_it_has_seen),
    ("walk_downhill", "never arrived", stays_put),
]

RIGHT = [
    ("one_move_away", swaps),
    ("distance_table", ring_by_ring),
    ("walk_downhill", downhill),
    ("breadth_first", from_the_goal),
]
