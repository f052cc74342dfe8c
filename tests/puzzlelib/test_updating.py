"""After an update, Run All passes what it passed before. The oracle runs both notebooks."""

import contextlib
import copy
import random
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from puzzlelib.cli._editions import stamp, updated

OLD = {
    "imports": "import math",
    "tools": "def double(n):\n    return 2 * n\n\nTABLE = {}\nfor n in (1, 2):\n    TABLE[n] = n",
    "shown": "board = [1]",
    "claim": "assert len(board) == 1",
    "a": "def my_a():\n    ...",
    "check-a": "ex.check(my_a)",
    "b": "def my_b():\n    ...",
    "check-b": "ex.check(my_b)",
    "c": "def my_c():\n    ...",
    "check-c": "ex.check(my_c)",
}
A = "def my_a():\n    return double(math.floor(TABLE[2])) + 38"
B = "def my_b():\n    return my_a()"
C = "def my_c():\n    return my_b() + extra"
# How a learner lays out the same three answers. None deletes a cell.
LAYOUTS = [
    {"a": A, "b": B, "c": f"extra = 0\n{C}"},
    {"a": f"{A}\n\n{B}", "b": None, "c": f"{C}\nextra = 0"},
    {"a": f"extra = 0\n{A}\n{B}\n{C}", "b": None, "c": None},
    {"b": f"{A}\n{B}", "c": f"extra = 0\n{C}"},
    {"a": A, "b": None, "check-b": f"{B}\nex.check(my_b)", "c": C, "shown": "board = [extra:=0]"},
    {"tools": OLD["tools"] + "\nextra = 0", "a": A, "b": B, "c": C, "claim": "board[0]"},
    {"imports": "import math\nextra = 0", "a": None, "claim": A, "b": B, "c": C},
]


def edition(cells):
    notebook = new_notebook(cells=[new_code_cell(text, id=key) for key, text in cells.items()])
    stamp(notebook)
    return notebook


def answered(layout):
    own = edition(OLD)
    for cell in own.cells:
        cell.source = layout.get(cell.id, cell.source)
    own.cells = [cell for cell in own.cells if cell.source]
    return own


def rewritten(dice):
    """The exercises in any order or gone, with other ids, other tools and names that clash."""
    cells = {key: OLD[key] for key in ("imports", "tools") if dice.random() < 0.5}
    cells |= {"shown": "board = [1, 2]", "claim": "assert board[1] == 2"}
    for name in dice.sample("abc", dice.randint(2, 3)):
        cells[f"clash-{name}"] = "extra = 5"
        cells[dice.choice([name, f"new-{name}"])] = OLD[name]
        cells[dice.choice([f"check-{name}", f"new-check-{name}"])] = OLD[f"check-{name}"]
        cells[f"use-{name}"] = "assert extra == 5"
    return edition(cells | {"end": "passed.add('the end')"})


def run_all(notebook):
    def check(function):
        with contextlib.suppress(Exception):
            passed.update([function.__name__] if function() == 42 else [])

    passed = set()
    space = {"ex": SimpleNamespace(check=check), "passed": passed}
    for cell in notebook["cells"]:
        with contextlib.suppress(*[Exception] * bool(cell["metadata"].get("tags"))):
            exec(cell["source"] if cell["cell_type"] == "code" else "", space)
    return passed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_run_all_passes_what_it_passed_and_reaches_the_end(layout):
    dice = random.Random(1)
    own = answered(layout)
    before = run_all(own)
    assert {"my_b", "my_c"} <= before
    for _ in range(20):
        untouched = copy.deepcopy(own)
        once = updated(own, rewritten(dice))
        assert own == untouched
        assert run_all(once) >= before | {"the end"}
        assert run_all(updated(once, rewritten(dice))) >= before | {"the end"}


@pytest.mark.parametrize("layout", LAYOUTS[:3])
def test_nothing_is_added_where_nothing_is_needed(layout):
    own = answered(layout)
    result = updated(own, edition(OLD | {"end": "1"}))
    assert [c["source"] for c in result["cells"]] == [*(c["source"] for c in own["cells"]), "1"]
