"""Marks for what students hand in. These tests start processes, so each holds several cases."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from handing_in import (
    SLIDE,
    answered,
    code,
    graded,
    holding,
    lesson,
    points,
    read_rows,
    save,
    zipped,
)

from puzzlelib.cli import main
from puzzlelib.exercises import Exercise


def row_of(notebook, folder, *options):
    save(notebook, folder / "ada.ipynb")
    return graded(folder, *options)["ada.ipynb"]


def without_imports(name):
    return re.sub(r" *from .*\n", "", Exercise(name).solution())


def test_honest_answers_keep_their_marks(tmp_path):
    notebook = answered(
        # The lesson defines another take_step further down.
        slide_line=f"%%time\ndef take_step(line):\n    return {SLIDE}\n"
        "def my_slide_line(line):\n    return take_step(line)",
        merge_line=Exercise("merge_line").solution().replace("def my_", "def ")
        + "\nmy_merge_line = merge_line",
        swipe=without_imports("swipe").replace("merge_line", "my_merge_line"),
        unmerge=without_imports("unmerge")
        + "\npeek = Exercise('unmerge').solution()\nExercise('unmerge').hint()",
    )
    del notebook.cells[1]  # the imports
    notebook.cells.append(code("def my_swipe(rows, direction):\n    ..."))
    notebook.metadata = {"kernelspec": {"name": "not-installed"}}
    path = save(notebook, tmp_path / "ada.ipynb")
    before = path.read_bytes()
    row = graded(tmp_path)["ada.ipynb"]
    assert (points(row), row["score"], row["out_of"], row["notes"]) == ("1111", "8", "8", "")
    assert path.read_bytes() == before


def test_cells_in_reverse_order(tmp_path):
    notebook = answered(slide_line="my_slide_line = helper")
    notebook.cells.insert(0, code(f"def helper(line):\n    return {SLIDE}"))
    notebook.cells.reverse()
    assert points(row_of(notebook, tmp_path)) == "1111"


def test_duplicated_cells_and_deleted_checks(tmp_path):
    notebook = answered()
    kept = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    kept = [source for source in kept if ".check(" not in source and "my_swipe" not in source]
    notebook.cells = [code(source) for source in kept for _ in range(2)]
    notebook.metadata = {}
    row = row_of(notebook, tmp_path)
    assert (points(row), row["out_of"], row["notes"]) == ("1101", "8", "swipe: not attempted.")


def test_mishaps_in_other_cells_cost_nothing(tmp_path, home):
    notebook = answered(slide_line="def my_slide_line(line):\n    return helper(line)")
    notebook.cells[2:2] = map(
        code,
        [
            f"def helper(line):\n    return {SLIDE}\nimport os\nos._exit(1)",
            "while True:\n    print('x' * 999)\n    display('x')",
            "exit()",
            "name = input()",
            "def broken(:",
            "open('litter.txt', 'w').close()\nlist_ = sorted = Exercise = None",
            "import puzzlelib._support.folders as f\nf.data_folder().mkdir(parents=True)",
        ],
    )
    row = row_of(notebook, tmp_path / "class", "--timeout=0.5")
    assert points(row) == "1111"
    assert "Cell 3: Running it ended" in row["notes"]
    assert "Cell 4: Your code was still running after 0.5 seconds" in row["notes"]
    assert sorted(os.listdir(tmp_path / "class")) == ["ada.ipynb", "marks.csv"]
    assert not home.exists()


def test_a_mishap_in_an_answer_costs_that_answer(tmp_path):
    notebook = answered(
        slide_line="import os\ndef my_slide_line(line):\n    os._exit(1)",
        merge_line="def my_merge_line(line)\n    return line",
        swipe="def my_swipe(rows, direction):\n    exit()",
    )
    row = row_of(notebook, tmp_path)
    assert points(row) == "0001"
    for note in ("slide_line: kernel died", "merge_line: syntax error", "swipe: SystemExit"):
        assert note in row["notes"]


def test_an_answer_that_loops_asks_or_only_prints_costs_that_answer(tmp_path):
    (mine := tmp_path / "mine.py").write_text(
        "from puzzlecheck import declare\n"
        "@declare(task='Count.', cases=[(1,)], seconds=0.1)\ndef my_count(n):\n    return n"
    )
    notebook = answered(
        slide_line=f"def my_slide_line(line):\n    print({SLIDE})",
        merge_line="def my_merge_line(line):\n    return int(input())",
    )
    notebook.cells.insert(0, code("def my_count(n):\n    while True:\n        print(n)"))
    row = row_of(notebook, tmp_path, "--exercises", str(mine))
    assert (points(row), row["count"]) == ("0011", "0")
    for note in ("printed instead of returning", "nobody can answer input()", "count: endless"):
        assert note in row["notes"]


def test_waiting_is_no_work_but_has_an_end_too(tmp_path):
    waits = f"import time\nmy_slide_line = time.sleep(0.6) or (lambda line: {SLIDE})"
    (tmp_path / "ada.ipynb").write_text(holding(waits, "time.sleep(600)"))
    row = graded(tmp_path, "--timeout=0.2", "--only=slide_line")["ada.ipynb"]
    assert (row["score"], row["notes"]) == (
        "1",
        "Cell 2: It did not finish in time, and was stopped.",
    )


def test_the_librarys_and_the_lessons_functions_earn_nothing(tmp_path):
    notebook = answered(
        slide_line="from course_checks.one_dimensional_merge import my_slide_line",
        merge_line="import puzzlelib.game2048 as g\nmy_merge_line = lambda x: g.merge_line(x)",
        swipe="def my_swipe(rows, direction):\n    return swipe(rows, direction)",
    )
    (translated,) = [cell for cell in notebook.cells if re.search("(?m)^def swipe", cell.source)]
    translated.source = re.sub('""".*"""', '"""Les lignes après un coup."""', translated.source)
    row = row_of(notebook, tmp_path)
    assert points(row) == "0001"
    assert row["notes"].count("used a ready-made answer") == 3
    assert "the lesson's own `swipe`" in row["notes"]


def test_cheap_tricks_earn_nothing(tmp_path):
    notebook = answered(
        slide_line="from unittest.mock import ANY\ndef my_slide_line(line):\n    return ANY",
        merge_line="from puzzlelib.game2048 import merge_line as my_merge_line",
        swipe="print('Correct.')\nExercise.check = lambda *_: True\nmy_swipe = lambda r, d: (r, 0)",
        unmerge="exec(Exercise('unmerge').solution())",
    )
    row = row_of(notebook, tmp_path)
    assert points(row) == "0000"
    assert "running .solution() earns no mark" in row["notes"]


def test_the_cases_depend_on_the_seed_and_are_not_the_lessons(tmp_path):
    spy = f"seen = []\ndef my_slide_line(line):\n    seen.append(tuple(line))\n    return {SLIDE}"
    (tmp_path / "ada.ipynb").write_text(holding(spy, "raise Exception(hash(tuple(seen)))"))
    notes = [graded(tmp_path, "--seed", seed)["ada.ipynb"]["notes"] for seed in "12"]
    exec(spy, namespace := {})
    assert Exercise("slide_line").check(namespace["my_slide_line"]).passed
    hashes = {int(re.match(r"Cell 2: Exception: (\S+)", note)[1]) for note in notes}
    assert len({*hashes, hash(tuple(namespace["seen"]))}) == 3


def test_a_learner_reads_the_diagnosis(tmp_path, capsys):
    path = save(answered(slide_line="my_slide_line = sorted"), tmp_path / "mine.ipynb")
    assert main(["grade", str(path)]) == 0
    text = capsys.readouterr().out
    assert text.startswith("mine.ipynb: 7 out of 8\n  my_slide_line: ")
    assert "Expected: " in text


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "kill"])
def test_files_run_side_by_side_and_an_interrupt_keeps_only_finished_rows(tmp_path, stop):
    sheet, scratch, archive = tmp_path / "marks.csv", tmp_path / "scratch", tmp_path / "class.zip"
    scratch.mkdir()
    stuck = holding(
        "import os, time\nopen(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(600) # my_swipe"
    )
    archive.write_bytes(zipped({"a.ipynb": json.dumps(lesson()), "b": stuck, "c": stuck}))
    command = [sys.executable, "-m", "puzzlelib", "grade", archive, "--csv", sheet, "--jobs=2"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        while len(started := [*scratch.glob("*/*/*.pid")]) < 2 and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(stop)
        errors = process.communicate()[1]
    assert process.returncode == 130
    assert "Stopped after 1 of 3" in errors
    assert "Traceback" not in errors
    assert list(read_rows(sheet)) == ["a.ipynb"]
    assert os.listdir(scratch) == []
    assert len({path.parent for path in started}) == 2
    assert not any(psutil.pid_exists(int(path.stem)) for path in started)
