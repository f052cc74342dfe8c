"""Make the notebooks that a class hands in, and mark them."""

import csv
import io
import re
import zipfile
from pathlib import Path

import nbformat

from puzzlecheck.course import COURSE
from puzzlecheck.grading.reading import read_submissions
from puzzlecheck.grading.syllabus import Syllabus
from puzzlecheck.grading.unpacking import HandIn
from puzzlelib.cli import main
from puzzlelib.exercises import Exercise

LESSONS = Path(__file__).parents[3] / "notebooks"
MERGE = "08_one_dimensional_merge"
EXERCISES = ["slide_line", "merge_line", "swipe", "unmerge"]  # those that the tests answer

SLIDE = "[t for t in line if t] + [0] * line.count(0)"

code = nbformat.v4.new_code_cell


def lesson(name=MERGE):
    return nbformat.read(LESSONS / f"{name}.ipynb", as_version=4)


def lessons_exercises(name):
    return [exercise for exercise, home in COURSE.lessons_by_exercise.items() if home == name]


def answered(name=MERGE, **answers):
    """A lesson with these answers, and the solutions for the rest."""
    notebook = lesson(name)
    for cell in notebook.cells:
        starter = cell.cell_type == "code" and re.search(
            r"(?m)^(?:def|class) my_(\w+)", cell.source
        )
        if starter:
            cell.source = answers.get(starter[1]) or str(Exercise(starter[1]).solution())
    return notebook


def holding(*sources):
    """The text of a notebook with just these cells."""
    return nbformat.v4.writes(nbformat.v4.new_notebook(cells=[*map(code, sources)]))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(path):
    (submission,) = Syllabus([], None).assign(read_submissions([HandIn(path.name, path)]))
    return submission


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.writes(notebook), "utf-8")
    return path


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["notebook"]: row for row in csv.DictReader(file)}


def graded(folder, *options):
    """The rows that grading a folder writes, by name."""
    sheet = folder / "marks.csv"
    assert main(["grade", str(folder), "--csv", str(sheet), "--jobs=1", *options]) == 0
    return read_rows(sheet)


def points(row):
    return "".join(row[name] for name in EXERCISES)
