"""Make the notebooks that a class hands in, and mark them."""

import csv
import re
from pathlib import Path

import nbformat

from puzzlelib.cli import main
from puzzlelib.exercises import Exercise

LESSONS = Path(__file__).parents[2] / "notebooks"
MERGE = "08_one_dimensional_merge"
EXERCISES = ["slide_line", "merge_line", "swipe", "unmerge"]

code = nbformat.v4.new_code_cell


def lesson(name=MERGE):
    return nbformat.read(LESSONS / f"{name}.ipynb", as_version=4)


def answered(name=MERGE, **answers):
    """A lesson with these answers, and the solutions for the rest."""
    notebook = lesson(name)
    for cell in notebook.cells:
        starter = cell.cell_type == "code" and re.search(r"(?m)^def my_(\w+)", cell.source)
        if starter:
            cell.source = answers.get(starter[1]) or str(Exercise(starter[1]).solution())
    return notebook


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
