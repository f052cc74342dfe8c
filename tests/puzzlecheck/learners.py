"""Run an answer as a learner would: in a cell of its own, below the lesson's cells."""

import ast
import contextlib
import functools
import io
import itertools
import json
import linecache
import re
from pathlib import Path
from typing import NamedTuple

import matplotlib

from puzzlecheck.course import COURSE
from puzzlelib.exercises import declare

LESSONS = Path(__file__).parents[2] / "notebooks"
_numbers = itertools.count()


def run_cell(source, names=None, tree=None):
    """The namespace after a cell has run. Its source can be read, as it can in Jupyter."""
    names = {"__name__": "__main__"} if names is None else names
    file = f"<learner's cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(tree or source, file, "exec"), names)
    return names


@functools.cache
def _namespaces(lesson):
    """What the notebook holds at each exercise. Statements that only show something are skipped."""
    matplotlib.use("agg")
    names, found = {"__name__": "__main__"}, {}
    cells = json.loads((LESSONS / f"{lesson}.ipynb").read_bytes())["cells"]
    for source in ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]:
        if starter := re.search(r"(?m)^(?:def|class) my_(\w+)", source):
            found[starter[1]] = dict(names)
            continue
        for node in ast.parse(source).body:
            is_cheap = isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef) or (
                isinstance(node, ast.Assign) and "(" not in re.sub(r"\W\(", "", ast.unparse(node))
            )
            # A line may need what a skipped one makes.
            with (
                contextlib.suppress(NameError, LookupError),
                contextlib.redirect_stdout(io.StringIO()),
            ):
                if is_cheap:
                    run_cell(source, names, ast.Module([node], []))
    return found


def answer(exercise, source):
    """The function that this cell defines, in the namespace of its lesson."""
    lesson = COURSE.lessons_by_exercise.get(exercise)
    names = dict(_namespaces(lesson)[exercise]) if lesson else None
    return run_cell(source, names)[f"my_{exercise}"]


class Entry(NamedTuple):
    exercise: str
    label: str
    source: str
    faulty_lines: set
    other_lines: set  # where the same bug could as well be mended


def read_answers(path):
    """Answers under `## lesson exercise label`, in which `# BUG` ends each faulty line."""
    entries = []
    for block in re.split(r"(?m)^## ", Path(path).read_text("utf-8"))[1:]:
        heading, _, source = block.partition("\n")
        _, exercise, label = heading.split(" ", 2)
        if f"my_{exercise}(" not in source:  # the heading gives its name in short
            exercise = re.findall(r"def my_(\w+)", source)[-1]
        lines = list(enumerate(source.split("\n"), 1))
        faulty, others = ({n for n, line in lines if mark in line} for mark in ("# BUG", "# ALSO"))
        source = re.sub(r" *# (BUG|ALSO).*", "", source)
        entries.append(Entry(exercise, label, source, faulty, others))
    return entries


def declare_list_exercises():
    """Five tasks of the kind that first-year courses set, with as few cases as they use."""
    options = {"task": "As in the course.", "may_change_arguments": True}
    numbers = (-5, 1, 3, 5, 7, 10)

    @declare(
        cases=[(x, numbers) for x in (42, 5, 4, -7, -5, 10)]
        + [(3, [1, 5, 10]), (7, [1, 5, 10]), (5, [1, 5, 5]), (100, []), (-100, ())],
        **options,
    )
    def my_search(x, seq):
        return len([item for item in seq if item < x])

    lists = [[1, 1, 1, 2, 3], [1, 5, 1, 1, 3, 2], [], [3, 4, 5, 1, 3], [3, 4, 5, 1, 3, 4], [2, 1]]

    @declare(cases=[(items,) for items in lists], **options)
    def my_remove_extras(lst):
        return list(dict.fromkeys(lst))

    ages = [[19], [35, 18, 23], [18, 23, 19, 30], [18, 23, 19, 30, 17], [23, 19, 30], [], [9, 40]]

    @declare(cases=[([("MF"[age % 2], age) for age in row],) for row in ages], **options)
    def my_sort_age(lst):
        return sorted(lst, key=lambda person: -person[1])

    scores = [9, 9, 4, 9, 7, 9, 3, 1, 6]
    tops = [(scores, 5), ([9, 8, 7, 6, 5], 3), ([4, 5, 2, 3, 1, 6], 6), ([4, 5, 2, 3, 1, 6], 3)]

    @declare(cases=[*tops, ([4, 5, 2], 0), ([-3, -1, -2], 2)], **options)
    def my_top_k(lst, k):
        return sorted(lst, reverse=True)[:k]

    days = (("May", "15"), ("May", "16"), ("June", "17"), ("July", "16"), ("August", "14"))
    asked = [(day, days) for day in ("15", "16", "17", "14", "20")]

    @declare(
        cases=[*asked, ("1", (("May", "1"),)), ("2", ()), ("1", (("May", "1"),) * 3)], **options
    )
    def my_unique_day(day, birthdays):
        return [date for _, date in birthdays].count(day) == 1
