"""`arrange` hands out a solution's lines shuffled, and checks them as they are placed."""

import ast

import pytest
from learners import run_cell

from puzzlecheck.arranging import Arrangement, lines_of
from puzzlecheck.declaring import DECLARED
from puzzlelib.exercises import Exercise, names

TEACHERS = '''
from puzzlecheck import declare
import string

@declare(task="Return the word's vowels, in a tag.", cases=[("tree",), ("sky",)])
def my_tagged_vowels(word):
  """Indented by two, with a comment, and with text that runs over two lines."""
  found = """<b>
  """
  for letter in word:  # é
    if letter in ("a", "e",
                  string.ascii_lowercase[8]):
      found += letter
  return found
'''


@pytest.fixture
def widget():
    run_cell(TEACHERS)
    return Exercise("tagged_vowels").arrange()


def card(widget, *lines):
    """The answer to a page that sends these (start of a line, depth) pairs."""
    numbers = {text.split()[0] + text.split()[1]: i for i, text in enumerate(widget.loose)}
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"placed": [[numbers[text], depth] for text, depth in lines]}, [])
    return replies[0]["card"]


RIGHT = [("found=", 1), ("forletter", 1), ("ifletter", 2), ("found+=", 3), ("returnfound", 1)]


def test_a_teachers_lines_in_order_are_correct_but_earn_no_mark(widget):
    assert widget.given == [("import string", 0), ("def my_tagged_vowels(word):", 0)]
    assert "✓ Correct" in card(widget, *RIGHT)
    assert "To earn the mark, write it" in card(widget, *RIGHT)


def test_a_wrong_indent_gets_the_usual_card_with_its_line_and_text_stays_text(widget):
    shown = card(widget, *RIGHT[:-1], ("returnfound", 2))
    assert "Not yet" in shown and "▶" in shown and "&lt;b&gt;" in shown
    assert "<b>" not in shown and ".trace" not in shown


def test_lines_that_python_cannot_read_get_a_card_too(widget):
    shown = card(widget, *[(text, 1) for text, _ in RIGHT])
    assert "IndentationError" in shown and "▶ 6      if letter" in shown


@pytest.mark.parametrize(("count", "size"), [(0, "short"), (30, "long")])
def test_a_solution_of_one_line_or_of_many_is_not_shuffled(count, size):
    body = "".join(f"    number += {step}\n" for step in range(count))
    heading = 'from puzzlecheck import declare\n@declare(task="Add.", cases=[(1,)])\n'
    run_cell(f"{heading}def my_added(number):\n{body}    return number")
    assert f"too {size} to shuffle" in Exercise("added").arrange()


def test_a_solution_that_is_withheld_gives_no_lines(widget, monkeypatch):
    monkeypatch.setattr(DECLARED["tagged_vowels"], "withheld", True)
    assert Exercise("tagged_vowels").arrange().startswith("No solution to show")


def without_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)


@pytest.mark.parametrize("name", names())
def test_the_lines_of_each_of_the_courses_solutions_are_all_there_and_out_of_order(name):
    source, widget = Exercise(name).solution(), Exercise(name).arrange()
    lines = list(lines_of(source))
    rebuilt = "\n".join("    " * depth + text for text, depth in lines)
    assert ast.dump(ast.parse(rebuilt)) == without_docstrings(source)
    if isinstance(widget, Arrangement):
        in_order = [text for text, _ in lines[len(widget.given) :]]
        assert sorted(widget.loose) == sorted(in_order) and widget.loose != in_order
