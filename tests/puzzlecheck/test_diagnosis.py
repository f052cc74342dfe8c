"""The checker reads the learner's code: its line, its trap, and the pattern in its failures."""

import dataclasses
import functools
import re
import subprocess
import sys
import textwrap
from itertools import product
from pathlib import Path

import pytest
from learners import answer, declare_list_exercises, read_answers

from puzzlecheck.checking import check
from puzzlecheck.declaring import DECLARED
from puzzlelib.exercises import Exercise, Mistake, declare

EXAMPLES = read_answers(Path(__file__).with_name("diagnoses.txt"))


def checked(name, source):
    spec = DECLARED[name]
    hasty = dataclasses.replace(spec, seconds=0.2) if "while" in source else spec
    return check(hasty, answer(name, textwrap.dedent(source).lstrip("\n")), seed="lesson")


@pytest.mark.parametrize("entry", EXAMPLES, ids=[entry.label for entry in EXAMPLES])
def test_the_card_marks_the_faulty_line_and_has_these_words(entry):
    declare_list_exercises()
    result = checked(entry.exercise, entry.source)
    assert entry.label in result.message
    assert {result.line} == (entry.faulty_lines or {None})
    if result.line:
        (marked,) = re.findall(r"▶ +(\d+)", result._repr_html_())
        assert int(marked) == result.line


def test_no_answer_in_the_reference_data_passes_and_most_get_a_line(reference):
    entries = read_answers(reference / "course_mistakes.txt")
    results = [checked(entry.exercise, entry.source) for entry in entries]
    assert not any(results)
    assert sum(result.line is not None for result in results) >= 0.75 * len(results)


def test_a_trap_that_does_no_harm_is_not_named():
    source = """
        def my_count_empty_cells(rows, seen=[]):
            unused = [[0] * 2] * 2
            count = 0
            for row in rows:
                count + 1
                count += row.count(int(0 / 2))
            return count + {}
    """
    assert checked("count_empty_cells", source.format(0)).message.startswith("Correct")
    result = checked("count_empty_cells", source.format(1))
    assert "One small change" in result.message
    assert not re.search(r"changes nothing|no copies|default|`/`", result.message)


@pytest.mark.parametrize(("change", "is_named"), [("pass", False), ("rows[0][0] = 1", True)])
def test_shared_rows_are_blamed_only_if_they_change(change, is_named):
    @declare(task="Count the lights.", cases=[(2,), (3,)])
    def my_lights(side):
        return 1000 + side

    source = f"""
        def my_lights(side):
            rows = [[0]] * side
            {change}
            return sum(map(sum, rows))
    """
    assert ("makes no copies" in checked("lights", source).message) == is_named


@pytest.mark.parametrize(
    "step",
    [
        "try:\n  row = index // width\nexcept ZeroDivisionError:\n  raise\nfinally:\n  pass",
        "match divmod(index, width):\n  case (row, _) if row >= 0:\n    pass",
        "row = int(f'{index // width:>{width}}' f'{str()!s}'); 'a remark'",
        "class Box:\n  'Two\\nlines.'\n  size = 2\nrow = index // width",
        "if (row := index // width) < 0: del row",
        "row, *_ = (lambda *n, **_: divmod(*n))(index, width, **{})",
        'row = (index\n  // width)\n"""Ünder\nway"""',
        "for row in [[index // width]][0][::1]:\n\tassert row >= 0, 'x'\nelse:\n\tpass",
    ],
)
def test_any_syntax_may_stand_above_the_faulty_line(step):
    body = textwrap.indent(f"{step}\nreturn row, index * width", " ")
    source = f"def my_cell_of_index(index, width):\n{body}"
    result = checked("cell_of_index", source)
    assert result.line == source.count("\n") + 1
    assert "One small change" in result.message


def test_a_default_argument_may_name_a_helper():
    source = """
        def row_of(index, width):
            return index // width
        def my_cell_of_index(index, width, find=row_of):
            return find(index, width), index * width
    """
    assert checked("cell_of_index", source).line == 4


def test_what_the_learner_meant_is_not_blamed():
    @declare(task="Sort it where it is.", cases=[([2, 3, 1],)])
    def my_tidy(items):
        items.sort()

    @declare(task="Join the ends.", cases=[((1, 2, 3),)])
    def my_ends(row):
        return 1000

    assert "no `return`" not in checked("tidy", "def my_tidy(items):\n    items.clear()").message
    assert "joins" not in checked("ends", "def my_ends(row):\n    return row[:2] + row[1:]").message


def test_a_contrast_counts_each_input_once():
    @declare(task="Add them.", cases=lambda dice: product(dice.sample(range(1, 999), 8), range(4)))
    def my_both(a, b):
        return a + b

    card = checked("both", "def my_both(a, b):\n    return a - b").message
    assert "right on all 8 where `b` is 0, and wrong on all the other 24." in card


def test_the_card_never_gives_the_patch():
    source = "def my_cell_of_index(index, width):\n    return index // width, index * width"
    result = checked("cell_of_index", source)
    assert "Look at the arithmetic" in result.message
    assert "%" not in result.message


def test_evidence_from_the_code_silences_a_guess_which_otherwise_comes_last():
    guess = Mistake("low", "That is too low.", when=lambda got: got.actual < 9, guess="Is it half?")

    @declare(task="Double it.", cases=[(1,), (2,), (7,)], mistakes=[guess])
    def my_double(n):
        return 2 * n

    mendable = checked("double", "def my_double(n):\n    return 2 + n - 1").message
    assert "too low" in mendable
    assert "Is it half?" not in mendable
    assert Exercise("double").check(abs).message.endswith("Your answer: 1\nIs it half?")


def test_with_no_source_the_rest_of_the_card_is_still_there():
    def without_source(body):
        exec(f"def my_count_empty_cells(rows):\n    n = 0\n    {body}", names := {})
        spec = dataclasses.replace(DECLARED["count_empty_cells"], seconds=0.1)
        return check(spec, names["my_count_empty_cells"], seed=0)

    constant = without_source("return n")
    assert (constant.line, "It returns `0` for all" in constant.message) == (None, True)
    assert ".trace" not in constant.message
    assert without_source("return 1 // n").line == 3
    assert without_source("while True: n += 1").line == 3


def test_a_file_that_was_edited_since_it_ran_is_not_taken_for_the_source(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def my_cell_of_index(index, width):\n    return index / width, index % width")
    exec(compile("def my_cell_of_index(index, width):\n    return 7, 7", path, "exec"), names := {})
    assert Exercise("cell_of_index").check(names["my_cell_of_index"]).line is None


def test_an_answer_gets_the_same_card_in_any_process_with_warm_caches_or_cold():
    """The work is counted too, so that no search ends sooner in one run than in another."""
    program = """
from learners import answer
from puzzlelib.exercises import Exercise
from puzzlecheck import diagnosis
from puzzlecheck.diagnosis import meter
diagnosis.BUDGET = 300_000
steps, charge = [], meter.Meter.charge
meter.Meter.charge = lambda self, cost: (steps.append(cost), charge(self, cost))
fn = answer("is_game_over", '''
def my_is_game_over(rows):
    found = {way for way in ["left", "right"] if Grid(rows).points(way)}
    return not found
''')
for _ in range(2):
    steps.clear()
    print(repr(Exercise("is_game_over").check(fn).message), sum(steps))
"""
    run = functools.partial(subprocess.check_output, text=True, cwd=Path(__file__).parent)
    lines = [line for _ in range(2) for line in run([sys.executable, "-c", program]).splitlines()]
    assert len(lines) == 4
    assert len(set(lines)) == 1


def test_markup_in_the_code_stays_text():
    source = "def my_won(rows):\n    return 1 / 0  # <script>`x`"
    function = answer("won", source)
    assert "<script>" not in Exercise("won").check(function)._repr_html_()
    assert "<script>" not in Exercise("won").trace(function)._screen.value
