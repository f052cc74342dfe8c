import pytest

from puzzlelib import Board
from puzzlelib.solvers import _strategy, row_by_row, solve
from puzzlelib.solvers._compiled import warm_up


def test_importing_and_easy_boards_leave_numba_alone(python):
    program = """
        import sys
        from puzzlelib import Board, solve
        from puzzlelib.solvers import advice
        solve(Board.random(3, seed=0))
        solve(Board.solved(4).scramble(12, seed=0))
        print("numba" in sys.modules)
    """
    assert python(program) == "False"


def test_everything_answers_when_numba_is_not_installed(python, home):
    program = """
        import functools, sys
        sys.modules["numba"] = None
        from puzzlelib import Board, Grid, best_move, solve
        for board in Board.random(4, seed=0), Board.random(6, seed=0):
            print(functools.reduce(Board.move, solve(board), board).is_solved)
        print(best_move(Grid.random(seed=0)) in Grid.random(seed=0).legal_moves)
    """
    assert python(program).split() == ["True"] * 3
    assert not home.exists()


def test_a_broken_numba_gets_one_warning(monkeypatch, replays):
    pytest.importorskip("numba")

    def fail(*_):
        raise ImportError("Numba needs an older NumPy")

    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(warm_up.cache, "load", fail)
    board = Board.random(5, seed=0)
    with pytest.warns(RuntimeWarning, match="older NumPy") as caught:
        assert replays(board, solve(board))
        assert replays(board, solve(board))
    assert len(caught) == 1


def test_solutions_still_beat_row_by_row(no_numba, replays):
    boards = [Board.random(*shape, seed=0) for shape in [(4, 4), (3, 4), (2, 8), (5, 5), (7, 3)]]
    solutions = [solve(board) for board in boards]
    assert all(map(replays, boards, solutions))
    assert sum(map(len, solutions)) < sum(len(row_by_row(board.rows)) for board in boards)


def test_optimal_answers_within_reach_and_never_falls_back(no_numba, monkeypatch):
    monkeypatch.setattr(_strategy, "_SHORT_TRY_CELLS", 0)
    assert len(solve(Board.solved(4).scramble(5, seed=0), optimal=True)) == 5
    monkeypatch.setattr(_strategy, "_OPTIMAL_CELLS", 50_000)
    with pytest.raises(RuntimeError, match="too hard for optimal=True without numba"):
        solve(Board.descending(4), optimal=True)
