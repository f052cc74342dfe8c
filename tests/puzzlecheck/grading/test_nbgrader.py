"""The teacher's page's recipe for an exam, followed with the real nbgrader."""

import csv
import os
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from handing_in import code, save

PAGE = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
STARTER = (
    "def my_largest(line):\n    ### BEGIN SOLUTION\n    return max(line)\n    ### END SOLUTION"
)
MARKING = (
    'PYTHONPATH="$PWD/private:$PYTHONPATH" nbgrader autograde exam; '
    "nbgrader generate_feedback exam; nbgrader export"
)
ANSWERS = {
    "right": "return sorted(line)[-1]",
    "wrong": "return line[0]",
    "idle": "raise NotImplementedError()",
}


def cell(source, name, **kind):
    metadata = {"schema_version": 3, "grade_id": name, "grade": False, "solution": False}
    return code(source, metadata={"nbgrader": metadata | {"locked": False} | kind})


@pytest.mark.skipif(not shutil.which("nbgrader"), reason="needs nbgrader, beside puzzlelib")
@pytest.mark.skipif(os.name == "nt", reason="the recipe's commands are a POSIX shell's")
@pytest.mark.timeout(900)
def test_an_exercise_is_an_exam_with_its_solution_withheld(tmp_path):
    exam, test = (re.search(rf"(?ms)^```{kind}\n(.*?)^```", PAGE)[1] for kind in ("python", "py"))
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "mine.py").write_text(exam)
    notebook = nbformat.v4.new_notebook(
        cells=[
            cell(STARTER, "a", solution=True),
            cell(test, "t", grade=True, locked=True, points=5),
        ],
        metadata={"kernelspec": {"name": "python3", "display_name": "", "language": "python"}},
    )
    save(notebook, tmp_path / "source" / "exam" / "tiles.ipynb")

    subprocess.run(["nbgrader", "generate_assignment", "exam"], cwd=tmp_path, check=True)
    (released,) = (tmp_path / "release" / "exam").iterdir()
    for name, line in ANSWERS.items():
        notebook = nbformat.read(released, as_version=4)
        notebook.cells[0].source = notebook.cells[0].source.replace(ANSWERS["idle"], line)
        save(notebook, tmp_path / "submitted" / name / "exam" / released.name)
    subprocess.run(["sh", "-ec", MARKING], cwd=tmp_path, check=True)

    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 5, "wrong": 0, "idle": 0}
    pages = {
        name: (tmp_path / "feedback" / name / "exam" / "tiles.html").read_text("utf-8")
        for name in ANSWERS
    }
    for name, title in {"right": "Correct", "wrong": "Not yet", "idle": "Not attempted"}.items():
        assert f" {title}</strong>" in pages[name]
    assert "my_largest([2, 4])" in pages["wrong"]
    for text in [released.read_text("utf-8"), *pages.values()]:
        plain = re.sub(r"<[^>]*>", "", text)
        assert "max(line)" not in plain
