"""The cache of compiled searches, tried on the 2048 search because that is quickest to build."""

import os
import subprocess
import sys
import tempfile
import time

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib import Grid, best_move
from puzzlelib.solvers._compiled import bundle, warm_up

pytest.importorskip("numba")

GRID = Grid.parse("2 4 8 16/0 2 4 8/0 0 2 2/0 0 0 4")
ASK = f"from puzzlelib import Grid, best_move\nprint(best_move({GRID!r}))"
SLOWLY = f"""
from puzzlelib.solvers import _stopping
_stopping._QUIET_SECONDS = -1
{ASK}
"""


@pytest.fixture(scope="module")
def good_bundle():
    """Built in the session's own cache, before a test moves the home."""
    if not bundle.read_cached("bitboard"):
        warm_up._WarmUp("bitboard").done.wait()
    return bundle.read_cached("bitboard")


@pytest.fixture(scope="module")
def answer():
    return best_move(GRID)


@pytest.fixture
def builds(good_bundle, answer, home, monkeypatch):
    """A fresh start in an empty home. Lists the builds, which reuse the good bundle for speed."""
    made = []

    def run_the_builder_here(self):
        return bundle.fetch("bitboard", home / "scratch")

    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(warm_up._WarmUp, "_build_in_a_process", run_the_builder_here)
    monkeypatch.setattr(bundle, "_build_bundle", lambda *_: made.append(1) or good_bundle)
    return made


def keep(content):
    bundle.cache_folder().mkdir(parents=True, exist_ok=True)
    bundle.write_cached("bitboard", content)


def test_a_new_process_loads_the_cache_and_compiles_nothing(good_bundle, answer, home, python):
    keep(good_bundle)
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
    keep(good_bundle)
    file = home / "cache" / "bitboard.bundle"
    file.write_bytes(damage(file.read_bytes()))
    assert best_move(GRID) == answer
    assert builds == [1]
    assert bundle.read_cached("bitboard") == good_bundle


@pytest.mark.parametrize("version", ["numba.__version__", f"{bundle.__name__}.__version__"])
def test_a_stale_bundle_is_built_again(version, good_bundle, answer, builds, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(version, "0.0")
        keep(good_bundle)
    assert best_move(GRID) == answer
    assert builds == [1]


@pytest.mark.parametrize("obstacle", ["cache", "cache/bitboard.bundle/file"])
def test_a_cache_that_cannot_be_written_is_done_without(obstacle, answer, builds, home):
    (home / obstacle).parent.mkdir(parents=True)
    (home / obstacle).write_text("in the way")
    assert best_move(GRID) == answer
    assert warm_up.tables_if_ready("bitboard")
    written = [file for file in home.rglob("*") if file.is_file() and file.stat().st_size]
    assert written == [home / obstacle]


@pytest.mark.parametrize("lack", ["a second process", "a temporary folder"])
def test_it_builds_in_this_process_if_it_must(lack, answer, compiled, home, monkeypatch):
    lines = compiled("bitboard")["lines"]
    monkeypatch.setattr(bundle.search_module("bitboard"), "TABLES", {"lines": lambda: lines})
    monkeypatch.setattr(warm_up, "_warm_ups", {})
    owner, name = (sys, "executable") if lack == "a second process" else (tempfile, "tempdir")
    monkeypatch.setattr(owner, name, str(home / "missing"))
    assert best_move(GRID) == answer
    assert warm_up.tables_if_ready("bitboard")


def wait_until(happened):
    deadline = time.monotonic() + 300
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder where new processes keep their temporary files."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


def test_a_build_outlives_a_timeout_and_a_second_process_shares_it(answer, home, scratch, python):
    impatient = """
        from puzzlelib.solvers._compiled import warm_up
        from puzzlelib.solvers._stopping import watching
        while not warm_up._warm_up("bitboard").steps_done:
            try:
                with watching(0.05) as check:
                    warm_up.wait_for_tables("bitboard", check)
            except TimeoutError as error:
                message = error
        print(message)
    """
    assert "still being prepared" in python(impatient)
    report = """
from puzzlelib.solvers._compiled import warm_up
print(warm_up._warm_ups["bitboard"].steps_done)
"""
    second_answer, own_steps = python(ASK + report).split()
    assert second_answer == answer
    assert own_steps == "0" or sys.platform == "win32"  # whose lock gives up after ten seconds
    wait_until(lambda: not os.listdir(scratch))
    assert sorted(os.listdir(home / "cache")) == ["bitboard.bundle", "bitboard.lock"]
    assert bundle.read_cached("bitboard")


def test_exit_ends_a_build_that_only_a_hint_asked_for(home, scratch, python):
    program = """
        import atexit, time
        atexit.register(lambda: print(builder.returncode not in (None, 0)))  # runs last
        from puzzlelib.solvers._compiled import warm_up
        warm_up.tables_if_ready("shortest")
        while (builder := warm_up._warm_ups["shortest"]._builder) is None:
            time.sleep(0.01)
    """
    assert python(program) == "True"
    assert list(home.rglob("*.bundle")) == []
    assert os.listdir(scratch) == []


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
    *bars, printed = notebook.cells[0].outputs
    assert ([bar.data for bar in bars], printed.text) == ([{}] * len(bars), f"{answer}\n")

    # A cell saved with a bar and run without one, then one the other way round.
    (saved_warm := nbformat.v4.new_code_cell(SLOWLY, execution_count=2)).outputs = [printed]
    notebook.cells.append(saved_warm)
    nbformat.write(notebook, tmp_path / "saved.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in finished.stdout, finished.stdout
