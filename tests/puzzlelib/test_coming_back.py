"""Progress, and new editions of the lessons, on edited copies of the first release's."""

import ast
import copy
import json
import os
import random
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from puzzlecheck import notebooks
from puzzlecheck.course import COURSE
from puzzlelib._support.folders import lessons_folder
from puzzlelib.cli import _editions, _lab, main
from puzzlelib.exercises import Exercise, names, progress

FIRST_RELEASE = Path(__file__).parents[1] / "formats" / "lessons-1.zip"  # without their pictures
MERGE = "08_one_dimensional_merge.ipynb"


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(FIRST_RELEASE) as lessons:
        lessons.extractall(tmp_path / "my-lessons")
    return tmp_path / "my-lessons"


@pytest.fixture
def lab(folder, capsys):
    def lab(*options):
        assert main(["lab", str(folder), "--copy-only", *options]) == 0
        return "".join(capsys.readouterr())

    return lab


def read_notebook(path):
    return nbformat.from_dict(notebooks.read_notebook(path))


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def answer(path, name, source=None):
    """Do an exercise as a learner would: write the function, run its check, and save."""
    notebook, space = read_notebook(path), {}
    exec(source := source or str(Exercise(name).solution()), space)
    card = Exercise(name).check(space[f"my_{name}"])
    cell_with(notebook, f"def my_{name}(").source = source
    shown = new_output("execute_result", {"text/plain": "Any words"}, execution_count=1)
    shown.metadata = card._repr_mimebundle_()[1]
    cell_with(notebook, f".check(my_{name})").outputs = [shown]
    nbformat.write(notebook, path)


def number_of(exercise):
    lessons = COURSE.lessons_by_exercise
    return [name for name in lessons if lessons[name] == lessons[exercise]].index(exercise) + 1


def summary(folder):
    return repr(progress(folder)).splitlines()[-1]


def test_progress_counts_the_marks_that_are_saved_and_says_what_comes_next(folder, capsys):
    main(["lab", str(folder), "--copy-only", "--update"])
    total = len(names())
    assert summary(folder) == f"0 of {total}; next: 01, exercise 1"
    answer(folder / MERGE, "slide_line")
    answer(folder / MERGE, "swipe", "def my_swipe(rows, direction):\n    return rows, 0")
    ready_made = "from puzzlelib.game2048 import merge_line as ours\ndef my_merge_line(line):"
    answer(folder / MERGE, "merge_line", f"{ready_made}\n    return ours(line)")
    (folder / "a copy.ipynb").write_bytes((folder / MERGE).read_bytes())
    (folder / "cut&short.ipynb").write_text('{"cells": [')
    assert main(["progress", str(folder)]) == 0
    printed = capsys.readouterr().out
    assert printed.endswith(f"1 of {total}; next: 08, exercise {number_of('slide_line') + 1}\n")
    assert re.search(r"08  The one-dimensional merge .*\[x\] \[ \]", printed)
    assert "cut&short.ipynb cannot be read: it is cut short" in printed
    assert "cut&amp;short.ipynb cannot be read: it is cut short" in progress(folder)._repr_html_()


def passing(folder, done):
    card = new_output("execute_result", {"text/plain": "Correct. "}, execution_count=1)
    cells = [new_code_cell(f"ex.check(my_{name})", outputs=[card]) for name in done]
    nbformat.write(new_notebook(cells=cells), folder / "all.ipynb")
    return summary(folder)


def test_progress_goes_round_to_what_was_skipped_and_then_ends(tmp_path):
    assert passing(tmp_path, names()[:3] + names()[4:]).endswith("next: 01, exercise 4")
    assert passing(tmp_path, names()).endswith("you have done them all")


@pytest.mark.parametrize(
    ("card", "count"),
    [
        ("Correct. my_slide_line passed all 200 tests.", 1),
        (["Correct. my_slide_line passed all 200 tests.\n", "Play on it."], 1),
        (["Correct. It passed.\n", "It earns no mark, though: it calls the library's."], 0),
        ("Not yet. Correct. ", 0),
        (None, 0),
    ],
)
def test_a_card_that_version_0_1_saved_still_counts(folder, card, count):
    notebook = read_notebook(folder / MERGE)
    cell_with(notebook, ".check(my_slide_line)").outputs = [{"data": {"text/plain": card}}]
    (folder / MERGE).write_text(json.dumps(notebook))
    assert summary(folder).startswith(f"{count} of")


def test_progress_passes_over_an_exercise_that_the_teacher_dropped(folder, lab):
    lab("--update")
    notebook = read_notebook(path := next(folder.glob("01_*")))
    notebook.cells = [cell for cell in notebook.cells if f"my_{names()[0]}" not in cell.source]
    nbformat.write(notebook, path)
    assert summary(folder).startswith(f"0 of {len(names()) - 1};")
    passing(folder, names()[1:])
    assert summary(folder).endswith("you have done them all")


@pytest.mark.parametrize("inside", ["", "projects", "before-update"])
def test_commands_find_the_learners_folder_from_inside_it(folder, inside, monkeypatch, capsys):
    folder = folder.rename(folder.with_name("any name"))
    answer(folder / MERGE, "slide_line")
    (folder / inside).mkdir(exist_ok=True)
    monkeypatch.chdir(folder / inside)
    assert main(["lab", "--update", "--copy-only"]) == main(["progress"]) == 0
    printed = capsys.readouterr().out
    assert f"Updated {MERGE}" in printed
    assert printed.splitlines()[-1].startswith("1 of")
    assert not list(folder.parent.rglob("my-lessons"))


def test_a_stray_lesson_does_not_make_a_learners_folder(folder, monkeypatch):
    downloads = folder.with_name("downloads")
    downloads.mkdir()
    (folder / MERGE).rename(downloads / MERGE)
    monkeypatch.chdir(downloads)
    main(["lab", "--copy-only"])
    assert sorted(os.listdir(downloads)) == [MERGE, "my-lessons"]


def test_no_second_server_starts_in_a_folder(folder, monkeypatch, capsys):
    server = {"pid": os.getpid(), "root_dir": str(folder), "url": "ours/", "token": "t"}
    (folder.parent / "jpserver-1.json").write_text(json.dumps(server))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(folder.parent))
    monkeypatch.setattr(_lab, "_launch", lambda *_: pytest.fail("a second server"))
    monkeypatch.chdir(folder)
    assert main(["lab"]) == 0
    assert "already running there: ours/lab?token=t" in capsys.readouterr().out


def test_progress_asks_for_the_folder_of_lessons(tmp_path, capsys):
    assert main(["progress", str(tmp_path)]) == main(["progress", str(tmp_path / "no")]) == 2
    assert capsys.readouterr().err.count("Give the folder") == 2


def test_lab_tells_of_newer_editions_and_changes_nothing(folder, lab):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "There is a newer edition of lessons 00, 01, " in lab()
    assert {path: path.read_bytes() for path in before} == before


def test_an_update_keeps_answers_progress_and_the_old_files(folder, lab):
    answer(folder / MERGE, "slide_line")
    (folder / "05_solvability.ipynb").write_text("my notes")
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    (folder / "before-update").mkdir()
    (folder / "before-update" / MERGE).write_text("from an earlier update")
    said = lab("--update")
    assert "05_solvability.ipynb cannot be read: it is cut short" in said
    assert (folder / "05_solvability.ipynb").read_text() == "my notes"
    kept = {path.read_bytes() for path in (folder / "before-update").iterdir()}
    assert b"from an earlier update" in kept
    for name, old in before.items():
        assert old in kept or old == (folder / name).read_bytes()
    for name in before.keys() - {MERGE, "05_solvability.ipynb"}:
        assert sources(read_notebook(folder / name)) == sources(
            read_notebook(lessons_folder() / name)
        )
    assert Exercise("slide_line").solution() in sources(read_notebook(folder / MERGE))
    assert summary(folder).startswith("1 of")
    (folder / "05_solvability.ipynb").unlink()
    assert "Every lesson is the newest edition" in lab("--update")


def edited_at_random(notebook, dice):
    """Answers, changes, additions, deletions and new ids. Gives the learner's texts."""
    own, cells = [], []
    for cell in notebook.cells:
        is_answer = cell.source.startswith("def my_")
        if is_answer or dice.random() < 0.15:
            cell.source += f"\n# my own {len(own)}"
            own.append(cell.source)
        elif dice.random() < 0.1:
            continue
        if dice.random() < 0.2:
            cell.id = f"pasted-{len(cells)}"
        cells.append(cell)
        if dice.random() < 0.1:
            own.append(f"# added {len(own)}")
            cells.append(dice.choice([new_code_cell, new_markdown_cell])(own[-1]))
    notebook.cells = cells
    return own


def test_any_edits_of_any_first_edition_are_carried_over(folder):
    dice = random.Random(1)
    for path in sorted(folder.iterdir()) * 3:
        own, new = read_notebook(path), read_notebook(lessons_folder() / path.name)
        texts = edited_at_random(own, dice)
        result = nbformat.from_dict(_editions.updated(own, new))
        nbformat.validate(result)
        assert len({cell.id for cell in result.cells}) == len(result.cells)
        assert [sources(result).count(text) for text in texts] == [1] * len(texts)
        assert [c.id for c in result.cells if c.id in {c.id for c in new.cells}] == [
            cell.id for cell in new.cells
        ]
        for starter in (cell for cell in new.cells if cell.source.startswith("def my_")):
            heading = starter.source.partition("(")[0] + "("
            answers = [text for text in texts if text.startswith(heading)] or [starter.source]
            assert [text for text in sources(result) if text.startswith(heading)] == answers


def tools_at_each_exercise(notebook):
    """For each starter, the functions, imports and constants of the lesson above it."""
    tools, found = set(), {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for node in ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source)).body:
            match node:
                case ast.FunctionDef(name) if name.startswith("my_"):
                    found[name] = set(tools)
                case ast.FunctionDef(name):
                    tools.add(name)
                case ast.Import() | ast.ImportFrom():
                    tools.update(alias.asname or alias.name for alias in node.names)
                case ast.Assign([ast.Name(name)]) if name.isupper():
                    tools.add(name)
    return found


def test_an_answer_that_is_carried_over_still_has_what_its_lesson_gave_it(folder):
    lost = {}
    for path in folder.iterdir():
        own = read_notebook(path)
        then = tools_at_each_exercise(own)
        for name, tools in then.items():
            cell_with(
                own, f"def {name}("
            ).source = f"def {name}():\n    return [{', '.join(tools)}]"
        result = _editions.updated(own, read_notebook(lessons_folder() / path.name))
        now = tools_at_each_exercise(nbformat.from_dict(result))
        lost |= {name: then[name] - now[name] for name in then if then[name] - now[name]}
    assert lost == {}


def test_a_later_edition_is_merged_by_the_stamp_of_the_copy():
    def edition(earlier=None, **texts):
        cells = [new_code_cell(text, id=name) for name, text in texts.items()]
        metadata = copy.deepcopy(earlier.metadata) if earlier else {"puzzlelib": {"lesson": "99"}}
        return new_notebook(cells=cells, metadata=metadata)

    second = edition(same="1", ours="2", yours="3", both="4", gone="5", kept="6")
    _editions.stamp(second)
    third = edition(second, same="1", ours="2 new", yours="3", both="4 new", extra="7")
    _editions.stamp(third)
    _editions.stamp(third)
    assert [_editions.edition_of(notebook) for notebook in (second, third)] == [2, 3]
    own = edition(second, top="0", same="1", ours="2", yours="3 own", both="4 own", gone="5")
    own.cells += [new_code_cell("6 own", id="kept"), new_code_cell("1")]
    result = nbformat.from_dict(_editions.updated(own, third))
    code = [cell for cell in result.cells if cell.cell_type == "code"]
    expected = ["0", "1", "2 new", "3 own", "4 own", "4 new", "6 own", "1", "7"]
    assert [cell.source for cell in code] == expected
    tagged = [cell.source for cell in code if cell.metadata.get("tags")]
    assert tagged == ["0", "3 own", "4 own", "6 own", "1"]
    assert _editions.edition_of(result) == 3


def test_the_table_of_the_first_edition_is_the_first_releases(folder):
    digests = {
        path.stem: {cell.id: _editions.digest(cell) for cell in read_notebook(path).cells}
        for path in folder.iterdir()
    }
    assert json.loads(_editions._FIRST_EDITION.read_bytes()) == digests


def test_pytest_in_a_learners_folder_ignores_the_settings_of_a_clone_around_it(folder, lab):
    (folder.parent / "pyproject.toml").write_text("[tool.pytest.ini_options]\naddopts = '--no'")
    (folder.parent / "conftest.py").write_text("import a_tool_for_developers")
    lab("--update")
    for path in folder.rglob("*.ipynb"):
        if path.name != MERGE:
            path.unlink()
    command = [sys.executable, "-m", "pytest", "--nbval", "--collect-only", "-q", "."]
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (run.returncode, MERGE in run.stdout, "before-update" in run.stdout) == (0, True, False)
