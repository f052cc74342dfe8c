import functools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from puzzlelib import Board, Game, Grid, best_move
from puzzlelib.solvers import _best_move, expectimax
from puzzlelib.solvers._arrays import bitboards, lines
from puzzlelib.solvers._best_move import _depth_for
from puzzlelib.solvers._evaluation import DEEP, evaluate
from puzzlelib.solvers.slices import run

POWERS = [2**rank for rank in range(1, 13)]


def playable_grids(count, shape=(4, 4), tiles=POWERS, most_empty=0.5):
    dice = random.Random(0)
    while count:
        empty = most_empty * dice.random()
        grid = Grid(
            [0 if dice.random() < empty else dice.choice(tiles) for _ in range(shape[1])]
            for _ in range(shape[0])
        )
        if grid.legal_moves:
            count -= 1
            yield grid


def plain_worth(grid, depth, cost_of_4):
    table = run(lines.tables_of_lines(sum(map(sum, grid.rows)) + 4 * depth))[cost_of_4 - 1]
    return run(bitboards.worths(np.array([lines.bits_of(grid)]), depth, cost_of_4, table))[0]


def compiled_worth(compiled, grid, depth, cost_of_4):
    table = compiled("bitboard")["lines"][cost_of_4 - 1]
    from puzzlelib.solvers._compiled import bitboard

    return bitboard.worth(grid, depth, cost_of_4, table)


def oracle(grid, depth):
    return max(grid.legal_moves, key=lambda way: expectimax(grid.move(way), depth, evaluate))


@pytest.mark.parametrize(("depth", "count"), [(0, 200), (1, 60), (2, 12), (3, 3)])
def test_both_quick_searches_give_exactly_the_readable_worths(depth, count, compiled):
    for grid in playable_grids(count, most_empty=0.1 if depth == 3 else 0.5):
        for direction in grid.legal_moves:
            moved = grid.move(direction)
            worth = compiled_worth(compiled, moved, depth, 1)
            assert worth == expectimax(moved, depth, evaluate) == plain_worth(moved, depth, 1)


@functools.cache
def worth_within(grid, points):
    """Expectimax over the paths whose new tiles add up to these points."""
    if points == 0:
        return evaluate(grid, DEEP)
    chances = {2: 0.9, 4: 0.1} if points > 2 else {2: 1.0}
    total = 0.0
    for cell in grid.empty_cells:
        for tile, chance in chances.items():
            spawned = grid.place(cell, tile)
            worths = [worth_within(spawned.move(d), points - tile) for d in spawned.legal_moves]
            total += chance * max(worths, default=0)
    return total / len(grid.empty_cells)


def test_the_default_search_counts_a_4_as_two_2s_and_an_explicit_depth_does_not(compiled):
    for grid in playable_grids(4, most_empty=0.1):
        moved = grid.move(grid.legal_moves[0])
        for depth in (1, 2, 3):
            worth = compiled_worth(compiled, moved, depth, 2)
            assert worth == worth_within(moved, 2 * depth) == plain_worth(moved, depth, 2)
        assert compiled_worth(compiled, moved, 2, 1) == expectimax(moved, 2, evaluate)


@pytest.mark.parametrize(
    ("text", "depth"),
    [
        ("2 0 0 0/0 0 0 0/0 0 4 0/0 0 0 0", 4),
        ("1024 512 256 128/8 16 32 64/4 0 0 0/0 0 0 0", 4),
        ("1024 512 256 128/8 16 32 64/4 8 4 8/0 4 8 0", 5),
        ("8192 4096 2048 1024/64 128 256 512/32 16 8 4/0 2 4 2", 7),
    ],
)
def test_the_default_looks_further_in_danger(text, depth):
    assert _depth_for(Grid.parse(text)) == depth


@pytest.mark.parametrize("path", ["compiled", "no_numba"])
def test_both_searches_choose_the_oracles_move(path, request):
    request.getfixturevalue(path)
    for grid in playable_grids(10, most_empty=0.3):
        assert best_move(grid, depth=2) == oracle(grid, 2)


def test_the_default_without_numba_is_the_compiled_one_cut_short(compiled, request, monkeypatch):
    monkeypatch.setattr(_best_move, "_DANGER_DEPTH", _best_move._CALM_DEPTH)
    monkeypatch.setattr(bitboards, "_GRIDS_PER_BATCH", 500)
    grids = list(playable_grids(25, most_empty=0.3))
    moves = [best_move(grid) for grid in grids]
    request.getfixturevalue("no_numba")
    assert [best_move(grid) for grid in grids] == moves


def test_the_deepest_search_made_of_short_steps_matches_one_long_call(compiled):
    for grid in playable_grids(4, most_empty=0.1):
        worths = {d: compiled_worth(compiled, grid.move(d), 6, 1) for d in grid.legal_moves}
        assert best_move(grid, depth=6) == max(worths, key=worths.get)


@pytest.mark.parametrize(
    ("shape", "tiles"),
    [
        ((4, 4), [2, 4, 8, 32768]),
        ((4, 4), [2, 4, 16384, 16384]),
        ((4, 4), [2, 65536, 2**100]),
        ((4, 4), [1, 2, 4]),
        ((4, 4), [2, 3, 5, 6, 7]),
        ((2, 8), POWERS),
        ((5, 3), POWERS),
    ],
)
def test_any_shape_and_any_tiles_get_the_oracles_move(shape, tiles):
    for grid in playable_grids(12, shape, tiles):
        assert best_move(grid, depth=1) == oracle(grid, 1)


@pytest.mark.parametrize("scale", [1, 2**9, 2**200])
def test_it_avoids_certain_loss_however_large_the_tiles(scale):
    traps = 0
    for grid in playable_grids(150, tiles=[scale * tile for tile in POWERS[2:10]], most_empty=0.1):
        safe = [d for d in grid.legal_moves if expectimax(grid.move(d), 1, lambda grid: 1) > 0]
        if 0 < len(safe) < len(grid.legal_moves):
            traps += 1
            assert best_move(grid, depth=1) in safe
    assert traps >= 5


@pytest.mark.parametrize("shape", [(2, 2), (2, 32), (9, 9), (32, 32)])
def test_other_shapes_get_a_legal_move(shape):
    for grid in playable_grids(3, shape, [2, 3, 4, 10**400]):
        assert best_move(grid) in grid.legal_moves


def test_a_depth_out_of_reach_is_searched_less_deeply():
    grid = Grid.random(32, seed=0)
    assert best_move(grid, depth=6) == oracle(grid, 0)


def test_earlier_searches_and_other_threads_do_not_change_the_answer(compiled):
    grids = list(playable_grids(20, tiles=POWERS[:9]))
    moves = [best_move(grid) for grid in grids]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(best_move, grids[::-1])) == moves[::-1]


def test_it_wins_a_seeded_game(compiled):
    game = Game(Grid.random(seed=0), seed=0)
    while not (game.is_won or game.is_over):
        game.move(best_move(game.state, depth=2))
    assert game.is_won


@pytest.mark.parametrize(
    ("grid", "complaint"),
    [
        (Grid.parse("2 4/4 2"), "The game is over"),
        (Grid.parse("0 0/0 0"), "has no tiles"),
        (Board.solved(), "takes a Grid"),
        ([[2, 0], [0, 0]], "takes a Grid"),
    ],
)
def test_what_has_no_best_move_is_explained(grid, complaint):
    with pytest.raises(ValueError, match=complaint):
        best_move(grid)


@pytest.mark.parametrize("depth", [-1, 7, 2.0, "2", True])
def test_a_wrong_depth_is_refused(depth):
    with pytest.raises(ValueError, match="depth must be a whole number from 0 to 6"):
        best_move(Grid.random(), depth=depth)
