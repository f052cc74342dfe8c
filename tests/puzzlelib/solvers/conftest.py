import csv
import subprocess
import sys
import textwrap

import pytest

from puzzlelib import Board
from puzzlelib.solvers._compiled import warm_up
from puzzlelib.solvers.slices import run


@pytest.fixture
def compiled():
    """Gives the tables of a compiled search, by name, once it is ready."""
    pytest.importorskip("numba")

    def get_tables(name):
        tables = run(warm_up.tables_of(name))
        assert tables is not None
        return tables

    return get_tables


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setattr(warm_up, "_warm_ups", {})
    monkeypatch.setattr(warm_up, "find_spec", lambda name: None)


@pytest.fixture
def reference_boards(reference):
    """Gives the published boards in a file, each with the length of its shortest solution."""

    def read(name):
        with (reference / "sliding" / name).open(encoding="utf-8") as file:
            return [(Board.parse(r["tiles"]), int(r["optimal"])) for r in csv.DictReader(file)]

    return read


@pytest.fixture
def replays():
    """Tells whether some tiles, moved by the rules, bring a board to its goal."""

    def reaches_goal(board, tiles, goal=None):
        for tile in tiles:
            assert type(tile) is int
            board = board.move(tile)
        return board.is_solved if goal is None else board == goal

    return reaches_goal


@pytest.fixture
def python():
    """Runs a program in a new interpreter, and gives what it printed. Warnings are errors."""

    def run(program):
        command = [sys.executable, "-W", "error", "-c", textwrap.dedent(program)]
        finished = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert (finished.returncode, finished.stderr) == (0, "")
        return finished.stdout.strip()

    return run
