import threading

import pytest

from puzzlelib import Board, Grid, UnsolvableError, best_move, solve
from puzzlelib.solvers._compiled import warm_up
from puzzlelib.solvers.advice import adviser_for
from puzzlelib.solvers.slices import run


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
    assert follow(adviser_for(Board), board) == solve(board)
    assert run(adviser_for(Grid)(grid)) == best_move(grid)


def test_an_unsolvable_board_raises():
    with pytest.raises(UnsolvableError):
        run(adviser_for(Board)(Board.parse("2 1/3 _")))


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
        assert replays(board, follow(adviser_for(Board), board))
    grid = Grid.random(seed=0)
    assert run(adviser_for(Grid)(grid)) in grid.legal_moves
    assert set(warm_up._warm_ups) == {"shortest", "beam", "bitboard"}
    assert capsys.readouterr() == ("", "")
