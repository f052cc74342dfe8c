"""A teacher's own exercise, written in a cell."""

import pytest
from learners import run_cell

from puzzlelib.exercises import Exercise, Mistake, declare, names

LARGEST = """
from puzzlelib.exercises import Exercise, declare

@declare(task="Return the largest tile.", cases=[([8, 2, 16, 4],), ([2, 4],), ([8, 2, 4],)])
def my_largest(line):
    return line[0] if len(line) == 1 else larger(line[0], my_largest(line[1:]))

def larger(a, b):
    return a if a > b else b
"""


def test_a_declared_exercise_does_all_that_the_courses_do():
    course = names()
    run_cell(LARGEST, run_cell(LARGEST))
    exercise = Exercise("largest")
    assert names() == course
    assert exercise.check(run_cell(exercise.solution())["my_largest"]).earns_mark
    assert "has none" in exercise.hint()
    assert "Return the largest tile." in exercise._repr_html_()
    wrong = run_cell("def my_largest(line):\n    best = min(line)\n    return best")["my_largest"]
    result = exercise.check(wrong)
    assert (result.line, "Input: my_largest([2, 4])" in result.message) == (2, True)
    assert "best = 2" in str(exercise.trace(wrong)._frames[-1])


def test_a_learner_who_reuses_the_solutions_names_does_not_change_it():
    notebook = run_cell(
        "def larger(a, b):\n    return max(a, b)\n" + LARGEST.partition("def larger")[0]
    )
    run_cell("def my_largest(line):\n    return line[-1]\nlarger = min", notebook)
    assert "Expected: 8" in Exercise("largest").check(notebook["my_largest"]).message


def test_the_solution_itself_passes_but_earns_no_mark():
    solution = run_cell(LARGEST)["my_largest"]
    result = Exercise("largest").check(solution)
    assert (result.passed, result.earns_mark) == (True, False)


def test_a_built_in_function_can_be_a_shortcut():
    @declare(task="Sort.", cases=[([2, 1],)], shortcuts=[sorted])
    def my_order(items):
        return [min(items), max(items)]

    lazy = run_cell("def my_order(items):\n    return sorted(items)")["my_order"]
    assert "Python's own `sorted`" in Exercise("order").check(lazy).message


@pytest.mark.parametrize("is_allowed", [True, False])
def test_working_in_place_passes_only_if_it_is_allowed(is_allowed):
    @declare(task="Sort.", cases=lambda dice: [([3, 1, 2],)] * 2, may_change_arguments=is_allowed)
    def my_order(items):
        return sorted(items)

    assert Exercise("order").check(lambda items: items.sort() or items).passed == is_allowed


def test_a_solution_that_only_changes_its_argument_is_compared_by_that():
    @declare(task="Sort in place.", cases=[([3, 1, 2],)], may_change_arguments=True)
    def my_order(items):
        items.sort()

    assert Exercise("order").check(lambda items: items.sort(key=abs)).passed
    wrong = Exercise("order").check(lambda items: items.reverse())
    assert "of `items` afterwards is `2`, but should be `1`" in wrong.message


def test_none_is_right_where_the_solution_gives_it_and_any_object_can_be_an_argument():
    class Box:
        def __init__(self, *items):
            self.items = list(items)

    @declare(task="Take the last item.", cases=[(Box(),), (Box(1, 2),)])
    def my_last(box):
        return box.items.pop() if box.items else None

    for _ in range(2):
        assert Exercise("last").check(lambda box: max(box.items, default=None)).passed


def test_only_the_part_of_a_large_dictionary_that_differs_is_shown():
    @declare(task="Square them.", cases=[(500,)])
    def my_squares(count):
        return {n: [n * n] for n in range(count)}

    message = Exercise("squares").check(lambda count: my_squares(count) | {321: [0]}).message
    assert "Item `[321][0]` of your answer is `0`, but should be `103041`" in message
    assert "Where they differ:\n321: [0]" in message
    assert "320" not in message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cases": [[2, 4]]}, r"needs a comma: \(\[2, 4\],\)"),
        ({"cases": [(2, 4)]}, r"does not fit my_first\(line\)"),
        ({"cases": []}, "one or more cases"),
        ({"cases": 3}, "one or more cases"),
        ({}, "either cases or a trial"),
        ({"cases": [([2],)], "task": None}, "task is text"),
        ({"cases": [([2],)], "mistakes": ["too low"]}, "must be a Mistake"),
    ],
)
def test_a_bad_declaration_says_what_is_wrong(options, words):
    def my_first(line):
        return line[0]

    with pytest.raises(ValueError, match=words):
        declare(**{"task": "Do it.", **options})(my_first)


def test_other_slips_of_the_teachers_are_not_blamed_on_the_learner():
    with pytest.raises(ValueError, match="The course has an exercise called 'move'"):
        run_cell(LARGEST.replace("my_largest", "my_move"))
    with pytest.raises(ValueError, match="when=, like= or error="):
        Mistake("low", "Too low.")
    run_cell(LARGEST.replace("([2, 4],)", "([],)"))
    with pytest.raises(ValueError, match="The exercise is at fault"):
        Exercise("largest").check(lambda line: 0)


@pytest.mark.parametrize("points", [-1, True, "2", float("nan"), float("inf")])
def test_points_are_a_number_of_zero_or_more(points):
    with pytest.raises(ValueError, match="points"):
        declare(task="Double it.", cases=[(1,)], points=points)


def test_a_check_does_not_try_the_hidden_cases():
    @declare(task="Double it.", cases=[(1,)], hidden_cases=[(5,)])
    def my_twice(n):
        return 2 * n

    assert Exercise("twice").check(lambda n: 2).passed


def test_a_teachers_exercise_wants_whole_numbers_as_the_courses_do():
    @declare(task="Halve it.", cases=[(4,)])
    def my_halves(n):
        return n // 2, 0

    assert "whole number" in Exercise("halves").check(lambda n: (n / 2, 0)).message


@pytest.mark.parametrize(
    "point",
    [
        "class Point(typing.NamedTuple):\n    x: int",
        "@dataclass\nclass Point:\n    x: int",
        "Point = collections.namedtuple('Point', 'x')",
    ],
)
def test_a_shown_solution_brings_the_teachers_classes_and_cached_helpers(point):
    names = run_cell("import collections, typing\nfrom dataclasses import dataclass")
    run_cell(f"from functools import cache\n{point}\nSTART = Point(1)", names)
    run_cell("@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)", names)
    run_cell("@cache\ndef my_far(n):\n    return Point(fib(n)).x + START.x", names)
    declare(task="Go far.", cases=[(80,)])(names["my_far"])
    assert run_cell(Exercise("far").solution())["my_far"](80) == 23_416_728_348_467_686


def test_an_answer_too_large_for_a_float_is_only_wrong():
    assert "Not yet" in Exercise("error_bar").check(lambda scores: 10**400).message
