"""What holds for every exercise. A new lesson's exercises are picked up by themselves."""

import ast
import copy
import dataclasses
import functools
import json
import random
import re
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from learners import run_cell

from puzzlecheck import checking, guard
from puzzlecheck.course import COURSE
from puzzlecheck.declaring import DECLARED
from puzzlecheck.judging import Examination, Failure
from puzzlecheck.values import plain
from puzzlelib.exercises import Exercise, names

pytestmark = pytest.mark.usefixtures("short_searches")

FORMATS = Path(__file__).parents[1] / "formats"
RELEASED = json.loads(
    zipfile.Path(max(FORMATS.glob("lessons-*.zip")), "solutions.json").read_bytes()
)


# The lesson is in each id, so that `-k 08_` picks one lesson's tests.
@pytest.fixture(
    scope="module", params=names(), ids=lambda name: f"{COURSE.lessons_by_exercise[name]}-{name}"
)
def name(request):
    """Each exercise in turn. All its checks share their cases, which are solved only once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking, "Examination", functools.cache(Examination))
        yield request.param


def answers(name, kind):
    """The entries for an exercise in the WRONG or RIGHT list of its lesson's file."""
    module = import_module(f"wrong_{COURSE.lessons_by_exercise[name]}")
    return [entry[1:] for entry in getattr(module, kind, []) if entry[0] == name]


def test_no_two_exercises_share_a_name():
    texts = [path.read_text("utf-8") for path in COURSE.folder.glob("checks/*.py")]
    assert sorted(re.findall(r"(?m)^(?:def|class) my_(\w+)", "".join(texts))) == sorted(names())


def test_no_released_exercise_has_gone():
    assert set(RELEASED) <= set(names())


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("answers/wrong_*.py")), ids=lambda p: p.stem
)
def test_every_listed_answer_belongs_to_its_lesson(path):
    module = import_module(path.stem)
    for name, *_ in [*module.WRONG, *getattr(module, "RIGHT", [])]:
        assert f"wrong_{COURSE.lessons_by_exercise[name]}" == path.stem


def test_the_shown_solution_runs_alone_and_is_right_under_another_seed(name):
    """test_lessons.py has it earn the mark in its lesson, under the lesson's seed."""
    examination = copy.copy(checking.Examination(DECLARED[name], 1))
    examination.seed = 1  # a trial's dice are fixed, and must not have been lucky ones
    verdict = examination.run(run_cell(Exercise(name).solution())[f"my_{name}"], unguarded)
    assert isinstance(verdict, str), verdict.wrong.message


def test_the_solution_that_the_last_release_showed_still_earns_its_mark(name):
    old, shown = RELEASED.get(name), Exercise(name).solution()
    if old and code_of(old) != code_of(shown):  # or else test_lessons.py has checked it
        result = Exercise(name).check(run_cell(old)[f"my_{name}"])
        assert result.earns_mark, result.message


def code_of(source):
    return re.sub(r'(?s)""".*?"""', "", ast.unparse(ast.parse(source)))


def unguarded(call, question):
    """A guard on each of a trial's many calls doubles its time. The limit on them all holds."""
    return guard.Outcome(call())


def test_a_pasted_solution_replaces_none_of_the_learners_functions(name):
    made = run_cell(Exercise(name).solution())
    homes = {key: getattr(value, "__module__", "") for key, value in made.items()}
    ours = [key for key, home in homes.items() if "puzzlelib" in home]
    written = [key for key, home in homes.items() if home == "__main__"]
    parents = [parent.__name__ for parent in getattr(made[f"my_{name}"], "__bases__", ())]
    assert (ours, written) == ([item for item in parents if item != "object"], [f"my_{name}"])


def test_the_shown_solution_uses_nothing_private_and_no_shortcut(name):
    shortcuts = {function.__name__ for function in DECLARED[name].shortcuts}
    for node in ast.walk(ast.parse(Exercise(name).solution())):
        if isinstance(node, ast.ImportFrom):
            assert "._" not in node.module
            assert not [a.name for a in node.names if a.name[0] == "_" or a.name in shortcuts]


def test_wrong_answers_get_the_right_diagnosis(name):
    wrong = answers(name, "WRONG")
    assert len({label for label, _ in wrong}) >= 2
    spec = DECLARED[name]
    endless = [mistake.label for mistake in spec.mistakes if mistake.error == "endless loop"]
    for seed in ["lesson"] if spec.trial else ["lesson", 1]:
        examination = copy.copy(checking.Examination(spec, seed))
        for label, function in wrong:
            examination.spec = dataclasses.replace(spec, seconds=0.3) if label in endless else spec
            failure = examination.run(function)
            assert isinstance(failure, Failure), label
            result = checking.explained(failure, function, examination, reads_code=seed == "lesson")
            assert result.label == label, f"seed {seed}: {result.message}"
            assert "Not yet" in result._repr_html_()
            assert "?" not in result.summary.replace('"?"', "")


def test_every_known_mistake_has_a_wrong_answer_that_shows_it():
    known = {id(item): item for name in names() for item in DECLARED[name].mistakes}
    for name in names():
        labels = {label for label, _ in answers(name, "WRONG")}
        for mistake in DECLARED[name].mistakes:
            if mistake.label in labels:
                known.pop(id(mistake), None)
    assert [mistake.label for mistake in known.values()] == []


def test_every_guess_starts_with_a_question_and_no_message_has_one():
    for path in (COURSE.folder / "checks").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if getattr(getattr(node, "func", None), "id", "") in ("Mistake", "Wrong"):
                for part in node.args[1:2]:
                    assert "?" not in ast.unparse(part).replace('"?"', "")
                for part in node.keywords:
                    if part.arg == "guess" and isinstance(part.value, ast.Constant):
                        assert re.match(r"[^.]*(\S\.\S[^.]*)*\?", part.value.value)


def test_other_right_answers_pass_and_junk_does_not(name):
    for (function,) in answers(name, "RIGHT"):
        result = Exercise(name).check(function)
        assert result.passed, result.message
    for junk in (
        None,
        True,
        False,
        0,
        -1.5,
        "<script>",
        [],
        [[]],
        ["<script>"],
        {},
        object(),
        10**400,
    ):
        result = Exercise(name).check(functools.partial(lambda junk, *_: junk, junk))
        assert not result.passed, junk
        assert "<script>" not in result._repr_html_()


def test_hints_come_in_steps_and_cases_follow_the_seed(name):
    spec = DECLARED[name]
    assert len(spec.hints) >= 2
    assert spec.solution.__doc__
    if spec.cases:
        first, again = (
            [plain([part for part in case if not callable(part)]) for case in cases]
            for cases in (spec.cases(random.Random(1)), spec.cases(random.Random(1)))
        )
        assert first == again
