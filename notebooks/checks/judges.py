"""What the exercises of several lessons ask of an answer, or know to go wrong."""

import re

from puzzlecheck.declaring import Attempt, Wrong
from puzzlecheck.values import difference, kind_of

OTHER_DICE = "Do you roll only the `dice` that you are given?"


def judge_equal(got: Attempt) -> None:
    """For a judge that asks more than this."""
    if got.actual != got.expected:
        raise Wrong("wrong answer", difference(got.returned, got.solved))


def lines_of_text(got: Attempt) -> list[str]:
    """The lines of an answer that draws a board."""
    if not isinstance(got.actual, str):
        message = f"Your function returned {kind_of(got.returned)}, but the answer is one string."
        raise Wrong("wrong kind of answer", message)
    return [line.expandtabs() for line in got.actual.splitlines() if line.strip()]


def check_lined_up(lines: list[str], guess: str) -> None:
    """Any spacing will do, so long as the right edges of each column line up."""
    if len({tuple(cell.end() for cell in re.finditer(r"\S+", line)) for line in lines}) > 1:
        raise Wrong("not lined up", "The columns do not line up on the right.", guess=guess)


def lost_a_tile(got: Attempt) -> bool:
    """Does the answer have the right number of rows, with a number gone from them?"""
    kept, wanted = set().union(*got.actual), set().union(*got.expected)
    return len(got.actual) == len(got.expected) and kept < wanted
