"""The lessons are listed in one place, and every other list agrees with it."""

import re
from pathlib import Path

from puzzlelib._support.notebooks import read_notebook
from puzzlelib.exercises._catalogue import lessons_by_exercise
from puzzlelib.exercises._course import FIRST_PAGE, LESSONS, PARTS

ROOT = Path(__file__).parent.parent
NAMES = [lesson.name for lesson in LESSONS]


def test_the_notebooks_and_their_exercises_are_those_of_the_list():
    assert sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb")) == [FIRST_PAGE, *NAMES]
    assert list(lessons_by_exercise().values()) == [name for name in NAMES for _ in range(4)]


def test_the_teachers_table_has_each_lesson_with_its_own_title_and_time():
    row = r"(?m)^\| \[\w+ (.+)\]\(\.\./notebooks/(\w+)\.ipynb\) \|.*\| (\d+) \|$"
    rows = re.findall(row, (ROOT / "docs/teaching.md").read_text("utf-8"))
    assert [name for _, name, _ in rows] == [FIRST_PAGE, *NAMES]
    for title, name, minutes in rows:
        opening = read_notebook(ROOT / f"notebooks/{name}.ipynb").cells[0].source
        assert opening.splitlines()[0].endswith(f". {title}")
        assert re.search(rf"Time:.*\b{minutes}\b", opening), name


def test_the_readme_has_each_part_of_the_course():
    readme = (ROOT / "README.md").read_text("utf-8")
    parts = [(lessons[0].number, lessons[-1].number, part) for part, lessons in PARTS.items()]
    assert re.findall(r"(?m)^\| (\d\w+) to (\d\w+) \| ([^:|]+):", readme) == parts
    assert f"{len(LESSONS)} Jupyter lessons" in readme
    assert f"{len(lessons_by_exercise())} exercises" in readme
