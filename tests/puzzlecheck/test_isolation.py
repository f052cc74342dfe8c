"""The search for a faulty line leaves no trace, in files or in the notebook."""

import sys

import pytest
from learners import run_cell

from puzzlecheck.judging import Examination
from puzzlelib.exercises import Exercise

ANSWER = "def my_cell_of_index(index, width):\n    {}\n    return index // width, index * width"


def card_for(setting, line, tmp_path):
    """The card, and the notebook after it."""
    names = run_cell(f"folder = __import__('pathlib').Path({str(tmp_path)!r})\n{setting}")
    run_cell(ANSWER.format(line), names)
    return Exercise("cell_of_index").check(names["my_cell_of_index"]), names


def calls_in_the_check():
    calls = []
    spec = Exercise("cell_of_index")._spec
    Examination(spec, "lesson").run(lambda i, w: calls.append(i) or (i // w, i * w))
    return len(calls)


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ("", "open(folder / 'log', 'a').write('x')"),
        ("", "with (folder / 'log').open('ab') as log: log.write(b'x')"),
        ("log = open(folder / 'log', 'a')", "print(end='x', file=log, flush=True)"),
        ("log = open(folder / 'log', 'ab', 0)\nwrite = log.write", "write(b'x')"),
        (
            "import logging\nlog = logging.Logger('mine')\nto = logging.FileHandler(folder / 'log')"
            "\nto.terminator = ''\nlog.addHandler(to)\nsay = lambda: to.flush() or log.error('x')",
            "say()",
        ),
    ],
)
def test_an_answer_that_writes_a_file_gets_its_line_and_writes_no_more(setting, line, tmp_path):
    result, _ = card_for(setting, line, tmp_path)
    assert result.line == 3
    assert [path.read_text() for path in tmp_path.iterdir()] == ["x" * calls_in_the_check()]


def test_nothing_else_on_the_disk_changes(tmp_path):
    (tmp_path / "keep7").touch()
    line = "(folder / f'keep{index}').unlink(missing_ok=True); (folder / f'new{index}').touch()"
    card_for("", line, tmp_path)
    assert len(list(tmp_path.iterdir())) == 1 + calls_in_the_check()
    assert (tmp_path / "keep7").exists()


def test_a_helper_in_the_learners_own_module_leaves_no_trace(tmp_path, monkeypatch):
    (tmp_path / "my_tools.py").write_text(
        "seen = []\ndef note(folder, n):\n    seen.append(n)\n"
        "    with open(folder / 'log', 'a') as log:\n        log.write('x')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    result, _ = card_for("from my_tools import note", "note(folder, index)", tmp_path)
    seen = sys.modules.pop("my_tools").seen
    assert (result.line, len(seen)) == (3, calls_in_the_check())
    assert (tmp_path / "log").read_text() == "x" * len(seen)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("setting", "line", "count"),
    [
        ("import collections\nkept = collections.deque()", "kept.append(1)", "len(kept)"),
        ("import numpy\nkept = numpy.zeros(3)", "kept[0] += 1", "kept[0]"),
        ("kept = [0] * 5000", "kept.append(1)", "sum(kept)"),
        ("kept = []\nadd = kept.append", "add(1)", "len(kept)"),
        ("class Kept:\n    n = 0", "Kept.n += 1", "Kept.n"),
        (
            "class Kept:\n    def add(self): seen.append(1)\nseen, k = [], Kept()",
            "k.add()",
            "len(seen)",
        ),
        ("n = 0\ndef add():\n    global n\n    n += 1\nways = [add]", "ways[0]()", "n"),
        ("def add(seen=[]):\n    seen.append(1)\n    return len(seen)", "add()", "add() - 1"),
        (
            "from puzzlelib import Board, Game\ngame = Game(Board.descending(4))",
            "game.move(game.state.legal_moves[0])",
            "game.steps",
        ),
    ],
)
def test_the_notebooks_objects_show_only_the_checks_own_calls(setting, line, count, tmp_path):
    result, names = card_for(setting, line, tmp_path)
    assert (result.line, eval(count, names)) == (3, calls_in_the_check())
