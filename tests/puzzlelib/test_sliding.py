import collections
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import Board, Grid, IllegalMoveError
from puzzlelib.sliding import is_solvable

sides = st.integers(2, 7)
seeds = st.integers(0, 10**6)


def distances(height, width):
    """An oracle that shares no code with the library: search outwards from the goal."""
    goal = (*range(1, height * width), 0)
    found, queue = {goal: 0}, collections.deque([goal])
    while queue:
        flat = queue.popleft()
        hole = flat.index(0)
        for other in (hole - width, hole + width, hole - 1, hole + 1):
            in_line = other // width == hole // width or other % width == hole % width
            if 0 <= other < len(flat) and in_line:
                after = list(flat)
                after[hole], after[other] = after[other], 0
                if tuple(after) not in found:
                    found[tuple(after)] = found[flat] + 1
                    queue.append(tuple(after))
    return found


def flat(board):
    return sum(board.rows, ())


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (3, 3)])
def test_solvability_agrees_with_exhaustive_search(shape):
    height, width = shape
    reachable = distances(height, width)
    for tiles in itertools.permutations(range(height * width)):
        rows = tuple(tiles[start : start + width] for start in range(0, len(tiles), width))
        assert Board.unchecked(rows).is_solvable == is_solvable(rows) == (tiles in reachable)


@given(sides, sides, st.data())
def test_swaps_and_inversions_give_the_same_parity(height, width, data):
    tiles = data.draw(st.permutations(range(height * width)))
    board = Board(np.reshape(tiles, (height, width)))
    assert board.is_solvable == is_solvable(board.rows)


def test_a_plain_shuffle_can_be_unsolvable():
    assert not Board.parse("2 1/3 0").is_solvable


def test_parity_counts_the_blanks_row():
    assert Board.parse("1 0/3 2").is_solvable


@pytest.mark.parametrize("shape", [(2, 3), (3, 5), (5, 6), (3, 3), (4, 4), (2, 2), (32, 32)])
def test_descending_is_solvable_and_swaps_only_1_and_2(shape):
    board = Board.descending(*shape)
    count = shape[0] * shape[1]
    assert board.is_solvable
    assert flat(board)[:-3] == tuple(range(count - 1, 2, -1))
    assert board.blank == (shape[0] - 1, shape[1] - 1)


def test_square_descending_boards_swap_when_the_side_is_even():
    for side in range(3, 10):
        assert flat(Board.descending(side))[-3:] == ((2, 1, 0) if side % 2 else (1, 2, 0))


def test_neighbours_do_not_wrap():
    with pytest.raises(IllegalMoveError, match=r"Tile 3 is not beside the blank.*1, 4 or 6"):
        Board.parse("1 2 3/0 4 5/6 7 8").move(3)


def test_only_the_goal_is_solved():
    solved = [t for t in itertools.permutations(range(6)) if Board([t[:3], t[3:]]).is_solved]
    assert solved == [(1, 2, 3, 4, 5, 0)]


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2)])
def test_a_scramble_is_never_the_goal_and_never_further_than_its_steps(shape):
    distance = distances(*shape)
    for steps, seed in itertools.product(range(1, 40), range(30)):
        assert 0 < distance[flat(Board.solved(*shape).scramble(steps, seed=seed))] <= steps


def test_a_long_scramble_of_2x2_reaches_every_other_position():
    assert len({Board.solved(2).scramble(12, seed=seed) for seed in range(200)}) == 11


def test_a_scramble_from_next_to_the_goal_avoids_it():
    start = Board.parse("1 2/0 3")
    assert not any(start.scramble(1, seed=seed).is_solved for seed in range(20))


def test_random_is_uniform_over_the_unsolved_solvable_positions():
    counts = collections.Counter(flat(Board.random(2, 3, seed=seed)) for seed in range(359 * 20))
    assert set(counts) == set(distances(2, 3)) - {(1, 2, 3, 4, 5, 0)}
    chi_square = sum((count - 20) ** 2 / 20 for count in counts.values())
    assert chi_square < 447  # the 99.9th percentile for 358 degrees of freedom


@given(sides, sides, seeds, st.data())
def test_a_push_is_its_single_moves(height, width, seed, data):
    board = Board.random(height, width, seed=seed)
    row, col = board.blank
    lines = [
        board.rows[row][col + 1 :],
        board.rows[row][:col][::-1],
        [line[col] for line in board.rows[row + 1 :]],
        [line[col] for line in board.rows[:row][::-1]],
    ]
    line = data.draw(st.sampled_from([line for line in lines if line]))
    stepped = board
    for tile in line:
        assert stepped.move(tile).move(tile) == stepped
        stepped = stepped.move(tile)
        assert board.push(tile) == stepped


@given(sides, sides, seeds)
def test_text_parses_back(height, width, seed):
    for state in (Board.random(height, width, seed=seed), Grid.random(height, width, seed=seed)):
        kind = type(state)
        assert kind.parse(str(state)) == kind.parse(repr(state)) == eval(repr(state)) == state


def test_boards_are_immutable_values():
    rows = [[1, 2], [3, 0]]
    board = Board(rows)
    rows[0][0] = 9
    assert {board, Board(np.array([[1, 2], [3, 0]])), Board(board)} == {Board.solved(2)}
    assert board != Grid(board.rows)
    with pytest.raises(AttributeError):
        board.rows = ()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Board.solved(1), "from 2 to 32, not 1"),
        (lambda: Board.random(3, 33), "columns must be .* not 33"),
        (lambda: Board.solved("3"), "not '3'"),
        (lambda: Board("1 2/3 0"), "Board.parse"),
        (lambda: Board([1, 2, 3, 0]), "Row 1 must be a list"),
        (lambda: Board([]), "0×0"),
        (lambda: Board(itertools.repeat([1, 2])), "the limit is 32"),
        (lambda: Board([[True, 2], [3, 0]]), "Row 1 holds True"),
        (lambda: Board.solved(3).move("8"), "number on a tile"),
        (lambda: Board.solved(3).move(0), "no tile 0"),
        (lambda: Board.solved(3).push(5), "row or column"),
        (lambda: Board.solved(3).scramble(-1), "0 or more"),
        (lambda: Board.random(seed=[1]), "A seed is"),
    ],
)
def test_bad_input_is_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


@pytest.mark.parametrize("cell", [(3, 0), (0, -1), 1, (0.5, 1)])
def test_a_cell_off_the_board_is_an_index_error(cell):
    with pytest.raises(IndexError, match="cell"):
        Board.solved(3)[cell]
