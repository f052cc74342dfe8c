"""Progress bars and timeouts."""

import io
import subprocess
import sys
import threading

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlecheck import progress_bar
from puzzlelib import Board, Grid, best_move, solve
from puzzlelib.solvers import _strategy, slices
from puzzlelib.solvers.slices import PREPARING, PausedError, run, wait_for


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

    monkeypatch.setattr(slices, "time", Clock())
    return slices.time


def test_a_terminal_gets_a_bar_from_the_main_thread_only(shown):
    def show_bar():
        with progress_bar.progress_bar("Working", 2) as show:
            show(1)

    thread = threading.Thread(target=show_bar)
    assert shown(lambda: (thread.start(), thread.join())) == ""
    assert "Working |" in shown(show_bar)


def test_a_bar_comes_after_two_seconds_and_follows_the_task(shown, clock):
    def search():
        for clock.now, task in [(1.9, "Early"), (2.1, "Late"), (2.2, "Late"), (2.3, "Later")]:
            yield task, 0.5

    text = shown(lambda: wait_for(search()))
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
    monkeypatch.setattr(slices, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 100)
    assert title in shown(search)


@pytest.mark.parametrize(
    ("tasks", "advice"),
    [
        (["Searching"], "Allow more seconds"),
        ([PREPARING], "went on preparing the solver"),
        ([PREPARING, "Searching"], "went on preparing the solver"),
    ],
)
def test_a_timeout_says_where_the_time_went(tasks, advice, clock):
    def search():
        for task in tasks:
            yield task, 0.0
        clock.now = 6
        yield tasks[-1], 0.5

    with pytest.raises(TimeoutError, match=f"timeout=5. .*{advice}"):
        wait_for(search(), timeout=5)


def test_tables_for_a_shape_are_made_in_short_steps_and_kept_through_a_timeout(compiled):
    from puzzlelib.solvers._compiled import patterns, shortest

    compiled("shortest")
    shortest._built_for.cache_clear()
    checks = []
    with pytest.raises(PausedError):
        run(shortest._small_databases((2, 8)), lambda task, done: checks.append(task) or done > 0)
    assert len(shortest._built_for((2, 8))) == 1
    placings = 16 * 15 * 14 * 13 * 12
    assert len(checks) > placings / patterns._STATES_PER_CALL > 50


def test_a_notebook_shows_a_bar_that_nbval_does_not_see(tmp_path):
    class Watcher(NotebookClient):
        def process_message(self, message, cell, cell_index):
            if message["msg_type"] == "update_display_data":
                shown.append(message["content"]["data"].get("text/plain"))
            return super().process_message(message, cell, cell_index)

    quickly = "from puzzlelib import Board, solve\nprint(solve(Board.parse('1 2/_ 3')))"
    slowly = f"from puzzlelib.solvers import slices\nslices._QUIET_SECONDS = -1\n{quickly}"
    shown = []
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(slowly)])
    Watcher(notebook).execute()
    assert any("Searching" in line for line in shown if line)
    *bars, printed = notebook.cells[0].outputs
    assert ([bar.data for bar in bars], printed.text) == ([{}] * len(bars), "[3]\n")

    # A cell saved with a bar and run without one, then one the other way round.
    notebook.cells[0].source = quickly
    notebook.cells.append(nbformat.v4.new_code_cell(slowly, execution_count=2, outputs=[printed]))
    nbformat.write(notebook, tmp_path / "saved.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in finished.stdout, finished.stdout
