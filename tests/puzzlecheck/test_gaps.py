"""A starter with gaps is not finished, and is never called wrong."""

import pytest
from learners import run_cell

from puzzlecheck import Exercise, declare


@pytest.fixture
def total():
    @declare(task="Add them up.", cases=[([1, 2],), ([],)], seconds=0.05)
    def my_total(numbers):
        return sum(numbers)

    return Exercise("total")


def answer(*lines):
    return run_cell("\n    ".join(["def my_total(numbers):", *lines]))["my_total"]


@pytest.mark.parametrize(
    ("lines", "gap"),
    [
        (["found = ...", "for n in numbers:", "    ...", "return found"], 2),
        (["found = 0", "for n in numbers:", "    ...", "return found"], 4),
        (["found = 0", "while ...:", "    found += 1", "return found"], 3),
        (["def one(n):", "    return n + ...", "return sum(map(one, numbers))"], 3),
        (["return numbers[...]"], 2),
    ],
)
def test_the_card_names_the_line_of_the_first_gap(total, lines, gap):
    result = total.check(answer(*lines))
    assert (result.passed, result.line) == (False, gap)
    assert result.message.startswith(f"Not finished. Line {gap} of `my_total`")
    assert "Not yet" not in result._repr_html_()
    assert "Once you have written" in total.trace(answer(*lines)).message


def test_a_gap_in_a_helper_is_named_there(total):
    names = run_cell("def add(a, b):\n    return ...")
    run_cell("def my_total(numbers):\n    return add(*numbers)", names)
    assert "Line 2 of `add`" in total.check(names["my_total"]).message


def test_dots_that_are_left_over_or_meant_are_no_gap(total):
    assert total.check(answer("...", "return sum(numbers)")).earns_mark
    assert total.check(answer("kind = tuple[int, ...]", "return 1")).message.startswith("Not yet")
