from types import SimpleNamespace

import pytest

from puzzlelib import Board
from puzzlelib.solvers import _strategy, solve
from puzzlelib.solvers._arrays import beam, beam_steps
from puzzlelib.solvers._compiled import warm_up
from puzzlelib.solvers._goals import usual_puzzle
from puzzlelib.solvers.slices import run


def test_importing_and_easy_boards_leave_numba_and_numpy_alone(python):
    program = """
        import sys
        from puzzlelib import Board, solve
        from puzzlelib.solvers import advice
        solve(Board.random(3, seed=0))
        solve(Board.solved(4).scramble(12, seed=0))
        print("numba" in sys.modules or "numpy" in sys.modules)
    """
    assert python(program) == "False"


def test_everything_answers_with_no_numba_no_thread_and_no_process(python, home):
    program = """
        import functools, subprocess, sys, threading
        sys.modules["numba"] = sys.modules["filelock"] = None
        threading.Thread.start = subprocess.Popen = None
        from puzzlelib import Board, Grid, best_move, solve
        from puzzlelib.solvers import advice, slices
        board, grid = Board.random(4, seed=0), Grid.random(seed=0)
        print(functools.reduce(Board.move, tiles := solve(board), board).is_solved)
        print(slices.run(advice.solver_for(Board)(board)) == tiles[0])
        print(slices.run(advice.solver_for(Grid)(grid)) == best_move(grid))
    """
    assert python(program).split() == ["True"] * 3
    assert not home.exists()


def test_a_broken_numba_gets_one_warning(monkeypatch, replays):
    pytest.importorskip("numba")

    def fail(*_):
        raise ImportError("Numba needs an older NumPy")

    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(warm_up.cache, "load", fail)
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 1_000)
    board = Board.random(5, seed=0)
    with pytest.warns(RuntimeWarning, match="older NumPy") as caught:
        assert replays(board, solve(board))
        assert replays(board, solve(board))
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("name", "count", "most"), [("korf100.csv", 4, 1.03), ("korf_felner_50.csv", 2, 1.15)]
)
def test_solutions_are_near_the_shortest(name, count, most, reference_boards, no_numba, replays):
    boards, lengths = zip(*reference_boards(name)[:count], strict=True)
    solutions = [solve(board) for board in boards]
    assert all(map(replays, boards, solutions))
    assert sum(lengths) <= sum(map(len, solutions)) <= most * sum(lengths)


@pytest.mark.parametrize("shape", [(2, 2), (4, 4), (2, 7), (6, 3), (5, 8)])
def test_both_beams_score_every_move_alike(shape, compiled):
    compiled("beam")
    from puzzlelib.solvers._compiled import beam as compiled_steps

    def expand(*depth):
        children, winner = beam_steps.expand(*depth)
        twins, twin_winner = compiled_steps.expand(*depth)
        assert (children.tolist(), winner >= 0) == (twins.tolist(), twin_winner >= 0)
        wins.append(winner >= 0)
        return children, winner

    wins, board = [], Board.random(*shape, seed=1)
    steps = SimpleNamespace(expand=expand, select=beam_steps.select)
    assert run(beam.search(steps, usual_puzzle(board.rows), 30, effort=1))
    assert sum(wins) == 2  # from the board, and from the goal


def test_optimal_answers_within_reach_and_never_falls_back(no_numba, monkeypatch):
    monkeypatch.setattr(_strategy, "_SHORT_TRY_CELLS", 1)
    assert len(solve(Board.solved(4).scramble(5, seed=0), optimal=True)) == 5
    monkeypatch.setattr(_strategy, "_OPTIMAL_CELLS", 50_000)
    with pytest.raises(RuntimeError, match="too hard for optimal=True without numba"):
        solve(Board.descending(4), optimal=True)
