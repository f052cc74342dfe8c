import copy
import itertools
import threading

import pytest

from puzzlelib import Board, Grid, UnsolvableError, best_move, solve
from puzzlelib.solvers import _strategy
from puzzlelib.solvers._compiled import warm_up
from puzzlelib.solvers.advice import solver_for
from puzzlelib.solvers.slices import PausedError, run


def follow(adviser, position):
    moves = []
    while not position.is_won:
        moves.append(run(adviser(position)))
        position = position.move(moves[-1])
    return moves


def test_with_a_warm_cache_the_first_hints_are_the_solvers_answers(compiled, monkeypatch):
    compiled("shortest"), compiled("bitboard")
    monkeypatch.setattr(warm_up, "_warm_ups", {})
    board, grid = Board.random(4, seed=0), Grid.random(seed=0)
    assert follow(solver_for(Board), board) == solve(board)
    assert run(solver_for(Grid)(grid)) == best_move(grid)


def test_an_unsolvable_board_raises():
    with pytest.raises(UnsolvableError):
        run(solver_for(Board)(Board.parse("2 1/3 _")))


@pytest.fixture
def compiler(compiled, monkeypatch):
    """A cold cache, whose compiler finishes when this is called."""
    tables = {name: compiled(name) for name in ("shortest", "beam", "bitboard")}
    finished = threading.Event()

    def build(self):
        finished.wait()
        return tables[self.name.rpartition(".")[2]]

    def finish():
        finished.set()
        for ready in warm_up._warm_ups.values():
            ready.join()

    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(warm_up.WarmUp, "_load", lambda self: None)
    monkeypatch.setattr(warm_up.WarmUp, "_build_in_a_process", build)
    yield finish
    finish()


def test_hints_come_silently_while_the_compiler_works(compiler, replays, capsys):
    for board in Board.random(4, seed=0), Board.random(9, seed=0):
        assert replays(board, follow(solver_for(Board), board))
    grid = Grid.random(seed=0)
    assert run(solver_for(Grid)(grid)) in grid.legal_moves
    assert capsys.readouterr() == ("", "")


def test_the_better_plan_takes_over_once_it_is_compiled(compiler, monkeypatch):
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 200)
    adviser, board = solver_for(Board), Board.random(4, seed=0)
    board = board.move(run(adviser(board)))
    plain = follow(copy.deepcopy(adviser), board)
    assert list(warm_up._warm_ups) == ["shortest"]
    compiler()
    assert follow(adviser, board) == solve(board)
    assert len(solve(board)) < len(plain)


@pytest.mark.parametrize(
    "position",
    [
        Board.random(3, seed=0),
        Board.random(2, 13, seed=0),
        Grid.random(seed=0),
        Grid.random(3, seed=0),
    ],
)
def test_a_search_that_is_paused_again_and_again_gives_the_same(position, no_numba, monkeypatch):
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 2_000)
    rules, pauses = type(position), 0
    work = solver_for(rules)(position)
    while True:
        try:
            steps = itertools.count()
            move = run(work, lambda task, done, steps=steps: next(steps) > 1)
            break
        except PausedError:
            pauses += 1
    assert move == run(solver_for(rules)(position))
    assert pauses > 1
