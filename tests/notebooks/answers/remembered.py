"""The library's searches, for wrong answers that would ask them the same things again and again."""

import functools

from puzzlelib import solvers

next_positions = functools.lru_cache(2**16)(solvers.next_positions)
_route = functools.cache(solvers.breadth_first)


def breadth_first(start, goal):
    route = _route(start, goal)
    return route and list(route)
