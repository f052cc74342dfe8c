"""Finding and reading what was handed in, and writing the marks."""

import codecs
import json
import os
import shutil

import nbformat
import pytest
from handing_in import (
    LESSONS,
    MERGE,
    code,
    graded,
    holding,
    lesson,
    lessons_exercises,
    points,
    read,
    read_rows,
    save,
)

from puzzlecheck.grading.exercises import find_lesson
from puzzlecheck.grading.planning import Step, make_plan
from puzzlelib.cli import _grade, main
from puzzlelib.cli._editions import stamp


def test_which_files_get_a_row(tmp_path, capsys):
    wanted = ["ada/work.ipynb", "bo/work.ipynb", "cy.IPYNB", "di.ipynb.txt", "ed.json"]
    for name in [*wanted, ".ipynb_checkpoints/a.ipynb", "__MACOSX/a.ipynb", "._cy.ipynb"]:
        save(lesson(), tmp_path / name)
    (tmp_path / "flo.pdf").write_text("%PDF")
    graded(tmp_path)
    assert list(graded(tmp_path)) == [*wanted, "flo.pdf"]
    assert (
        "Could not be marked\n  flo.pdf: This is not a notebook: it is a PDF."
        in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.7", b"<html>", b"[]", b"{}", b'{"cells": [', b"\xff\x00\x81"]
)
def test_a_file_that_is_no_notebook_gets_a_row(tmp_path, content):
    (tmp_path / "ada.ipynb").write_bytes(content)
    save(lesson(), tmp_path / "bo.ipynb")
    assert graded(tmp_path)["ada.ipynb"]["notes"].startswith("This is not a notebook: ")
    assert graded(tmp_path, "--lesson=8")["ada.ipynb"]["out_of"] == "8"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_notebook_saved_by_another_editor(tmp_path, encoding):
    original = LESSONS / f"{MERGE}.ipynb"
    copy = tmp_path / "copy"
    copy.write_text(original.read_text("utf-8"), encoding, newline="\r\n")
    assert read(copy).read_cells() == read(original).read_cells() != {}


def test_a_notebook_of_version_3(tmp_path):
    original, old = LESSONS / f"{MERGE}.ipynb", tmp_path / "old.ipynb"
    notebook = lesson()
    notebook.cells = [code(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    nbformat.write(notebook, old, version=3)
    assert '"worksheets"' in old.read_text("utf-8")
    assert [*read(old).read_cells().values()] == [*read(original).read_cells().values()]
    assert read(old).exercises == lessons_exercises(MERGE)


@pytest.mark.parametrize("spelling", ["8", "08", MERGE, f"{MERGE}.ipynb"])
def test_ways_to_name_a_lesson(spelling):
    assert find_lesson(spelling) == MERGE


def test_the_lesson_can_be_given(tmp_path):
    (tmp_path / "ada.ipynb").write_text(holding("def my_traversal(direction, shape):\n    ..."))
    row = graded(tmp_path, "--lesson", "8")["ada.ipynb"]
    assert points(row) == "0000"
    assert "looks like lesson 07_traversal_tables" in row["notes"]


@pytest.mark.parametrize("kind", ["markdown", "raw", "CODE"])
def test_an_answer_outside_a_code_cell_is_pointed_out(tmp_path, kind):
    cell = {"cell_type": kind, "source": ["def my_swipe(rows, direction):\n", "    return rows"]}
    (tmp_path / "ada.ipynb").write_text(json.dumps({"cells": [cell]}))
    row = graded(tmp_path, "--lesson=8")["ada.ipynb"]
    assert row["notes"].startswith("Cell 1 holds my_swipe but is not a code cell")


def test_names_stay_text_in_excel(tmp_path):
    for name in ("=1+1", "+a", "-a", "@a", "a;=1", "Zoe\u0308, 李"):
        save(lesson(), tmp_path / f"{name}.ipynb")
    expected = {"'=1+1", "'+a", "'-a", "'@a", "a;'=1", "Zoë, 李"}
    students = {name: row["student"] for name, row in graded(tmp_path).items()}
    assert students == {f"{name}.ipynb": name for name in expected}
    header = (
        f"notebook,score,out_of,{','.join(lessons_exercises(MERGE))},notes,student,student_id\r\n"
    )
    assert (tmp_path / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8 + header.encode())


def test_the_summary_counts_the_commonest_mistakes(tmp_path, capsys):
    notebook = lesson()
    notebook.cells.append(code("def my_swipe(:"))
    for name in "ab":
        save(notebook, tmp_path / f"{name}.ipynb")
    graded(tmp_path)
    assert "Commonest mistakes\n   2  swipe: syntax error\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["ada.ipynb", "--csv", "ada.ipynb"], "would overwrite a notebook"),
        (["ada.ipynb", "--csv", "renamed"], "would overwrite a notebook"),
        (["ada.ipynb", "--csv", "missing/marks.csv"], "Cannot write"),
        (["ada.ipynb", "--csv", "empty"], "needs a file"),
        (["ada.ipynb", "--lesson", "99"], "No lesson"),
        (["ada.ipynb", "--timeout", "0"], "--timeout"),
        (["ada.ipynb", "--jobs", "0"], "--jobs"),
        (["ada.ipynb", "bo.ipynb"], "no file or folder called 'bo.ipynb'"),
        (["ada.ipynb", "--csv", "class.zip"], "would overwrite work"),
        (["ada.ipynb", "--only", "merge_lines"], "Did you mean 'merge_line'?"),
        (["ada.ipynb", "--only", ","], "--only needs names"),
        (["ada.ipynb", "--column", "Grade"], "needs --gradebook"),
        (["ada.ipynb", "--feedback", "renamed"], "Cannot write"),
        (["ada.ipynb", "--report", "ada.ipynb"], "would overwrite a notebook"),
        (["ada.ipynb", "--report", "a.csv", "--csv", "a.csv"], "has another use"),
        (["ada.ipynb", "--exercises", "mine.py"], "no file called 'mine.py'"),
        (["ada.ipynb", "--exercises", "renamed"], "needs a .py file"),
    ],
)
def test_a_bad_command_is_refused_before_the_work(tmp_path, monkeypatch, capsys, words, complaint):
    monkeypatch.chdir(tmp_path)
    files = [save(lesson(), tmp_path / name) for name in ("ada.ipynb", "renamed")]
    before = [path.read_bytes() for path in files]
    (tmp_path / "empty").mkdir()
    assert main(["grade", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert [path.read_bytes() for path in files] == before


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "no notebooks"),
        ({"ada.pdf": "%PDF"}, "ada.pdf: This is not a notebook: it is a PDF."),
        ({"ada.py": "print(1)"}, "ada.py: No exercise was found"),
        ({"ada.zip": "PK"}, "ada.zip: This zip file was not unpacked: it is cut short"),
    ],
)
def test_marking_nothing_is_an_error(tmp_path, capsys, files, reason):
    for name, text in {**files, "marks.csv": "old"}.items():
        (tmp_path / name).write_text(text)
    assert main(["grade", str(tmp_path), "--csv", str(tmp_path / "marks.csv")]) == 2
    assert reason in capsys.readouterr().err
    assert (tmp_path / "marks.csv").read_text() == "old"


def test_a_full_disk_leaves_the_old_marks_whole(tmp_path, capsys):
    resource = pytest.importorskip("resource", reason="limits the size of a file as POSIX does")
    for name in "abc":
        save(lesson(), tmp_path / f"{name}.ipynb")
    sheet, limits = tmp_path / "marks.csv", resource.getrlimit(resource.RLIMIT_FSIZE)
    graded(tmp_path)
    before = sheet.read_bytes()
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limits[1]))
    try:
        status = main(["grade", str(tmp_path), "--csv", str(sheet)])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, sheet.read_bytes(), len(os.listdir(tmp_path))) == (2, before, 4)
    assert f"Cannot write '{sheet}': File too large." in capsys.readouterr().err


def test_only_the_lesson_code_that_an_answer_needs_is_run(tmp_path):
    notebook = lesson()
    notebook.cells.append(code("def my_unmerge(line):\n    return slide_merge_slide(line)"))
    submission = read(save(notebook, tmp_path / "a.ipynb"))
    plan, _ = make_plan(submission, submission.read_cells())
    defined = [step.binds for step in plan if isinstance(step, Step)]
    assert defined == [{"slide_line"}, {"slide_merge_slide"}, {"my_unmerge"}]


def test_an_earlier_editions_own_cells_are_not_run_either(tmp_path):
    notebook = lesson()
    notebook.cells.append(code("draw_a_figure_that_has_since_gone()"))
    stamp(notebook)
    notebook.cells.append(code("mine = 1"))
    submission = read(save(notebook, tmp_path / "a.ipynb"))
    assert [step.text for step in make_plan(submission, submission.read_cells())[0]] == ["mine = 1"]


def test_the_help_gives_an_example_and_says_what_is_run(capsys):
    with pytest.raises(SystemExit):
        main(["grade", "--help"])
    text = capsys.readouterr().out
    for words in ("puzzlelib grade handed-in --csv", "confined", ".solution()"):
        assert words in text


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch, capsys):
    save(lesson(), tmp_path / "ada.ipynb")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    graded(tmp_path)
    assert "1/1" in capsys.readouterr().err


def without(name, notebook):
    notebook.cells = [cell for cell in notebook.cells if f"my_{name}" not in cell.source]
    return notebook


def test_an_exercise_that_the_teacher_dropped_does_not_count(tmp_path, capsys):
    for name in ("ada", "bo"):
        save(without("unmerge", lesson()), tmp_path / f"{name}.ipynb")
    save(without("swipe", without("unmerge", lesson())), tmp_path / "cy.ipynb")
    rows = graded(tmp_path)
    count = str(len(lessons_exercises(MERGE)) - 1)
    assert [(row["out_of"], row["swipe"]) for row in rows.values()] == [(count, "0")] * 3
    assert "which lack them\n  unmerge\n" in capsys.readouterr().out
    assert graded(tmp_path, "--only=swipe,unmerge")["ada.ipynb"]["out_of"] == "2"


def test_a_copy_of_an_earlier_edition_has_that_editions_exercises(tmp_path, capsys):
    old = without("unmerge", without("swipe", lesson()))
    old.cells.append(
        code('def my_free_cells(rows): ...\nExercise("free_cells").check(my_free_cells)')
    )
    old.metadata.puzzlelib.edition = 0
    for name, notebook in {"ada": old, "bo": lesson(), "cy": lesson()}.items():
        save(notebook, tmp_path / f"{name}.ipynb")
    row, count = graded(tmp_path)["ada.ipynb"], len(lessons_exercises(MERGE))
    assert (row["swipe"], row["unmerge"], row["free_cells"]) == ("", "", "0")
    assert f"ada      0 out of {count - 1}\nbo       0 out of {count}\n" in capsys.readouterr().out


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_learners_own_folder_is_one_learners(tmp_path, monkeypatch, capsys, as_zip):
    folder = tmp_path / "my-lessons"
    for name in ("00_play", "07_traversal_tables", MERGE):
        save(lesson(name), folder / f"{name}.ipynb")
    save(lesson(), folder / "before-update" / f"{MERGE}.ipynb")
    for name in ("nbval.cfg", "pytest.ini"):
        (folder / name).write_text("[settings]")
    monkeypatch.chdir(folder)
    given = shutil.make_archive(folder, "zip", folder) if as_zip else "."
    assert main(["grade", given, "--csv", str(tmp_path / "marks.csv")]) == 0
    rows = read_rows(tmp_path / "marks.csv")
    assert list(rows) == ["07_traversal_tables.ipynb", f"{MERGE}.ipynb"]
    printed = capsys.readouterr().out
    assert f"Your lessons  0 out of {sum(int(row['out_of']) for row in rows.values())}\n" in printed
    assert "Could not be marked" not in printed


def test_the_solvers_are_compiled_for_the_whole_class_only_if_code_calls_them(monkeypatch):
    monkeypatch.setattr(_grade, "_compile", (asked := []).append)
    _grade._fill_caches("def solve(rows): my_best_move(rows)")
    _grade._fill_caches("print(solvers.solve(board), solve(board))")
    assert asked == ["solve"]
