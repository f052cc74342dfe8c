"""The lessons are listed in one place, and every other list agrees with it."""

import re
from pathlib import Path

from puzzlecheck.course import COURSE
from puzzlecheck.notebooks import read_notebook

ROOT = Path(__file__).parents[2]
NAMES = [lesson.name for lesson in COURSE.lessons]


def test_the_notebooks_and_their_exercises_are_those_of_the_list():
    assert sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb")) == [
        COURSE.first_page,
        *NAMES,
    ]
    homes = list(COURSE.lessons_by_exercise.values())
    assert homes == sorted(homes, key=NAMES.index)


def test_the_teachers_table_has_each_lesson_with_its_own_title_and_time():
    row = r"(?m)^\| \[\w+ (.+)\]\(\.\./notebooks/(\w+)\.ipynb\) \|.*\| (\d+) \|$"
    rows = re.findall(row, (ROOT / "docs/teaching.md").read_text("utf-8"))
    assert [name for _, name, _ in rows] == [COURSE.first_page, *NAMES]
    for title, name, minutes in rows:
        opening = read_notebook(ROOT / f"notebooks/{name}.ipynb")["cells"][0]["source"]
        assert opening.splitlines()[0].endswith(f". {title}")
        assert re.search(rf"Time:.*\b{minutes}\b", opening), name


def test_the_readme_has_each_part_of_the_course():
    readme = (ROOT / "README.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (\d\w+)(?: to (\d\w+))? \| ([^:|]+):", readme)
    assert [(first, last or first, part) for first, last, part in rows] == [
        (lessons[0].number, lessons[-1].number, part) for part, lessons in COURSE.parts.items()
    ]
    assert f"{len(COURSE.lessons)} Jupyter lessons" in readme
    assert f"{len(COURSE.lessons_by_exercise)} exercises" in readme
