"""A hand-out checks answers as the teacher's file does, and gives none of it away."""

import nbformat
import pytest
from learners import run_cell

from puzzlecheck.declaring import DECLARED
from puzzlecheck.tracing import trace
from puzzlelib.cli import main
from puzzlelib.exercises import Exercise

OPENING = "from fractions import Fraction\nfrom puzzlelib import Board\nfrom puzzlecheck import *\n"
MINE = '''
# SECRET comment
@declare(
    task="Count the vowels.",
    cases=[("aé",), ("it's \\"so\\"\\n",)],
    hidden_cases=[("SECRET",)],
    hints=["Use a loop."],
    mistakes=[Mistake("SECRET", like=len)],
    shortcuts=[sum],
)
def my_vowels(word: str, vowels="SECRETaeiou") -> int:
    """SECRET docstring."""
    return len([SECRET for SECRET in word if SECRET in vowels[6:]])

@declare(task="Sort in place.", cases=[([2, 1],), ([1],)], hidden_cases=[([3, 1, 2],)])
def my_sort(line):
    line.sort()

@declare(
    task="Give each share.",
    cases=lambda dice: [(Board.random(2, seed=1), {dice.randrange(1, 10**6)})],
)
def my_shares(board, parts):
    yield from (Fraction(board[0, 0], part) for part in parts)
'''


def assigned(folder, text):
    (folder / "mine.py").write_text(OPENING + text, "utf-8")
    return main(["assign", str(folder / "mine.py"), "--to", str(folder / "out")])


@pytest.fixture
def handout(tmp_path):
    """Its text. Its cells have been run, where the teacher's file is unknown."""
    assert assigned(tmp_path, MINE) == 0
    for name in ("vowels", "sort", "shares"):
        del DECLARED[name]
    notebook, names = nbformat.read(tmp_path / "out" / "mine.ipynb", as_version=4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert Exercise("vowels").check(names["my_vowels"]).label == "not attempted"
    return (tmp_path / "out" / "mine.ipynb").read_text()


def check(name, source):
    return Exercise(name).check(run_cell(source, {})[f"my_{name}"])


def test_it_holds_the_hints_and_nothing_secret(handout):
    assert "SECRET" not in handout
    assert "def my_vowels(word):" in handout
    assert "Use a loop." in Exercise("vowels").hint()
    assert "No solution to show" in Exercise("vowels").solution()


def test_a_card_points_at_the_line_and_a_trace_has_the_right_answer(handout):
    wrong = "def my_vowels(word):\n    count = 1\n    for letter in word:\n"
    wrong += "        count += letter in 'aeiou'\n    return count"
    assert check("vowels", wrong).line == 2
    assert check("vowels", wrong.replace("= 1", "= 0")).earns_mark
    steps = trace(DECLARED["vowels"], run_cell(wrong, {})["my_vowels"])
    assert "Your answer is `2`, but should be `1`." in str(steps[-1])
    shortcut = check("vowels", "def my_vowels(word):\n    return sum(c in 'aeiou' for c in word)")
    assert (shortcut.passed, shortcut.earns_mark) == (True, False)


def test_work_in_place_and_installed_classes_survive(handout):
    assert check("sort", "def my_sort(line):\n    line[:] = sorted(line)").passed
    assert not check("sort", "def my_sort(line):\n    line = sorted(line)").passed
    right = "def my_shares(board, parts):\n    return [Fraction(board[0, 0], *parts)]"
    assert check("shares", f"from fractions import Fraction\n{right}").passed


def test_a_file_is_never_overwritten(tmp_path, handout, capsys):
    assert assigned(tmp_path, MINE.replace("Count", "Tally")) == 2
    assert "exists already" in capsys.readouterr().err
    assert (tmp_path / "out" / "mine.ipynb").read_text() == handout


CASES = "cases=[(1,)], hidden_cases=[(2,)]"


@pytest.mark.parametrize(
    ("options", "answer", "reason"),
    [
        ("cases=[(1,)]", "n + 1", "Give it hidden_cases"),
        ("cases=[(1,)], hidden_cases=[(1,)]", "n + 1", "Give it hidden_cases"),
        (f"{CASES}, judge=lambda attempt: None", "n + 1", "its `judge`"),
        ("trial=lambda run, dice: 'Good.'", "n + 1", "its `trial`"),
        (f"{CASES}, hints=['Write `return n+1`.']", "n + 1", "spell out the whole solution"),
        (CASES, "Own(n)", "cannot be written in a notebook"),
        (CASES, "1 / (2 - n)", "fails"),
    ],
)
def test_what_would_give_itself_away_is_refused(tmp_path, capsys, options, answer, reason):
    own = "import dataclasses\nOwn = dataclasses.make_dataclass('Own', ['n'])\n"
    text = f"{own}@declare(task='Go on.', {options})\ndef my_next(n):\n    return {answer}"
    assert assigned(tmp_path, text) == 2
    assert reason in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
