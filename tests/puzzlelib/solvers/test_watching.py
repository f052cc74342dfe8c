"""Progress bars and timeouts."""

import io
import sys
import threading

import pytest

from puzzlecheck import progress_bar
from puzzlelib import Board, Grid, best_move, solve
from puzzlelib.solvers import _stopping, _strategy
from puzzlelib.solvers._stopping import LOADING, PREPARING, watching


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def shown(monkeypatch):
    """Runs a function, and gives what it showed in a terminal."""

    def run(function):
        monkeypatch.setattr(sys, "stderr", Terminal())
        function()
        return sys.stderr.getvalue()

    return run


@pytest.fixture
def clock(monkeypatch):
    """The solvers' clock, which moves only when it is set."""

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(_stopping, "time", Clock())
    return _stopping.time


def test_a_terminal_gets_a_bar_from_the_main_thread_only(shown):
    def show_bar():
        with progress_bar.progress_bar("Working", 2) as show:
            show(1)

    thread = threading.Thread(target=show_bar)
    assert shown(lambda: (thread.start(), thread.join())) == ""
    assert "Working |" in shown(show_bar)


def test_a_bar_comes_after_two_seconds_and_follows_the_task(shown, clock):
    def search():
        with watching() as check:
            for clock.now, task in [(1.9, "Early"), (2.1, "Late"), (2.2, ""), (2.3, "Later")]:
                check(task, 0.5)

    text = shown(search)
    assert [text.count(f"{task} |") for task in ("Early", "Late", "Later")] == [0, 1, 1]
    assert text.split("\r")[-2].isspace()


@pytest.mark.parametrize(
    ("search", "title"),
    [
        (lambda: solve(Board.parse("1 2/_ 3")), "Searching"),
        (lambda: solve(Board.random(4, seed=0), optimal=True), "Looking for a solution of"),
        (lambda: solve(Board.random(6, seed=0), effort=2), "Looking for a short solution"),
        (lambda: solve(Board.random(2, 13, seed=0)), "Solving row by row"),
        (lambda: best_move(Grid.random(seed=0)), "Looking ahead"),
        (lambda: best_move(Grid.random(3, seed=0), depth=1), "Looking ahead"),
    ],
)
def test_every_search_can_show_progress(search, title, shown, compiled, monkeypatch):
    monkeypatch.setattr(_stopping, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 100)
    assert title in shown(search)


@pytest.mark.parametrize(
    ("tasks", "advice"),
    [
        (["Searching"], "Allow more seconds"),
        ([LOADING], "still being loaded"),
        ([LOADING, PREPARING], "still being prepared .* is kept"),
        ([PREPARING, "Searching"], "went on preparing the solver, which is now done"),
    ],
)
def test_a_timeout_says_where_the_time_went(tasks, advice, clock):
    with watching(5) as check:
        for task in tasks:
            check(task)
        clock.now = 6
        with pytest.raises(TimeoutError, match=f"timeout=5. .*{advice}"):
            check()


def test_tables_for_a_shape_are_made_in_short_steps_and_kept_through_a_timeout(compiled):
    from puzzlelib.solvers._compiled import patterns, shortest

    compiled("shortest")
    shortest._built_for.cache_clear()
    checks = []

    def check(task="", done=0.0):
        checks.append(task)
        if done:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        shortest._small_databases((2, 8), check)
    assert len(shortest._built_for((2, 8))) == 1
    placings = 16 * 15 * 14 * 13 * 12
    assert len(checks) > placings / patterns._STATES_PER_CALL > 50
