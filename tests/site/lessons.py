"""Every lesson runs in the browser, and nothing that is checked can hang it."""

import re

import pytest
from finished_projects import finished
from lab_driver import expect
from site_driver import PANEL, text_of

from puzzlelib._support.folders import lessons_folder

RUNAWAYS = {
    "while True: pass": "loop that never ends",
    "import time; time.sleep(600)": "loop that never ends",
    "x = []\nwhile True: x.append([0] * 10**6)": "filling the memory",
    "def f(): return f()\nf()": "RecursionError",
    "import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)": "RecursionError",
    "class A:\n    def __repr__(self): return repr([A()])\nrepr(A())": "RecursionError",
}
SLOW_CHECK = """from puzzlelib.exercises import Exercise
exec(Exercise("strong_player").solution())
Exercise("strong_player").check(my_strong_player)"""


@pytest.fixture
def start(tab):
    """Starts some code in a cell of its own, and gives its outputs on the page."""
    cells = f"{PANEL}.model.sharedModel"
    tab.page.evaluate(f"void {cells}.insertCell(0, {{cell_type: 'code', source: '# Ours'}})")
    yield lambda source: tab.start("# Ours", source)
    tab.page.evaluate(f"{cells}.deleteCell(0)")


def test_a_notice_covers_the_wait_for_the_first_figure(tab, start, tmp_path):
    outputs = start("from puzzlelib.figures import side_by_side\nside_by_side([[[1, 2], [3, 0]]])")
    expect(tab.notice("Python is loading matplotlib")).to_be_visible()
    tab.page.screenshot(path=tmp_path / "notice.png")
    tab.python("")
    expect(outputs.locator("img")).to_be_visible()


@pytest.mark.parametrize("source", RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_runaway_is_stopped(tab, source):
    call = f"guard.call(lambda: exec({source!r}, {{}}), seconds={9 if '10**6' in source else 1})"
    assert RUNAWAYS[source] in tab.python(f"from puzzlecheck import guard; print({call}.reason)")


@pytest.mark.parametrize(
    ("source", "task"),
    [
        ("len(solve(Board.random(5, seed=1), effort=20))", r"\|.*\| 00:"),
        ("best_move(Grid.random(6, seed=1), depth=3)", r"\|.*\| 00:"),
        (SLOW_CHECK, "Checking my_strong_player: [0-9,]+ calls so far"),
    ],
    ids=["solve", "best_move", "a check"],
)
def test_long_work_shows_progress_and_ends(tab, start, source, task, tmp_path):
    outputs = start(f"from puzzlelib import Board, Grid, best_move, solve\n{source}")
    expect(outputs).to_contain_text(re.compile(task))
    tab.page.screenshot(path=tmp_path / "progress.png")
    tab.python("")
    expect(outputs).not_to_contain_text(re.compile(f"{task}|Error"))


def test_a_restart_ends_a_learners_own_loop_as_lesson_00b_says(tab, start):
    outputs = start("print('Looping')\nwhile True:\n    pass")
    expect(outputs).to_contain_text("Looping")
    tab.page.get_by_role("menuitem", name="Kernel", exact=True).click()
    tab.page.get_by_role("menuitem", name="Restart Kernel…").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Restart").last.click()
    tab.wait_for_kernel()
    assert tab.run("Looping", "6 * 7") == "42"


@pytest.mark.parametrize(("project", "functions"), [("fifteen", 5), ("game_2048", 8)])
def test_a_projects_functions_are_checked(tab, project, functions):
    tab.python(f"open('mine.py', 'w').write({finished(project)!r})")
    said = tab.python("!puzzlelib grade mine.py")
    assert (said.count("Correct. "), "no mark" in said) == (functions, False)
    assert "needs a terminal" in said.splitlines()[-1]


def test_a_project_is_played_without_a_terminal(tab, start, tmp_path):
    tab.python(f"open('mine.py', 'w').write({finished('fifteen')!r})")
    (said,) = tab.python("!python mine.py").splitlines()
    assert "needs a terminal" in said
    outputs = start("%run mine.py")
    for typed, shown in [("1", r"2 +_ +1"), ("8", "Illegal move"), ("0", "Tile to move: +0")]:
        box = outputs.locator("input").filter(visible=True).last
        box.fill(typed)
        box.press("Enter")
        expect(outputs).to_contain_text(re.compile(shown))
    tab.python("")
    tab.page.screenshot(path=tmp_path / "project.png")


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
