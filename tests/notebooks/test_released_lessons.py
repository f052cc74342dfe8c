"""The lessons of earlier releases still run, with their asserts, and their answers still count.

The first release's saves and its store are opened in test_game.py and widgets/test_store.py,
and test_every_exercise.py checks the last release's solutions.
"""

import ast
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from lesson_code import names_bound, names_in

from puzzlecheck.course import COURSE
from puzzlelib.cli._editions import updated

FORMATS = Path(__file__).parents[1] / "formats"
RELEASES = [zipfile.Path(path) for path in sorted(FORMATS.glob("lessons-*.zip"))]
SOLUTIONS = json.loads((RELEASES[-1] / "solutions.json").read_bytes())  # as that release showed


def lessons_in(release):
    return [path.name for path in release.iterdir() if path.suffix == ".ipynb"]


every_released_lesson = pytest.mark.parametrize(
    ("release", "name"),
    [(place, name) for place, folder in enumerate(RELEASES) for name in lessons_in(folder)],
)


class Cell:
    def __init__(self, cell):
        self.tree = ast.parse("".join(cell["source"]))
        self.statements = {ast.unparse(node): node for node in self.tree.body}
        self.printed = "".join(line for out in cell["outputs"] for line in out.get("text", []))
        self.errors = [out["ename"] for out in cell["outputs"] if "ename" in out]

    def names_changed(self):
        """Those that it binds, and those that it fills, as in `scores[name] = ...`."""
        code = ast.unparse(self.tree)
        return names_bound(code) | {*re.findall(r"(?m)^ *(\w+)(?:\[.*\] \S?=|\.\w+\()", code)}


def code_cells(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [Cell(cell) for cell in cells if cell["cell_type"] == "code"]


def not_run_elsewhere(cells, later):
    """The cells with code or text that later editions lack, those that call it, and their needs."""
    parts = [node for cell in later for node in ast.walk(cell.tree)]
    known = {ast.unparse(node) for node in parts if isinstance(node, ast.stmt)}
    known |= {text.removeprefix("return ") for text in known}  # a drawing, now in a function
    printed = "".join(cell.printed for cell in later)
    chosen, rewritten, needed = set(), set(), set()
    for cell in cells:
        for text, node in cell.statements.items():
            if text not in known or names_in(node) & rewritten or cell.printed not in printed:
                chosen.add(cell)
                rewritten.add(getattr(node, "name", None))
    for cell in reversed(cells):
        writes_a_file = any(".write_text(" in text for text in cell.statements)
        if cell in chosen or writes_a_file or cell.names_changed() & needed:
            chosen.add(cell)
            needed |= names_in(cell.tree)
    return [cell for cell in cells if cell in chosen]


@every_released_lesson
@pytest.mark.usefixtures("own_scores")
def test_a_released_lesson_runs_and_prints_the_same(release, name, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    later = [*RELEASES[release + 1 :], COURSE.folder]
    checked = [cell for folder in later for cell in code_cells(folder / name)]
    space = {"__name__": "lesson", "display": repr}
    for cell in not_run_elsewhere(code_cells(RELEASES[release] / name), checked):
        code = compile(cell.tree, name, "exec")
        if cell.errors:
            with pytest.raises(Exception) as raised:
                exec(code, space)
            assert [raised.typename] == cell.errors
        else:
            exec(code, space)
        assert capsys.readouterr().out == cell.printed


@pytest.mark.parametrize("name", lessons_in(RELEASES[-1]))
def test_an_answered_copy_keeps_its_answers_and_their_checks_in_an_update(name):
    own, wanted = nbformat.reads((RELEASES[-1] / name).read_text("utf-8"), 4), []
    for cell in own.cells:
        if starter := re.match(r"(?:def|class) my_(\w+)", cell.source):
            cell.source = SOLUTIONS[starter[1]]
            wanted += [cell.source, f'Exercise("{starter[1]}").check(my_{starter[1]})']
    new = updated(own, nbformat.read(COURSE.folder / name, 4))
    sources = [cell["source"] for cell in new["cells"]]
    assert [sources.count(text) for text in wanted] == [1] * len(wanted)
