import pytest

from puzzlelib import Board, Grid, UnsolvableError, best_move, solve
from puzzlelib.solvers._advice import advise, plan


def never():
    return False


def test_once_ready_hints_are_the_solvers_answers(compiled):
    compiled("shortest"), compiled("bitboard")
    board, grid = Board.random(4, seed=0), Grid.random(seed=0)
    assert plan(board, never) == solve(board)
    assert advise(grid, never) == best_move(grid)


def test_a_cancelled_search_gives_none():
    assert plan(Board.descending(3), lambda: True) is None
    assert plan(Board.random(32, seed=0), lambda: True) is None
    assert advise(Grid.random(5, seed=0), lambda: True) is None


def test_a_position_without_an_answer_raises():
    with pytest.raises(UnsolvableError):
        plan(Board.parse("2 1/3 _"), never)
    with pytest.raises(ValueError, match="The game is over"):
        advise(Grid.parse("2 4/4 2"), never)


def test_first_hints_come_silently_while_the_compiler_has_not_answered(compiled, python, home):
    program = """
        import functools, threading
        from puzzlelib import Board, Grid
        from puzzlelib.solvers._compiled import warm_up
        from puzzlelib.solvers import _advice

        hints_given, started = threading.Event(), set()

        def stuck(warm_up):
            started.add(warm_up._name)
            hints_given.wait()

        warm_up._WarmUp._prepare = stuck
        for board in Board.random(4, seed=0), Board.random(9, seed=0):
            assert functools.reduce(Board.move, _advice.plan(board, bool), board).is_solved
        grid = Grid.random(seed=0)
        assert _advice.advise(grid, bool) in grid.legal_moves
        hints_given.set()
        warm_up._stop_all()
        assert started == {"shortest", "beam", "bitboard"}
    """
    assert python(program) == ""
