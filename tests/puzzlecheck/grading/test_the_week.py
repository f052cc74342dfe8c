"""The teacher's week, by the commands of the manual. The tests share one run."""

import contextlib
import csv
import io
import json
import re
import shlex
import tracemalloc
import zipfile
from html.parser import HTMLParser

import nbformat
import pytest
from handing_in import LESSONS, holding, read_rows, zipped

from puzzlecheck.declaring import DECLARED
from puzzlecheck.grading import marking
from puzzlecheck.grading.marks import Marks, Verdict
from puzzlelib.cli import main

MANUAL = (LESSONS.parent / "docs" / "teaching.md").read_text("utf-8")
MINE, ASSIGN, GRADE = re.findall(r"(?ms)^```\w+\n(.*?)^```", MANUAL)[:3]
RECORDS = "return [my_largest(row) for row in rows]"
ENDS = "return max(line[0], line[-1])"  # right on the public cases
ANSWERS = {
    "Ada": ("return my_move(line)\nmy_move = lambda line: sorted(line)[-1]", RECORDS),
    "Bo": (f"# </pre><script>alert(1)</script>\n    {ENDS}", RECORDS),
    "Cy": ("return line[0] if line[0] > line[-1] else line[-1]", "return [4, 8]"),
    "Di": (
        "import mine\n    return mine.my_largest(line)",
        "return 0\n"
        "public_exercise('row_records', lambda rows: None, [(([],), 0)], task='a', points=9)",
    ),
}


def command(text):
    return main(shlex.split(text.replace("\\\n", ""))[1:])


def answered(handout, answers):
    notebook = json.loads(handout)
    starters = [cell for cell in notebook["cells"] if cell["source"].endswith("    ...")]
    for cell, answer in zip(starters, answers, strict=True):
        cell["source"] = cell["source"].replace("...", answer)
    return json.dumps(notebook)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    (folder / "mine.py").write_text(MINE)
    rows = [f'"Sample, {name}",{number},A,' for number, name in enumerate(ANSWERS, 1)]
    sheet = ["Student,ID,Section,Lab 8 (55)", "Points Possible,,,10.00", *rows]
    (folder / "export.csv").write_text("\n".join(sheet))
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        assert command(ASSIGN) == 0
        handout = (folder / "handout" / "mine.ipynb").read_text()
        files = {
            f"sample{name.lower()}_{number}_9{number}_mine.ipynb": answered(handout, ANSWERS[name])
            for number, name in enumerate(ANSWERS, 1)
        }
        (folder / "hand-ins.zip").write_bytes(zipped(files))
        assert command(f"{GRADE} --csv marks.csv") == 0
    for name in ("largest", "row_records"):
        del DECLARED[name]
    return folder


def page(week, name):
    (path,) = week.glob(f"returned/Sample_{name}_*.html")
    return path.read_text("utf-8")


def test_marks_come_from_the_hidden_cases_and_the_teachers_points(week):
    rows = read_rows(week / "marks.csv").values()
    found = [(row["largest"], row["row_records"], row["out_of"]) for row in rows]
    assert found == [("1", "3", "4"), ("0", "3", "4"), ("0", "0", "4"), ("0", "0", "4")]
    with (week / "export-marked.csv").open() as file:
        assert [row[3] for row in csv.reader(file)][2:] == ["10", "7.5", "0", "0"]


def test_a_page_has_the_gradebooks_mark_the_hidden_input_and_the_forgiven_bug(week):
    bos = page(week, "Bo")
    for words in (
        "<strong>7.5 out of 10.</strong>",
        "my_largest([2, 16, 4])",
        "does not try this input",
        "fails only because it calls your <code>my_largest</code>",
    ):
        assert words in bos
    assert ".trace" not in bos
    assert "No module named" in page(week, "Di")
    assert ".trace(my_row_records)" in page(week, "Di")  # that one fails on a public case


def test_canvas_gets_a_notebook_under_the_name_of_each_notebook(week):
    sent = zipfile.ZipFile(week / "returned" / "feedback.zip")
    assert sent.namelist() == zipfile.ZipFile(week / "hand-ins.zip").namelist()
    notebook = nbformat.reads(sent.read(sent.namelist()[1]).decode(), as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[0].outputs[0].data["text/html"] in page(week, "Bo")


def test_the_report_groups_one_bug_and_keeps_text_as_text(week):
    report = (week / "class.html").read_text("utf-8")
    groups = re.findall(r"<h3>(.*?)</h3>\n<div>(.*?)</div>", report)
    assert [(re.sub("<.*?>", "", title), names) for title, names in groups[:2]] == [
        ("2 students: my_largest([2, 16, 4]) gives 4", "Sample, Bo (2); Sample, Cy (3)"),
        ("1 student: ModuleNotFoundError", "Sample, Di (4)"),
    ]
    assert "&lt;/pre&gt;&lt;script&gt;alert(1)" in report
    assert (
        '<th>Sample, Bo (2)</th><td>7.5 out of 10</td><td class="wrong">✗</td><td class="r'
        in report
    )
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.feed(report)
    assert not {"script", "link", "href", "src"} & tags


@pytest.fixture
def marked_at_once(tmp_path, monkeypatch):
    """Mark a zip file with no code run: each answer is wrong, and has a large card."""

    async def mark(submission, *_):
        verdict = Verdict("wrong answer", "No.", card="x" * 100_000)
        return Marks(submission, dict.fromkeys(submission.exercises, verdict), [])

    def run(files, *options):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        assert main(["grade", "class.zip", "--only=swipe", "--feedback=returned", *options]) == 0
        return zipfile.ZipFile(tmp_path / "returned" / "feedback.zip")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(marking, "_mark", mark)
    return run


WORK = "def my_swipe(rows, direction):\n    return 0"


def test_moodle_gets_a_folder_for_each_member_and_none_by_a_doubtful_number(
    tmp_path, marked_at_once
):
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
        "Participant 1,Ada O_Sample,,Red,,5\nParticipant 2,Bo Sample,,Red,,5\n"
        "Participant 3,Cy Sample,,Blue,,5\n"
    )
    files = {f"{team}_3_assignsubmission_file/a.py": WORK for team in ("Red", "Green")}
    assert marked_at_once(files, "--gradebook=sheet.csv").namelist() == [
        "Ada O Sample_1_assignsubmission_file/feedback.html",
        "Bo Sample_2_assignsubmission_file/feedback.html",
    ]


def test_canvas_gets_each_students_own_type_of_file(marked_at_once, capsys):
    sent = marked_at_once(
        {"ada_LATE_1_7_a.py": WORK, "bo_2_8_b.zip": zipped({"b.py": WORK}), "cy_3_9_c.pdf": "%PDF"}
    )
    assert sent.namelist() == ["ada_LATE_1_7_a.py", "bo_2_8_b.zip"]
    assert sent.read("ada_LATE_1_7_a.py").startswith(b"# Feedback for ada (1)\n# 0 out of 1.\n")
    assert zipfile.ZipFile(sent.open("bo_2_8_b.zip")).namelist() == ["feedback.html"]
    assert "Send their page\n  cy (3)\n" in capsys.readouterr().out


def test_memory_holds_neither_the_classs_code_nor_its_cards(marked_at_once):
    peaks = []
    for count in (1, 4, 24):  # the first run imports
        files = {f"s{n}.ipynb": holding(WORK, f"#{n}{'x' * 20_000}") for n in range(count)}
        tracemalloc.start()
        marked_at_once(files, "--report=class.html")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (peaks[2] - peaks[1]) / 20 < 12_000
