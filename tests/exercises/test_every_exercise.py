"""What holds for every exercise. A new lesson's exercises are picked up by themselves."""

import ast
import random
from importlib import import_module
from pathlib import Path

import pytest

from puzzlelib.exercises import Exercise, names
from puzzlelib.exercises._catalogue import declarations, find_spec, lessons_by_exercise
from puzzlelib.exercises._checking import check
from puzzlelib.exercises._values import plain

# The lesson is in each id, so that `-k 08_` picks one lesson's tests.
every_exercise = pytest.mark.parametrize(
    "name", [pytest.param(name, id=f"{lesson}-{name}") for name, lesson in declarations()]
)


def answers(name, kind):
    """The entries for an exercise in the WRONG or RIGHT list of its lesson's file."""
    module = import_module(f"wrong_{lessons_by_exercise()[name]}")
    return [entry[1:] for entry in getattr(module, kind, []) if entry[0] == name]


def test_no_two_exercises_share_a_name():
    assert [name for name, _ in declarations()] == names()


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("wrong_*.py")), ids=lambda p: p.stem
)
def test_every_listed_answer_belongs_to_its_lesson(path):
    module = import_module(path.stem)
    for name, *_ in [*module.WRONG, *getattr(module, "RIGHT", [])]:
        assert f"wrong_{lessons_by_exercise()[name]}" == path.stem


@every_exercise
def test_the_shown_solution_runs_alone_and_passes_under_several_seeds(name):
    namespace = {}
    exec(Exercise(name).solution(), namespace)
    for seed in ("lesson", 1, 2):
        result = check(find_spec(name), namespace[f"my_{name}"], seed=seed)
        assert result.passed, f"seed {seed}: {result.message}"


@every_exercise
def test_the_shown_solution_uses_nothing_private_and_no_shortcut(name):
    shortcuts = {function.__name__ for function in find_spec(name).shortcuts}
    for node in ast.walk(ast.parse(Exercise(name).solution())):
        if isinstance(node, ast.ImportFrom):
            assert "._" not in node.module
            assert not [a.name for a in node.names if a.name[0] == "_" or a.name in shortcuts]


@every_exercise
def test_wrong_answers_get_the_right_diagnosis(name):
    wrong = answers(name, "WRONG")
    assert len({label for label, _ in wrong}) >= 2
    for label, function in wrong:
        for seed in ("lesson", 1):
            result = check(find_spec(name), function, seed=seed)
            assert not result.passed
            assert result._label == label, f"seed {seed}: {result.message}"
            assert "Not yet" in result._repr_html_()


@every_exercise
def test_other_right_answers_pass_and_junk_does_not(name):
    for (function,) in answers(name, "RIGHT"):
        result = Exercise(name).check(function)
        assert result.passed, result.message
    for junk in (None, True, False, 0, -1.5, "<script>", [], [[]], ["<script>"], {}, object()):
        result = Exercise(name).check(lambda *_, junk=junk: junk)
        assert not result.passed, junk
        assert "<script>" not in result._repr_html_()


@every_exercise
def test_hints_come_in_steps_and_cases_follow_the_seed(name):
    spec = find_spec(name)
    assert len(spec.hints) >= 2
    assert spec.solution.__doc__
    if spec.cases:
        first, again = (
            [plain([part for part in case if not callable(part)]) for case in cases]
            for cases in (spec.cases(random.Random(1)), spec.cases(random.Random(1)))
        )
        assert first == again
