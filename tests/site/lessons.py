"""Every lesson runs in the browser, and the checker's cards are the desktop's."""

import contextlib
import io

import pytest
from finished_projects import finished
from site_driver import PANEL, Tab, browser_with, text_of

from puzzlecheck.assigning import assign
from puzzlelib._support.folders import lessons_folder

RUNAWAYS = {
    "while True: pass": "loop that never ends",
    "import time; time.sleep(600)": "loop that never ends",
    "x = []\nwhile True: x.append([0] * 10**6)": "filling the memory",
    "def f(): return f()\nf()": "RecursionError",
    "import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)": "RecursionError",
    "class A:\n    def __repr__(self): return repr([A()])\nrepr(A())": "RecursionError",
}
CARDS = """
import linecache
from puzzlelib.exercises import Exercise
for body in [
    "return line",
    "return [tile for tile in line if tile]",
    "tiles = [tile for tile in line if tile]\\n    return [0] * (len(line) - len(tiles)) + tiles",
    "for tile in line:\\n        return [tile]",
    "return line[9]",
    "return sorted(line, key=lambda tile: tile == 0)",
]:
    source = f"def my_slide_line(line):\\n    {body}\\n"
    linecache.cache[body] = (len(source), None, source.splitlines(True), body)
    exec(compile(source, body, "exec"), space := {})
    print(Exercise("slide_line").check(space["my_slide_line"]))
"""


@pytest.fixture(scope="module")
def tab(address, tmp_path_factory):
    with browser_with(tmp_path_factory.mktemp("profile")) as browser:
        yield Tab(browser, address)


@pytest.mark.parametrize("source", RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_runaway_is_stopped(tab, source):
    call = f"guard.call(lambda: exec({source!r}, {{}}), seconds={9 if '10**6' in source else 1})"
    assert RUNAWAYS[source] in tab.python(f"from puzzlecheck import guard; print({call}.reason)")


def test_the_cards_are_the_desktops(tab):
    with contextlib.redirect_stdout(printed := io.StringIO()):
        exec(CARDS, {})
    assert tab.python(CARDS) == printed.getvalue().strip()


def test_a_projects_functions_are_checked(tab):

    tab.python(f"open('mine.py', 'w').write({finished('fifteen')!r})")
    said = tab.python("!puzzlelib grade mine.py")
    assert (said.count("Correct. "), "no mark" in said, "needs a terminal" in said) == (
        5,
        False,
        True,
    )


@pytest.mark.parametrize("lesson", sorted(path.name for path in lessons_folder().glob("*.ipynb")))
def test_a_lesson_runs_from_top_to_bottom(tab, lesson):
    tab.open_on_this_kernel(lesson)
    tab.command("notebook:clear-all-cell-outputs")
    # Run All gets to this cell only if no other has stopped it.
    tab.page.evaluate(f"{PANEL}.model.sharedModel.addCell({{cell_type: 'code', source: '1 / 0'}})")
    tab.run_all()
    errors = [
        text_of(cell)
        for cell in tab.cells()
        if any(output["output_type"] == "error" for output in cell.get("outputs", []))
    ]
    assert ["ZeroDivisionError" in error for error in errors] == [True], errors


def test_a_hand_out_is_checked_and_traced(tab, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from puzzlelib.exercises import declare\n"
        "@declare(task='Double it.', cases=[(1,), (5,)], hidden_cases=[(9,)])\n"
        "def my_double(n):\n    return 2 * n\n"
    )
    handout = assign(tmp_path / "mine.py", tmp_path / "handout")
    tab.python(f"open('mine.ipynb', 'w').write({handout.read_text()!r})")
    tab.open_on_this_kernel("mine.ipynb")
    tab.run("public_exercise")
    tab.run("def my_double(", "def my_double(n):\n    return n + 1")
    assert "Line 2, in my_double" in tab.run(".check(my_double)")
    assert "Steps to go through" in tab.python("print(Exercise('double').trace(my_double))")
    tab.run("def my_double(", "def my_double(n):\n    return n + n")
    assert tab.run(".check(my_double)").startswith("Correct. ")
