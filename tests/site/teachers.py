"""A teacher's own lessons and exercises, from `puzzlelib site --serve` to the marks."""

import contextlib
import os
import re
import subprocess
import sys

import nbformat
import pytest
from lab_driver import expect
from site_driver import PYODIDE, Tab, browser_with

from puzzlecheck.assigning import assign

EXERCISES = """
from pathlib import Path

from puzzlelib.exercises import declare

WORDS = (Path(__file__).parent / "data" / "words.txt").read_text("utf-8").split()


@declare(task="Shout it.", cases=[(word,) for word in WORDS], hints=["Try `.upper()`."])
def my_shout(word):
    return word.upper() + "!"
"""
FOR_CREDIT = """
from puzzlelib.exercises import declare


@declare(task="Double it.", cases=[(1,), (5,)], hidden_cases=[(9,)])
def my_double(n):
    return 2 * n
"""
FIRST = "1 Words & café.ipynb"
CELLS = [
    "import word_exercises\nfrom puzzlelib.exercises import Exercise",
    "def my_shout(word):\n    ...",
    'Exercise("shout").check(my_shout)',
]


@contextlib.contextmanager
def served(lessons, site):
    command = [sys.executable, "-m", "puzzlelib", "site", site, "--lessons", lessons, *PYODIDE]
    no_browser = os.environ | {"BROWSER": f"{sys.executable} -c pass %s"}
    with subprocess.Popen(
        [*command, "--serve", "--port=0"], stdout=subprocess.PIPE, text=True, env=no_browser
    ) as server:
        try:
            said = [server.stdout.readline() for _ in range(5)]
            assert [line[:3] for line in said[:3]] == ["1/3", "2/3", "3/3"]
            yield re.search(r"http://127\.0\.0\.1:\d+/", said[-1])[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "for_credit.py").write_text(FOR_CREDIT)
    assign(folder / "for_credit.py", folder / "lessons")
    (folder / "lessons/data").mkdir()
    (folder / "lessons/data/words.txt").write_text("oh café tile", "utf-8")
    (folder / "lessons/word_exercises.py").write_text(EXERCISES)
    lesson = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    lesson.metadata.kernelspec = {"name": "python3", "display_name": "Python 3 (ipykernel)"}
    nbformat.write(lesson, folder / "lessons" / FIRST)
    return folder


@pytest.fixture(scope="module")
def tab(folder):
    with (
        served(folder / "lessons", folder / "site") as address,
        browser_with(folder / "profile") as browser,
    ):
        yield Tab(browser, address)


def marks(tab, exercises, tmp_path):
    tab.download(work := tmp_path / "my-lessons.zip")
    command = [sys.executable, "-m", "puzzlelib", "grade", work, "--exercises", exercises]
    return subprocess.check_output(command, text=True)


def test_a_lesson_imports_its_exercises_and_their_data(tab, folder, tmp_path):
    assert tab.sources() == CELLS
    assert tab.run("import word_exercises") == ""
    tab.run("def my_shout(", "def my_shout(word):\n    word.upper()\n    return word + '!'")
    assert "Line 2, in my_shout" in tab.run(".check(my_shout)")
    expect(tab.page.get_by_text("this line does not keep it")).to_be_visible()
    tab.page.screenshot(path=tmp_path / "card.png")
    assert "upper" in tab.python("print(Exercise('shout').hint())")
    tab.run("def my_shout(", "def my_shout(word):\n    return f'{word.upper()}!'")
    assert tab.run(".check(my_shout)").startswith("Correct. ")
    said = marks(tab, folder / "lessons/word_exercises.py", tmp_path)
    assert f"{FIRST}: 1 out of 1" in said


def test_a_hand_out_is_checked_traced_and_marked(tab, folder, tmp_path):
    tab.open_on_this_kernel("for_credit.ipynb")
    tab.run("public_exercise")
    tab.run("def my_double(", "def my_double(n):\n    return n + 1")
    assert "Line 2, in my_double" in tab.run(".check(my_double)")
    assert "Steps to go through" in tab.python("print(Exercise('double').trace(my_double))")
    tab.run("def my_double(", "def my_double(n):\n    return n + n")
    assert tab.run(".check(my_double)").startswith("Correct. ")
    assert "for_credit.ipynb: 1 out of 1" in marks(tab, folder / "for_credit.py", tmp_path)
