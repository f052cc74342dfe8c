"""Each lesson earns nothing as shipped, full marks when answered, and nothing for a shortcut."""

import ast
import re

import pytest
from handing_in import answered, graded, lesson, save
from ready_made import IMPORTS, READY_MADE

from puzzlecheck.course import COURSE
from puzzlecheck.declaring import DECLARED
from puzzlecheck.grading.statements import split
from puzzlecheck.judging import Examination
from puzzlecheck.shortcuts import ShortcutWatch
from puzzlelib.exercises import Exercise, names

# A trial takes seconds, and its first calls show whether the helpers are there and allowed.
CUT_SHORT = """
def my_{0}(*arguments, whole=my_{0}, calls=iter(range(3))):
    next(calls)
    return whole(*arguments)
"""


def is_given(node, given):
    is_helper = isinstance(node, ast.ImportFrom | ast.FunctionDef)
    return is_helper and split(ast.unparse(node))[0].binds <= given


def answered_with_the_lessons_helpers(name):
    """The solutions that can use an import or a helper that the lesson has given by then, made to.

    The others would only be checked once more.
    """
    notebook, given, exercises = lesson(name), set(), []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        if starter := re.search(r"(?m)^(?:def|class) my_(\w+)", cell.source):
            solution = ast.parse(Exercise(starter[1]).solution())
            answer = solution.body[-1]
            body = [node for node in answer.body if not is_given(node, given)]
            if isinstance(answer, ast.FunctionDef) and body != answer.body:  # methods stay
                answer.body = body
                cell.source += f"\n{ast.unparse(solution)}"
                exercises.append(starter[1])
                if DECLARED[starter[1]].trial:
                    cell.source += CUT_SHORT.format(starter[1])
        else:
            helpers = [item for item in split(cell.source) if item.is_definition or item.is_import]
            given.update(*(item.binds for item in helpers))
    return notebook, exercises


def test_every_lesson_as_shipped_scores_nothing(tmp_path):
    lessons = list(COURSE.lessons_by_exercise.values())
    for name in set(lessons):
        notebook = lesson(name)
        notebook.metadata = {}
        save(notebook, tmp_path / f"{name}.ipynb")
    rows = graded(tmp_path)
    for name in set(lessons):
        row = rows[f"{name}.ipynb"]
        assert (row["score"], row["out_of"]) == ("0", str(lessons.count(name)))
        assert list(row) == [
            "notebook",
            "score",
            "out_of",
            *names(),
            "notes",
            "student",
            "student_id",
        ]
        for exercise, home in COURSE.lessons_by_exercise.items():
            assert row[exercise] == ("0" if home == name else "")


def test_answers_that_use_the_lessons_helpers_earn_their_marks(tmp_path):
    answered = {}
    for name in set(COURSE.lessons_by_exercise.values()):
        notebook, exercises = answered_with_the_lessons_helpers(name)
        if exercises:
            answered[save(notebook, tmp_path / f"{name}.ipynb").name] = exercises
    assert len(answered) > 5
    rows = graded(tmp_path, "--only", ",".join(map(",".join, answered.values())))
    for file, exercises in answered.items():
        trials = [name for name in exercises if DECLARED[name].trial]
        notes = " | ".join(f"{name}: StopIteration. StopIteration" for name in trials)
        assert (rows[file]["notes"], int(rows[file]["score"])) == (
            notes,
            len(exercises) - len(trials),
        )


@pytest.mark.parametrize("name", [name for name in names() if DECLARED[name].shortcuts])
def test_wrapping_the_librarys_function_is_noticed(name):
    spec, namespace = DECLARED[name], {}
    exec(f"{IMPORTS}\ndef {spec.heading}:\n    return {READY_MADE[name]}", namespace)
    answer = namespace[f"my_{name}"]
    watch = ShortcutWatch(spec, answer, stops=True)
    Examination(spec, 1).run(answer, watch)
    assert watch.taken.startswith("the library's own")


def test_wrapping_the_lessons_version_under_its_other_name_is_noticed(tmp_path):
    wrapper = (
        "def my_solvable_within(rows, goal, limit):\n"
        "    return route_within(rows, goal, limit) is not None"
    )
    save(answered("12_god_mode", solvable_within=wrapper), tmp_path / "ada.ipynb")
    row = graded(tmp_path, "--only=solvable_within")["ada.ipynb"]
    assert (row["solvable_within"], row["out_of"]) == ("0", "1")
    assert "the lesson's own `route_within`" in row["notes"]
