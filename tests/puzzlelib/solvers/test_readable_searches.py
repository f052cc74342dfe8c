import itertools

import pytest

from puzzlelib import Board, Grid
from puzzlelib.solvers import (
    a_star,
    breadth_first,
    expectimax,
    manhattan_distance,
    misplaced_tiles,
    next_positions,
    row_by_row,
)


def distances_from_goal(height, width):
    """Layer by layer, by the rules alone."""
    distances, layer = {}, {Board.solved(height, width)}
    for distance in itertools.count():
        if not layer:
            return distances
        distances.update(dict.fromkeys(layer, distance))
        layer = {board.move(tile) for board in layer for tile in board.legal_moves}
        layer -= distances.keys()


def test_next_positions_follow_the_rules():
    for seed in range(30):
        board = Board.random(3, 4, seed=seed)
        expected = [(tile, board.move(tile).rows) for tile in board.legal_moves]
        assert next_positions(board.rows) == expected


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2)])
def test_every_position_of_a_small_board(shape, replays):
    goal = Board.solved(*shape).rows
    for board, distance in distances_from_goal(*shape).items():
        assert misplaced_tiles(board.rows) <= manhattan_distance(board.rows) <= distance
        for tiles in breadth_first(board.rows, goal), a_star(board.rows, goal, manhattan_distance):
            assert len(tiles) == distance
            assert replays(board, tiles)
        assert replays(board, row_by_row(board.rows))


def test_the_estimates_leave_out_the_blank():
    rows = Board.parse("1 2 3/4 5 6/7 0 8").rows
    assert misplaced_tiles(rows) == manhattan_distance(rows) == 1
    rows = Board.parse("5 2 3/4 1 0").rows
    assert (misplaced_tiles(rows), manhattan_distance(rows)) == (2, 4)


def test_an_unsolvable_board_ends_the_searches():
    rows, goal = ((2, 1, 3), (4, 5, 0)), Board.solved(2, 3).rows
    assert breadth_first(rows, goal) is None
    assert a_star(rows, goal, misplaced_tiles) is None
    with pytest.raises(ValueError, match="cannot be solved"):
        row_by_row(rows)


def test_row_by_row_solves_every_shape(replays):
    shapes = [*itertools.product(range(2, 7), repeat=2), (2, 32), (32, 2), (3, 17), (11, 10)]
    for shape in shapes:
        assert row_by_row(Board.solved(*shape).rows) == []
        for seed in range(8 if max(shape) < 7 else 1):
            board = Board.random(*shape, seed=seed)
            assert replays(board, row_by_row(board.rows))


def test_expectimax_on_a_grid_worked_out_on_paper():
    # A 2 in the corner merges into a 4. A 4 there merges into a second 8.
    def eights(grid):
        tiles = [tile for row in grid.rows for tile in row]
        return 10 * tiles.count(8) + 1

    grid = Grid.parse("8 2/4 0")
    assert expectimax(grid, 0, eights) == 11
    assert expectimax(grid, 1, eights) == pytest.approx(0.9 * 11 + 0.1 * 21)


def test_a_lost_game_is_worth_nothing():
    assert expectimax(Grid.parse("8 16/4 0"), 1, lambda grid: 1) == pytest.approx(0.1)
    assert expectimax(Grid.parse("8 16/32 0"), 3, lambda grid: 1) == 0
