"""Cards, traces and live boards say in the browser what they say on the desktop, line for line."""

import json
from pathlib import Path

import pytest
from transcripts import transcript

from puzzlecheck.course import COURSE

TESTS = Path(__file__).parents[1]
NEEDED = ["transcripts.py", "learners.py", "playing.py", "diagnoses.txt", "answers/*.py"]


@pytest.fixture(scope="module")
def in_browser(tab):
    files = {path.name: path.read_text("utf-8") for name in NEEDED for path in TESTS.rglob(name)}
    tab.python(f"""
        import json, pathlib, sys, pytest  # lesson 14 needs pytest, and this line fetches it
        (folder := pathlib.Path("/tmp/tests/site")).mkdir(parents=True)
        for name, text in {files!r}.items():
            (folder / name).write_text(text)
        sys.path.append(str(folder))
        from transcripts import transcript
    """)

    def in_browser(lesson):
        tab.python(f"said = transcript({lesson!r})")  # which may show a progress bar
        return json.loads(tab.python("print(json.dumps(said))"))

    return in_browser


@pytest.mark.parametrize("lesson", sorted(set(COURSE.lessons_by_exercise.values())))
def test_the_checker_says_the_same(in_browser, lesson, tmp_path):
    (tmp_path / "browser.txt").write_text(there := in_browser(lesson), "utf-8")
    (tmp_path / "desktop.txt").write_text(here := transcript(lesson), "utf-8")
    assert there.splitlines() == here.splitlines()
