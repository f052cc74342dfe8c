"""Choose the searches that suit a sliding puzzle. Every budget counts nodes, never seconds."""

import math
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ._any_game import TooLargeError, lessons_search
from ._compiled.warm_up import GetTables
from ._goals import Puzzle, distance_to, usual_puzzle
from .by_rows import ShrinkingPuzzle
from .searches import next_positions
from .slices import Work

_ALWAYS_SHORTEST_CELLS = 9
_MOST_OPTIMAL_CELLS = 16

# A* gets a short try at a board this near the goal, which often spares loading the compiled code.
_NEAR_THE_GOAL = 24
# The budgets of A* count cells, since a move on a larger board takes longer.
_SHORT_TRY_CELLS = 75_000
_OPTIMAL_CELLS = 8_000_000

_SHORTEST_NODES = 25_000_000
_BEAM_NODES = 4_300_000  # for each of its two directions
_WIDEST_BEAM = 40_000
_LONGEST_BEAM_SIDE = 12
_PLAIN_SHARE = 0.03  # of the beam's budget, without numba: a first hint must come within a second
_PLAIN_BOTH_WAYS_CELLS = 36  # numpy takes a while over each depth, however narrow the beam


@dataclass(frozen=True)
class Strategy:
    """Solves puzzles that have a solution. `effort` multiplies the budgets."""

    get_tables: GetTables
    effort: int = 1

    def short(self, puzzle: Puzzle) -> Work[list[int]]:
        """The best solution that the budgets allow."""
        tiles = yield from self._easy(puzzle)
        if tiles is None and math.prod(puzzle.shape) <= _MOST_OPTIMAL_CELLS:
            tiles = yield from self._compiled_shortest(puzzle, self.effort * _SHORTEST_NODES)
        if tiles is None and max(puzzle.shape) <= _LONGEST_BEAM_SIDE:
            tiles = yield from self._beam(puzzle, share=1.0)
        if tiles is None:
            tiles = [*(yield from self._by_shrinking(puzzle)), *puzzle.ending]
        return _without_reversals(tiles)

    def shortest(self, puzzle: Puzzle) -> Work[list[int]]:
        """A shortest solution, or an error that says why there is none to be had."""
        if math.prod(puzzle.shape) > _MOST_OPTIMAL_CELLS:
            raise ValueError(
                f"optimal=True works on boards of up to {_MOST_OPTIMAL_CELLS} cells, and this "
                f"{puzzle.shape[0]}×{puzzle.shape[1]} board has {math.prod(puzzle.shape)}. "
                "Leave it out to get a short solution."
            )
        tiles = yield from self._easy(puzzle)
        if tiles is None:
            tiles = yield from self._compiled_shortest(puzzle, math.inf)
        if tiles is None:
            tiles = yield from self._a_star(puzzle, _OPTIMAL_CELLS)
        if tiles is None:
            raise RuntimeError(
                "This board is too hard for optimal=True without numba, which is not available in "
                "this Python. Leave out optimal=True to get a longer solution, or install numba."
            )
        return tiles

    def _by_shrinking(self, puzzle: Puzzle) -> Work[list[int]]:
        """A way to the usual goal: row by row, until a better search can finish what is left."""
        shrinking = ShrinkingPuzzle(puzzle.rows)
        rest = puzzle
        # When row by row makes most of the moves, a wide beam saves too few to be worth the wait.
        share = 0.5 if max(puzzle.shape) <= _LONGEST_BEAM_SIDE else 0.2
        while True:
            yield from shrinking.shrink_to(min(max(rest.shape) - 1, _LONGEST_BEAM_SIDE))
            rows, real = shrinking.remainder()
            rest = usual_puzzle(rows)
            tiles = yield from self._easy(rest)
            if tiles is None:
                tiles = yield from self._beam(rest, share)
            if tiles is not None:
                return shrinking.moves + [real[tile] for tile in tiles]
            share /= 2

    def _easy(self, puzzle: Puzzle) -> Work[list[int] | None]:
        """A shortest solution, if the board is small or nearly solved."""
        if math.prod(puzzle.shape) <= _ALWAYS_SHORTEST_CELLS:
            return (yield from self._a_star(puzzle, _OPTIMAL_CELLS))
        if distance_to(puzzle.goal)(puzzle.rows) <= _NEAR_THE_GOAL:
            return (yield from self._a_star(puzzle, _SHORT_TRY_CELLS))
        return None

    def _compiled_shortest(self, puzzle: Puzzle, most_nodes: float) -> Work[list[int] | None]:
        tables = yield from self.get_tables("shortest")
        if tables is None:
            return None
        from ._compiled import shortest

        return (yield from shortest.search(tables, puzzle, most_nodes))

    def _beam(self, puzzle: Puzzle, share: float) -> Work[list[int] | None]:
        """A beam search, with a share of its budget."""
        from ._arrays import beam, beam_steps

        steps: ModuleType = beam_steps
        both_ways = True
        if (yield from self.get_tables("beam")) is None:
            share *= _PLAIN_SHARE
            both_ways = math.prod(puzzle.shape) <= _PLAIN_BOTH_WAYS_CELLS
        else:
            steps = import_module("._compiled.beam", __package__)
        likely_depth = beam.MOVES_PER_STEP * distance_to(puzzle.goal)(puzzle.rows)
        width = math.ceil(share * min(_BEAM_NODES / likely_depth, _WIDEST_BEAM))
        return (yield from beam.search(steps, puzzle, width, self.effort, both_ways))

    def _a_star(self, puzzle: Puzzle, most_cells: int) -> Work[list[int] | None]:
        distance, most_moves = distance_to(puzzle.goal), most_cells / math.prod(puzzle.shape)
        search = lessons_search(
            puzzle.rows, lambda rows: rows == puzzle.goal, next_positions, distance, most_moves
        )
        try:
            return (yield from search)
        except TooLargeError:
            return None


def _without_reversals(tiles: list[int]) -> list[int]:
    """Where two searches meet, a tile may move and at once move back."""
    kept: list[int] = []
    for tile in tiles:
        if kept and kept[-1] == tile:
            kept.pop()
        else:
            kept.append(tile)
    return kept
