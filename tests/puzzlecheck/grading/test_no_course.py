"""The checker marks a teacher's exercises with no course, and so with no games."""

import subprocess
import sys

from handing_in import holding, read_rows

MINE = """
from puzzlecheck import declare

@declare(task="Return the word backwards.", cases=[("stop",), ("",)])
def my_backwards(word):
    return word[::-1]
"""
PROGRAM = """
import sys
from pathlib import Path
import mine
from puzzlecheck import Exercise
from puzzlecheck.grading.run import Request, mark

assert "should be `'pots'`" in Exercise("backwards").check(lambda word: word).message
mark(Request(["class"], exercises=[Path("mine.py")], csv=Path("marks.csv")))
assert "puzzlelib" not in sys.modules
"""
RIGHT = """
import sys

def my_backwards(word):
    assert "puzzlelib" not in sys.modules
    return "".join(reversed(word))
"""


def test_an_exercise_about_strings_is_checked_and_marked_without_puzzlelib(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ada.ipynb").write_text(holding(RIGHT))
    (tmp_path / "class" / "bo.py").write_text("def my_backwards(word):\n    return word")
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, check=True)
    rows = read_rows(tmp_path / "marks.csv")
    assert {name: row["score"] for name, row in rows.items()} == {"ada.ipynb": "1", "bo.py": "0"}
