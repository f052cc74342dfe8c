"""The engine: its verdicts, its general diagnoses, and each style of exercise."""

import inspect
import itertools
import random
import subprocess
import sys
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from wrong_08_one_dimensional_merge import merges_again

import puzzlecheck.exercise
from puzzlecheck.checking import check
from puzzlecheck.declaring import DECLARED
from puzzlecheck.solution import solution_source
from puzzlelib.exercises import Exercise, Mistake, Wrong, declare
from puzzlelib.game2048 import merge_line

pytestmark = pytest.mark.usefixtures("short_searches")

MERGE = Exercise("merge_line")


@pytest.fixture
def verdict():
    """Check an answer to an exercise that is declared on the spot."""

    def verdict(solution, answer, **options):
        def my_trial_run(*arguments):
            return solution(*arguments)

        my_trial_run.__signature__ = inspect.signature(solution)
        declare(task="Do it.", **options)(my_trial_run)
        return Exercise("trial_run").check(answer)

    return verdict


def starter(line):
    """Not written yet."""
    ...  # noqa: PIE790


def not_implemented(line):
    raise NotImplementedError


def forgets_to_return(line):
    merge_line(line)


def prints(line):
    print(merge_line(line))


def changes_its_argument(line):
    line[:], points = merge_line(line)
    return line, points


def divides_by_zero(line):
    return line, 1 // line[1]


def holds_itself(line):
    line.append(line)
    return line


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        (starter, "not attempted"),
        (lambda line: "left", "wrong kind of answer"),
        (not_implemented, "not attempted"),
        (forgets_to_return, "missing return"),
        (prints, "printed instead of returning"),
        (changes_its_argument, "passed"),
        (divides_by_zero, "ZeroDivisionError"),
        (holds_itself, "RecursionError"),
        (lambda line: sys.exit(), "SystemExit"),
        (lambda: 1, "wrong parameters"),
        (([4, 0], 4), "not a function"),
        (lambda line: "4 0", "wrong kind of answer"),
        (lambda line: 10**5000, "wrong kind of answer"),
        (lambda line: (np.array(merge_line(line)[0]), np.int64(merge_line(line)[1])), "passed"),
        (lambda line: print("thinking") or list(merge_line(line)), "passed"),
    ],
)
def test_general_diagnoses(answer, label, capsys):
    result = MERGE.check(answer)
    assert result.label == label
    assert result.passed == bool(result) == (label == "passed")
    assert result._repr_html_().startswith("<div")
    assert capsys.readouterr().out == ""


def test_an_argument_may_change_only_where_the_task_allows_it():
    assert (
        Exercise("swipe").check(lambda rows, way: rows.clear() or 1).label == "changed the argument"
    )


def test_an_exception_shows_the_learners_line_and_the_input():
    message = MERGE.check(divides_by_zero).message
    assert "return line, 1 // line[1]" in message
    assert "my_merge_line([2, 0])" in message


def test_the_smallest_failure_is_named_and_drawn():
    result = MERGE.check(merges_again)
    assert "The 4 you just made merged again" in result.message
    assert "Input: my_merge_line([2, 2, 4])\nExpected: ([4, 4, 0], 4)" in result.message
    assert result._repr_html_().count("<svg") == 3


def endless(line):
    while True:
        yield 0


@pytest.mark.parametrize(
    "answer",
    [endless, lambda line: itertools.repeat(0), lambda line: (range(10**8), 0)],
    ids=["generator", "repeat", "range"],
)
def test_an_enormous_answer_is_not_unpacked(answer):
    tracemalloc.start()
    try:
        result = MERGE.check(answer)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "too many to check" in result.message
    assert peak < 50_000_000


def test_many_slow_calls_end_the_check(verdict):
    cases = [(1,)] * 10_000
    slow = verdict(lambda x: x, lambda x: max(range(100_000)) and x, cases=cases, patience=0.02)
    assert slow.label == "too slow"


def test_none_is_blamed_only_where_there_is_an_answer():
    result = Exercise("unmerge").check(forgets_to_return)
    assert "a move can end in this line" in result.message
    assert "Input: my_unmerge([2, 0])" in result.message
    assert "`merge_line` gives back a value here, and this line does not keep it" in result.message


def test_a_likeness_must_hold_on_other_cases_too(verdict):
    options = {
        "cases": lambda _: [(n,) for n in range(20)],
        "mistakes": [Mistake("odd", "That is odd.", like=lambda n: n % 2 == 1)],
    }
    assert verdict(lambda n: n % 2 == 0, lambda n: n % 2 == 1, **options).label == "odd"
    assert verdict(lambda n: n % 2 == 0, lambda n: n > 5, **options).label == "wrong answer"


def test_images_are_compared_by_their_pixels_and_may_not_be_spoilt(verdict):
    def spoils(image):
        image.paste(image.rotate(180))
        return image

    def flipped(image):
        return image.rotate(180)

    options = {"cases": lambda _: [(Image.linear_gradient("L"),)]}
    assert verdict(flipped, lambda image: flipped(image).convert("RGBA"), **options).passed
    assert verdict(flipped, spoils, **options).label == "changed the argument"
    wrong = verdict(flipped, lambda image: image, **options)
    assert "not the right pixels" in wrong.message
    assert wrong._repr_html_().count("<img") == 2


def test_text_is_compared_line_by_line_and_functions_are_shown_by_name(verdict):
    result = verdict(lambda f: "1 2\n3 _", lambda f: "1 2\n3 0", cases=lambda _: [(merge_line,)])
    assert "Line 2 is `'3 0'`, but should be `'3 _'`" in result.message
    assert "(merge_line)" in result.message


def test_a_trial_judges_many_calls_and_leaves_the_dice_alone(verdict):
    def trial(run, dice):
        heads = sum(run() for _ in range(1000))
        if not 400 < heads < 600:
            raise Wrong("biased", "Not a fair coin.", {"Heads": heads})
        return f"{heads} heads."

    def coin():
        return random.random() < 0.5

    state = random.getstate()
    first, again = (verdict(coin, coin, trial=trial) for _ in range(2))
    assert first.passed
    assert first.message == again.message
    assert random.getstate() == state
    assert "Heads: 1000" in verdict(coin, lambda: True, trial=trial).message
    assert verdict(coin, lambda: "heads", trial=trial).label == "wrong kind of answer"
    assert verdict(coin, lambda: 1 / 0, trial=trial).label == "ZeroDivisionError"


def test_another_seed_gives_other_cases():
    def seen(seed):
        lines = []
        check(
            DECLARED["merge_line"], lambda line: lines.append(line) or merge_line(line), seed=seed
        )
        return lines

    assert seen(1) == seen(1) != seen(2)


def test_a_learners_markup_stays_text():
    class Sneaky:
        def _repr_svg_(self):
            return "<script>"

    def raises(line):
        print("<script>")
        raise ValueError("<script>")

    for answer in (raises, lambda line: Sneaky(), lambda line: (["<script>", 2], 0)):
        assert "<script>" not in MERGE.check(answer)._repr_html_()


def test_hints_come_one_at_a_time(monkeypatch):
    monkeypatch.setattr(puzzlecheck.exercise, "_hints_asked", Counter())
    hints = DECLARED["merge_line"].hints
    for asked in range(1, len(hints) + 2):
        shown = Exercise("merge_line").hint()
        assert [hint for hint in hints if hint in shown] == hints[:asked]
    assert ".solution()" in shown


def test_a_solution_brings_what_it_needs_and_drops_its_annotations(tmp_path, monkeypatch):
    (tmp_path / "sample_lesson.py").write_text(
        "import heapq, os\n"
        "LIMIT: int = 3\n"
        "rows = 'unused'\n"
        "def helper(\n    rows: list[int],\n    most: int = LIMIT,\n) -> list[int]:\n"
        "    return heapq.nsmallest(most, rows)  # kept\n"
        "@(lambda function: function)\n"
        "def my_sample(rows: list[int]) -> int:\n"
        "    best: list[int] = helper(rows)\n"
        "    return sum(best)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert solution_source(__import__("sample_lesson").my_sample) == (
        "import heapq\n\n\ndef my_sample(rows):\n    LIMIT = 3\n\n"
        "    def helper(rows, most=LIMIT):\n        return heapq.nsmallest(most, rows)  # kept\n\n"
        "    best = helper(rows)\n    return sum(best)\n"
    )


def test_play_waits_for_an_answer_and_says_when_there_is_no_board():
    assert MERGE.play(starter).message.startswith("Not attempted")
    assert "No live board" in Exercise("unmerge").play(merge_line)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'merge_line'"):
        Exercise("my_merge_lines")
    with pytest.raises(ValueError, match="in quotes"):
        Exercise(starter)


def test_checking_loads_no_widgets():
    code = (
        "import sys; from puzzlelib.exercises import Exercise; Exercise('swipe').check(max);"
        "sys.exit('ipywidgets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("name", "answer", "expected"),
    [
        ("slide_line", lambda line: sorted(line, key=bool, reverse=True), ([[2, 2, 4, 0]], 0)),
        ("merge_line", merges_again, ([[8, 0, 0, 0]], 12)),
        ("traversal", lambda *_: [[(0, 3), (0, 2), (0, 1), (0, 0)]], ([[0, 0, 4, 4]], 4)),
    ],
)
def test_a_live_board_moves_by_the_learners_function(name, answer, expected, monkeypatch):
    monkeypatch.setattr("puzzlelib.widgets.play_with", lambda start, move, kind: move)
    rows, points = Exercise(name).play(answer)([[2, 2, 0, 4], [0, 0, 0, 0]], "left")
    assert (rows[:1], points) == expected
