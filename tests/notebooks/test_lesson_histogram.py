"""Lesson 10's own search, against a histogram that was computed outside the project."""

import csv
from pathlib import Path

import nbformat

LESSON = Path(__file__).parents[2] / "notebooks" / "10_shortest_solutions.ipynb"


def value_in_lesson(name):
    """Run the lesson's code, as it is written, until a cell gives this variable a value."""
    namespace = {}
    for cell in nbformat.read(LESSON, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
        if name in namespace:
            return namespace[name]
    raise AssertionError(f"{LESSON.name} no longer has a variable called {name}")


def test_10_shortest_solutions_draws_the_reference_histogram(reference):
    with (reference / "sliding" / "eight_puzzle_histogram.csv").open(newline="") as file:
        expected = [(int(row["distance"]), int(row["states"])) for row in csv.DictReader(file)]
    assert list(enumerate(value_in_lesson("counts"))) == expected
