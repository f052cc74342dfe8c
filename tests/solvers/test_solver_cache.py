"""The cache of compiled searches, tried on the 2048 search because that is quickest to build."""

import io
import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib import Grid, best_move
from puzzlelib._support import progress
from puzzlelib.solvers._compiled import bundle, warm_up

pytest.importorskip("numba")

GRID = Grid.parse("2 4 8 16/0 2 4 8/0 0 2 2/0 0 0 4")
ASK = f"from puzzlelib import Grid, best_move\nprint(best_move({GRID!r}))"


@pytest.fixture(scope="module")
def good_bundle():
    """Built in the session's own cache, before a test moves the home."""
    warm_up._WarmUp("bitboard").done.wait()
    return bundle.read_cached("bitboard")


@pytest.fixture(scope="module")
def answer():
    return best_move(GRID)


@pytest.fixture
def builds(good_bundle, answer, home, monkeypatch):
    """A fresh start in an empty home. Lists the builds, which reuse the good bundle for speed."""
    made = []
    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(
        warm_up._WarmUp, "_build_in_a_process", lambda self: made.append(1) or good_bundle
    )
    return made


def test_a_new_process_loads_the_cache_and_compiles_nothing(good_bundle, answer, home, python):
    bundle.write_cached("bitboard", good_bundle)
    report = """
from puzzlelib.solvers._compiled import warm_up
from puzzlelib.solvers._compiled.bitboard import _worth
print(warm_up._warm_ups["bitboard"].step_count, len(_worth.stats.cache_misses))
"""
    assert python(ASK + report).split() == [answer, "0", "0"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:20],
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
    ids=["empty", "stub", "truncated", "one bit"],
)
def test_a_damaged_bundle_is_built_again(damage, good_bundle, answer, builds, home):
    bundle.write_cached("bitboard", good_bundle)
    file = home / "cache" / "bitboard.bundle"
    file.write_bytes(damage(file.read_bytes()))
    assert best_move(GRID) == answer
    assert builds == [1]
    assert bundle.read_cached("bitboard") == good_bundle


@pytest.mark.parametrize("version", ["numba.__version__", f"{bundle.__name__}.__version__"])
def test_a_stale_bundle_is_built_again(version, good_bundle, answer, builds, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(version, "0.0")
        bundle.write_cached("bitboard", good_bundle)
    assert best_move(GRID) == answer
    assert builds == [1]


@pytest.mark.parametrize("obstacle", ["cache", "cache/bitboard.bundle/file"])
def test_a_cache_that_cannot_be_written_is_done_without(obstacle, answer, builds, home):
    (home / obstacle).parent.mkdir(parents=True)
    (home / obstacle).write_text("in the way")
    assert best_move(GRID) == answer
    assert warm_up.tables_if_ready("bitboard")
    assert [file for file in home.rglob("*") if file.is_file()] == [home / obstacle]


@pytest.mark.parametrize("lack", ["a second process", "a temporary folder"])
def test_it_builds_in_this_process_if_it_must(lack, answer, home, monkeypatch):
    monkeypatch.setattr(warm_up, "_warm_ups", {})
    owner, name = (sys, "executable") if lack == "a second process" else (tempfile, "tempdir")
    monkeypatch.setattr(owner, name, str(home / "missing"))
    assert best_move(GRID) == answer
    assert warm_up.tables_if_ready("bitboard")


def test_two_processes_can_build_at_once(answer, home, python):
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(python, [ASK, ASK])) == [answer, answer]
    assert os.listdir(home / "cache") == ["bitboard.bundle"]
    assert bundle.read_cached("bitboard")


def test_a_timeout_does_not_wait_for_the_build_and_exit_ends_it(
    home, tmp_path, python, monkeypatch
):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    program = """
        import atexit
        atexit.register(lambda: print(builder.returncode not in (None, 0)))  # runs last
        from puzzlelib import Board, solve
        from puzzlelib.solvers._compiled import warm_up
        builder = None
        while builder is None:
            try:
                print(solve(Board.descending(4), timeout=0.1))
            except TimeoutError:
                builder = warm_up._warm_ups["shortest"]._builder
    """
    assert python(program) == "True"
    assert not home.exists()
    assert os.listdir(scratch) == []


def test_a_builder_whose_parent_has_gone_stops_and_tidies_up(tmp_path):
    folder = tmp_path / "build"
    folder.mkdir()
    command = [sys.executable, "-m", bundle.__name__, "bitboard", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as builder:
        builder.stdout.close()
    assert not folder.exists()


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_from_the_main_thread_only(monkeypatch):
    def show_bar():
        with progress.progress_bar("Working", 2) as show:
            show(1)

    monkeypatch.setattr(sys, "stderr", Terminal())
    thread = threading.Thread(target=show_bar)
    thread.start()
    thread.join()
    assert sys.stderr.getvalue() == ""
    show_bar()
    assert "Working |" in sys.stderr.getvalue()


def test_a_notebook_shows_a_bar_that_nbval_does_not_see(good_bundle, answer, home, tmp_path):
    class Watcher(NotebookClient):
        def process_message(self, message, cell, cell_index):
            if message["msg_type"] == "update_display_data":
                shown.append(message["content"]["data"].get("text/plain"))
            return super().process_message(message, cell, cell_index)

    shown = []
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ASK)])
    Watcher(notebook).execute()
    assert any("Preparing the solver" in line for line in shown if line)
    bar, printed = notebook.cells[0].outputs
    assert (bar.data, printed.text) == ({}, f"{answer}\n")

    # Saved with a bar and run without one, then the other way round.
    nbformat.write(notebook, tmp_path / "saved_cold.ipynb")
    notebook.cells[0].outputs.remove(bar)
    emptying = f"import os\nos.environ['PUZZLELIB_HOME'] = {str(tmp_path / 'other')!r}\n"
    notebook.cells[0].source = emptying + ASK
    nbformat.write(notebook, tmp_path / "saved_warm.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in finished.stdout, finished.stdout
    assert os.listdir(tmp_path / "other" / "cache") == ["bitboard.bundle"]
