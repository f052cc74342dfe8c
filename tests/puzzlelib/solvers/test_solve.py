import math
import random
import signal
import threading
from statistics import mean

import pytest

from puzzlelib import Board, Game, UnsolvableError, solve
from puzzlelib.solvers import _strategy, a_star, breadth_first, manhattan_distance, row_by_row
from puzzlelib.solvers._goals import usual_puzzle
from puzzlelib.solvers.slices import run

# One of the 4×4 boards that need 80 moves, the most that any does.
ANTIPODE = Board.parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")


@pytest.mark.parametrize("side", [2, 4, 32])
def test_a_solved_board_needs_no_moves(side):
    assert solve(Board.solved(side)) == []


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (2, 4), (4, 2)])
def test_small_boards_get_a_shortest_solution(shape, replays):
    for seed in range(3):
        board = Board.random(*shape, seed=seed)
        tiles = solve(board)
        assert replays(board, tiles)
        assert len(tiles) == len(breadth_first(board.rows, Board.solved(*shape).rows))


@pytest.mark.parametrize("optimal", [False, True])
@pytest.mark.parametrize(("side", "length"), [(3, 30), (4, 70)])
def test_the_descending_boards(side, length, optimal, compiled, replays):
    tiles = solve(Board.descending(side), optimal=optimal)
    assert len(tiles) == length
    assert replays(Board.descending(side), tiles)


def test_korfs_100_are_all_shortest_in_few_nodes(reference_boards, compiled, replays, monkeypatch):
    from puzzlelib.solvers._compiled import shortest

    deepen, lengths, nodes = shortest._deepen, [], []

    def counted_deepen(*arguments):
        height, generated = deepen(*arguments)
        nodes.append(generated)
        return height, generated

    monkeypatch.setattr(shortest, "_deepen", counted_deepen)
    for board, length in reference_boards("korf100.csv"):
        tiles = solve(board)
        assert len(tiles) == length
        assert replays(board, tiles)
        lengths.append(length)
    assert sum(lengths) == 5305
    assert sum(nodes) / len(lengths) < 500_000


@pytest.mark.parametrize(
    "shape",
    [(4, 4), (2, 5), (5, 2), (3, 4), (4, 3), (6, 2), (2, 7), (3, 5), (5, 3), (2, 8), (8, 2)],
)
def test_pattern_databases_agree_with_a_star(shape, compiled, replays):
    from puzzlelib.solvers._compiled import shortest

    goal = Board.solved(*shape)
    for seed in range(15):
        board = goal.scramble(2 * seed + seed % 2, seed=seed)
        tiles = run(shortest.search(compiled("shortest"), usual_puzzle(board.rows), math.inf))
        assert replays(board, tiles)
        assert len(tiles) == len(a_star(board.rows, goal.rows, manhattan_distance))


def test_the_hardest_4x4_gets_a_near_shortest_solution(compiled, replays):
    tiles = solve(ANTIPODE)
    assert 80 <= len(tiles) <= 84
    assert replays(ANTIPODE, tiles)


def test_optimal_ignores_the_usual_budget(compiled, monkeypatch):
    monkeypatch.setattr(_strategy, "_SHORTEST_NODES", 1)
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 50)
    assert len(solve(Board.descending(4))) > 70
    assert len(solve(Board.descending(4), optimal=True)) == 70


def test_5x5_solutions_are_near_the_shortest(reference_boards, compiled, replays):
    excess = []
    for board, length in reference_boards("korf_felner_50.csv")[:3]:
        tiles = solve(board)
        assert replays(board, tiles)
        excess.append(len(tiles) - length)
    assert min(excess) >= 0
    assert mean(excess) <= 4


def test_a_9x9_solution_is_short(compiled, replays):
    board = Board.random(9, seed=0)
    tiles = solve(board)
    assert replays(board, tiles)
    assert len(tiles) < 1.6 * manhattan_distance(board.rows) < len(row_by_row(board.rows)) / 2


def test_more_effort_is_shorter_and_never_longer(compiled, replays, monkeypatch):
    from puzzlelib.solvers._arrays import beam

    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 40)
    monkeypatch.setattr(beam, "_WIDEST", 300)
    route, widths = beam._route, []
    monkeypatch.setattr(beam, "_route", lambda *call: widths.append(call[3]) or route(*call))
    saved = []
    for seed in range(4):
        board = Board.random(6, seed=seed)
        usual = solve(board)
        widths.clear()
        tiles = solve(board, effort=20)
        assert replays(board, tiles)
        assert max(widths) <= 300
        assert sum(widths) == pytest.approx(20 * 2 * 40, rel=0.05)
        saved.append(len(usual) - len(tiles))
    assert min(saved) >= 0
    assert mean(saved) > 5


def test_a_beam_forgets_dead_ends_and_nothing_else(compiled, monkeypatch):
    from puzzlelib.solvers._arrays import beam

    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 200)
    trace, kept = beam._trace, []
    monkeypatch.setattr(beam, "_trace", lambda h, at: kept.append(sum(map(len, h))) or trace(h, at))
    board = Board.random(8, seed=0)
    tiles = solve(board)
    monkeypatch.setattr(beam, "_POSITIONS_BETWEEN_TIDIES", 40 * 200)
    assert solve(board) == tiles
    assert sum(kept[2:]) < sum(kept[:2]) / 5


@pytest.mark.parametrize("effort", [0, 101, 2.5, "10", True, None])
def test_a_wrong_effort_is_refused(effort):
    with pytest.raises(ValueError, match="effort must be a whole number from 1 to 100"):
        solve(Board.solved(), effort=effort)


def test_mixed_shapes_replay_even_when_a_narrow_beam_loses_its_way(compiled, replays, monkeypatch):
    monkeypatch.setattr(_strategy.Strategy, "_compiled_shortest", lambda *_: iter(()))
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 30)
    dice = random.Random(0)
    shapes = [(dice.randint(2, 9), dice.randint(2, 9)) for _ in range(30)]
    for seed, shape in enumerate([*shapes, (2, 32), (32, 2), (3, 32), (13, 12), (32, 32)]):
        board = Board.random(*shape, seed=seed)
        assert replays(board, solve(board))


@pytest.mark.parametrize("shape", [(5, 5), (9, 9), (2, 32), (32, 32)])
def test_a_board_a_few_moves_from_the_goal_gets_those_few(shape, replays):
    board = Board.solved(*shape).scramble(8, seed=1)
    tiles = solve(board)
    assert len(tiles) <= 8
    assert replays(board, tiles)


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("1 2 3/4 5 6/8 7 _", r"inversions .* is 1, which is odd"),
        ("1 _/2 3", r"inversions .* is 0 and .* rows below the blank is 1, making 1, which is odd"),
    ],
)
def test_an_unsolvable_board_has_its_parity_explained(text, explanation):
    with pytest.raises(UnsolvableError, match=explanation):
        solve(Board.parse(text))


@pytest.mark.parametrize("wrong", ["1 2/3 _", [[1, 2], [3, 0]], Board, Game(Board.solved())])
def test_only_a_position_is_solved(wrong):
    with pytest.raises(ValueError, match="solve takes a Board"):
        solve(wrong)


@pytest.mark.parametrize("timeout", [0, -1, "5", True, math.nan])
def test_a_wrong_timeout_is_refused(timeout):
    with pytest.raises(ValueError, match="timeout must be a number of seconds"):
        solve(Board.solved(), timeout=timeout)


def test_optimal_is_refused_past_its_limit_and_as_text():
    with pytest.raises(ValueError, match=r"up to 16 cells, and this 3×6 board has 18"):
        solve(Board.random(3, 6), optimal=True)
    with pytest.raises(ValueError, match="optimal must be True or False, not 'no'"):
        solve(Board.solved(), optimal="no")


@pytest.mark.parametrize(
    ("board", "optimal"),
    [
        (Board.descending(3), False),
        (ANTIPODE, True),
        (Board.random(9, seed=0), False),
        (Board.random(32, seed=0), False),
    ],
)
def test_a_timeout_stops_each_search(board, optimal, compiled):
    compiled("shortest"), compiled("beam")
    with pytest.raises(TimeoutError, match=r"timeout=0\.005"):
        solve(board, optimal=optimal, timeout=0.005)


def test_an_interrupt_stops_a_compiled_search_and_leaves_the_solver_working(compiled, monkeypatch):
    from puzzlelib.solvers._compiled import shortest

    compiled("shortest")
    deepen, calls = shortest._deepen, []

    def interrupted_deepen(*arguments):
        calls.append(1)
        if len(calls) == 10:
            threading.Thread(target=signal.raise_signal, args=[signal.SIGINT]).start()
        return deepen(*arguments)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(shortest, "_deepen", interrupted_deepen)
            solve(ANTIPODE, optimal=True)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert len(calls) < 100  # the whole search takes over a thousand
    assert len(solve(Board.descending(4))) == 70
