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
ANSWERS = {
    "right": "return len([tile for tile in line if tile])",
    "wrong": "return len(line)",
    "idle": "raise NotImplementedError()",
}


def cell(source, name, **kind):
    metadata = {"schema_version": 3, "grade_id": name, "grade": False, "solution": False}
    return code(source, metadata={"nbgrader": metadata | {"locked": False} | kind})


@pytest.mark.skipif(not shutil.which("nbgrader"), reason="needs nbgrader, beside puzzlelib")
@pytest.mark.skipif(os.name == "nt", reason="the recipe's commands are a POSIX shell's")
@pytest.mark.timeout(900)
def test_an_exercise_is_an_exam_with_its_solution_withheld(tmp_path):
    recipe = PAGE[PAGE.index("## Exams with nbgrader") :]
    exam, answer, test, commands = re.findall(r"(?ms)^```\w+\n(.*?)^```", recipe)[:4]
    handing_out, marking = re.split(r"(?m)^#.*\n", commands)
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "exam.py").write_text(exam)
    notebook = nbformat.v4.new_notebook(
        cells=[
            cell(answer, "a", solution=True),
            cell(test, "t", grade=True, locked=True, points=5),
        ],
        metadata={"kernelspec": {"name": "python3", "display_name": "", "language": "python"}},
    )
    save(notebook, tmp_path / "source" / "exam" / "tiles.ipynb")

    subprocess.run(["sh", "-ec", handing_out], cwd=tmp_path, check=True)
    (released,) = (tmp_path / "release" / "exam").iterdir()
    for name, line in ANSWERS.items():
        notebook = nbformat.read(released, as_version=4)
        notebook.cells[0].source = notebook.cells[0].source.replace(ANSWERS["idle"], line)
        save(notebook, tmp_path / "submitted" / name / "exam" / released.name)
    subprocess.run(["sh", "-ec", marking], cwd=tmp_path, check=True)

    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 5, "wrong": 0, "idle": 0}
    pages = {
        name: (tmp_path / "feedback" / name / "exam" / "tiles.html").read_text("utf-8")
        for name in ANSWERS
    }
    for name, title in {"right": "Correct", "wrong": "Not yet", "idle": "Not attempted"}.items():
        assert f" {title}</strong>" in pages[name]
    assert "my_count_tiles([0, 2])" in pages["wrong"]
    for text in [released.read_text("utf-8"), *pages.values()]:
        plain = re.sub(r"<[^>]*>", "", text)
        assert "line.count(0)" not in plain
        assert "tile != 0" not in plain
