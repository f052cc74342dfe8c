"""A class's zip file, marked by one command. The tests share that run."""

import contextlib
import csv
import io
import re
from html.parser import HTMLParser

import pytest
from finished_projects import finished
from handing_in import SLIDE, holding, lesson, read_rows, zipped

from puzzlelib.cli import main
from puzzlelib.exercises import Exercise

MINE = """
from puzzlelib.exercises import declare

@declare(task="Return the largest tile.", cases=[([2, 4],), ([8, 2, 4],), ([2, 16, 4],)])
def my_largest(line):
    return max(line)
"""
MARKUP = "<script>alert(1)</script>"
WRONG = "def my_slide_line(line):\n    return sorted(line, reverse=True)"
LESSONS_MERGE = next(cell.source for cell in lesson().cells if "def merge_line" in cell.source)
COLAB = """from google.colab import drive
from google.colab.patches import cv2_imshow
drive.mount("/content/drive")
import asyncio
task = asyncio.create_task(asyncio.sleep(0.01, 7))
seven = await task
try:
    await asyncio.wait_for(asyncio.sleep(9), 0.01)
except TimeoutError:
    import helper
"""
SCRIPT = f"""

def my_largest(line):
    return {MARKUP!r}
name = input()
if __name__ == "__main__":
    while True:
        pass
{Exercise("merge_line").solution()}
"""
FILES = {
    "sampleada_101_1_a.ipynb": holding(
        COLAB,
        "my_slide_line = seven == 7 and helper.slide",
        LESSONS_MERGE.replace("merge_line", "my_merge_line"),
        "from mine import *\ndef my_largest(line):\n    ...",
    ),
    "sampleada_101_2_helper-1.py": f"def slide(line):\n    return {SLIDE}",
    "sampleada_101_3_more.zip": zipped(
        {"b.ipynb": holding(WRONG, "def my_largest(line):\n    return sorted(line)[-1]")}
    ),
    "samplebo_LATE_102_4_<b>.py": SCRIPT,
    "samplecy_103_5_c.ipynb": holding(
        WRONG, MINE, "def my_largest(line):\n    ...", "my_merge_line = lambda x: merge_line(x)"
    ),
    "sampledi_104_6_d.pdf": "%PDF",
    "sampleed_105_7_e.py": "def my_merge_line(line):\n    ...",
    "sampleed_105_8_game.py": finished("fifteen"),
}
EXPORT = "Student,ID,Section,Lab 8 (55)\nPoints Possible,,,12.00\n" + "".join(
    f'"Sample, {name}",{number},A,\n' for number, name in enumerate(["Ada", "Bo", "Cy", "Di"], 101)
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "submissions.zip").write_bytes(zipped(FILES))
    (folder / "mine.py").write_text(MINE)
    (folder / "export.csv").write_text(EXPORT)
    command = (
        "grade submissions.zip --exercises mine.py --csv marks.csv --gradebook export.csv "
        "--only slide_line,merge_line,largest,fifteen.whole_game --feedback returned --jobs 1"
    )
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main([*command.split(), "--column", "Lab 8 (55)"]) == 0
    (folder / "printed").write_text(printed.getvalue(), "utf-8")
    return folder


@pytest.fixture
def rows(folder):
    return {
        re.split(r"\d_", name)[-1]: row for name, row in read_rows(folder / "marks.csv").items()
    }


def page(folder, name):
    return (folder / "returned" / f"{name}.html").read_text("utf-8")


def test_each_file_but_the_helper_has_a_row(rows):
    columns = ["slide_line", "merge_line", "largest", "fifteen.whole_game"]
    found = {
        name: (row["student_id"], "".join(row[column] or "-" for column in columns))
        for name, row in rows.items()
    }
    assert found == {
        "a.ipynb": ("101", "110-"),
        "more.zip/b.ipynb": ("101", "001-"),
        "<b>.py": ("102", "010-"),
        "c.ipynb": ("103", "000-"),
        "d.pdf": ("104", "----"),
        "e.py": ("105", "000-"),
        "game.py": ("105", "---1"),
    }


def test_a_students_mark_is_their_best_and_a_pdf_has_none(folder):
    with (folder / "export-marked.csv").open() as file:
        assert [row[3] for row in csv.reader(file)] == ["Lab 8 (55)", "12.00", "9", "3", "0", ""]
    printed = (folder / "printed").read_text("utf-8")
    assert "samplebo (102)   1 out of 4  LATE\n" in printed
    assert "Handed in, but not in the gradebook\n  sampleed (105)\n" in printed


def test_await_and_colab_cost_nothing_and_the_teachers_solution_is_no_answer(rows):
    assert rows["a.ipynb"]["notes"] == "largest: not attempted."
    assert "largest: not attempted." in rows["c.ipynb"]["notes"]


def test_the_notes_on_a_script(rows):
    notes = rows["<b>.py"]["notes"].split(" | ")
    assert notes[0] == "LATE"
    assert notes[1].startswith("Line 5: RuntimeError: nobody can answer input()")


def test_a_page_has_the_lessons_cards(folder):
    exec(WRONG, names := {})
    card = Exercise("slide_line").check(names["my_slide_line"])._repr_html_()
    panels = re.search(r'<div style="display:flex.*</pre></div></div></div>', card, re.DOTALL)[0]
    cys = page(folder, "Sample_Cy_103")
    assert panels in cys
    assert "Correct, but no mark" in cys
    assert page(folder, "Sample_Ada_101").count("✓ Correct") == 3
    assert "Not marked" in page(folder, "Sample_Di_104")


def test_a_page_keeps_text_as_text_and_names_no_other_student(folder):
    tags, parser, bos = set(), HTMLParser(), page(folder, "Sample_Bo_102")
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.feed(bos)
    assert {"section", "pre"} <= tags
    assert not {"script", "b", "link", "href", "src"} & tags
    assert "&lt;script&gt;alert(1)" in bos
    assert "sampleed" not in bos


def test_a_learner_reads_each_stage_of_a_project(tmp_path, capsys):
    program = (
        finished("fifteen").replace("d % 2 == 0", "d % 2 == 1").replace("def won", "def my_won")
    )
    (tmp_path / "mine.py").write_text(program)
    assert main(["grade", str(tmp_path / "mine.py")]) == 0
    printed = capsys.readouterr().out
    line = 1 + program[: program.index("d % 2 == 1")].count("\n")
    assert printed.startswith("mine.py: 3 out of 6\n  find_tile: correct\n  init: ")
    for words in (f"Line {line}, in init", "Input: init(3)", "Call it `won`", "whole game: Name"):
        assert words in printed
    assert ".check(" not in printed


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x = 1", "declares no exercise"),
        ("import nothing_like_it", "Cannot run .* ModuleNotFoundError"),
        (MINE.replace("max(line)", "line[2]"), "my_largest fails its own check. IndexError"),
    ],
)
def test_a_fault_in_the_teachers_file_is_not_the_students(tmp_path, capsys, text, complaint):
    (tmp_path / "faulty.py").write_text(text)
    assert main(["grade", str(tmp_path), "--exercises", str(tmp_path / "faulty.py")]) == 2
    assert re.search(complaint, capsys.readouterr().err)


def test_an_exercise_that_was_not_declared_is_pointed_out(tmp_path, capsys):
    checks = 'Exercise("swipe").check(my_swipe)\nExercise("least").check(my_least)'
    (tmp_path / "a.ipynb").write_text(holding(checks))
    assert main(["grade", str(tmp_path)]) == 0
    assert "--exercises that declares them\n  least\n" in capsys.readouterr().out
