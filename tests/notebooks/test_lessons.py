"""What holds for every lesson. nbval runs them as shipped; here they run with the answers in."""

import ast
import csv
import inspect
import json
import os
import re
import subprocess
import sys
import textwrap
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from lesson_code import FORGET_EVERYTHING, names_bound, python_of
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from puzzlecheck.course import COURSE
from puzzlecheck.declaring import DECLARED
from puzzlelib.cli._editions import edition_of, stamp
from puzzlelib.exercises import Exercise

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
LIBRARY = ("sliding", "game2048", "picture", "solvers")
MUST_BE_BUILT = {"cut", "random_walk", "count_inversions", "is_solvable", "traversal", "merge_line"}
MOST_KILOBYTES = 400
WAITING = r"Not (attempted|finished)\. "
ONLY_A_CHECK = r'(?m)^(def|class) my_\w+|^Exercise\("\w+"\)\.\w+\(my_\w+\)$|#.*'
# A lesson that swaps answers in checks them all a second time, which for 2048 takes seconds.
CHECK_EACH_ANSWER_ONCE = """
import functools
from puzzlelib.exercises import Exercise
once = functools.cache(lambda name, fn, kind=Exercise, check=Exercise.check: check(kind(name), fn))
Exercise.check = lambda self, fn, once=once: once(self._name, fn)
"""

every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def read(lesson):
    return nbformat.read(FOLDER / f"{lesson}.ipynb", as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def exercises_of(lesson):
    return [name for name, home in COURSE.lessons_by_exercise.items() if home == lesson]


def functions(notebook):
    """Each function or class that a lesson defines, with its cell."""
    return [
        (node, cell)
        for cell in cells(notebook, "code")
        for node in ast.parse(python_of(cell)).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    ]


def check_cell(notebook, name):
    call = f'Exercise("{name}").check(my_{name})'
    (cell,) = [cell for cell in cells(notebook, "code") if cell.source.endswith(call)]
    return cell


def verdict(cell):
    return cell.outputs[-1].data["text/plain"]


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def is_walk_through(cell):
    return "walk-through" in cell.metadata.get("tags", [])


def cells_that_answers_can_change(notebook):
    """If answers are only checked and played, the other cells do just what they do under nbval."""
    code = cells(notebook, "code")
    if any(re.search(r"\bmy_", re.sub(ONLY_A_CHECK, "", cell.source)) for cell in code):
        return code
    return [cell for cell in code if re.search(r"\bmy_|\bExercise\b", cell.source)]


def library_functions():
    modules = [import_module(f"puzzlelib.{name}") for name in LIBRARY]
    public = {name: getattr(module, name) for module in modules for name in module.__all__}
    return {name: value for name, value in public.items() if inspect.isfunction(value)}


def bare(function):
    """A function's code, without docstrings, annotations or the library's checks."""

    class Stripper(ast.NodeTransformer):
        def visit_FunctionDef(self, node):
            node.returns = None
            node.body = node.body[1:] if ast.get_docstring(node) else node.body
            node.decorator_list = [
                item for item in node.decorator_list if "check_first" not in ast.unparse(item)
            ]
            return self.generic_visit(node)

        def visit_ClassDef(self, node):
            node.body = node.body[1:] if ast.get_docstring(node) else node.body
            return self.generic_visit(node)

        def visit_arg(self, node):
            return ast.arg(node.arg)

        def visit_AnnAssign(self, node):
            return node.value and ast.Assign([node.target], node.value, lineno=node.lineno)

    return ast.unparse(Stripper().visit(function))


@pytest.fixture(scope="module")
def run_cells(tmp_path_factory):
    """Runs cells with no variables set. One kernel serves all, as starting it costs the most."""
    folder = str(tmp_path_factory.mktemp("lessons"))
    client = NotebookClient(new_notebook(), timeout=120, store_widget_state=False)

    def run(code):
        client.nb.cells = [new_code_cell(FORGET_EVERYTHING), *code]
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)

    with client.setup_kernel(cwd=folder, env=os.environ | {"PUZZLELIB_HOME": folder}):
        run([new_code_cell(CHECK_EACH_ANSWER_ONCE)])
        yield run


@every_lesson
def test_a_lesson_passes_its_checks_with_the_solutions_filled_in(lesson, run_cells):
    notebook = read(lesson)
    notebook.cells = cells_that_answers_can_change(notebook)
    for node, cell in functions(notebook):
        if node.name.startswith("my_"):
            cell.source += "\n\n\n" + Exercise(node.name.removeprefix("my_")).solution()
    run_cells(notebook.cells)
    for name in exercises_of(lesson):
        assert check_cell(notebook, name).outputs[-1].metadata.puzzlecheck.earns_mark, name
    assert not re.search(WAITING, json.dumps([c.outputs for c in cells(notebook, "code")]))


@every_lesson
def test_a_lesson_ships_each_of_its_exercises_as_a_starter(lesson):
    notebook, names = read(lesson), exercises_of(lesson)
    assert bool(names) != lesson.startswith("00")
    defined = [node for node, _ in functions(notebook)]
    starters = [node for node in defined if node.name.startswith("my_")]
    assert [node.name for node in starters] == [f"my_{name}" for name in names]
    for name, node in zip(names, starters, strict=True):
        keyword = "class" if DECLARED[name].members else "def"
        assert bare(node).startswith(f"{keyword} {DECLARED[name].heading}:\n")
        assert "..." in bare(node)
        assert re.match(WAITING, verdict(check_cell(notebook, name)))
        above = [earlier.name for earlier in defined[: defined.index(node)]]
        assert name not in above, "the answer is printed above the exercise"


def outline(node):
    """The lines of a definition, each with its indentation."""
    return [line for line in bare(node).splitlines() if line.strip()]


def can_become(starter, answer):
    """Are the starter's lines among the answer's, in order, if a gap may stand for anything?"""
    given = [line for line in outline(starter) if line.strip() != "..."]
    patterns = [re.escape(line).replace(re.escape("..."), ".+") for line in given]
    lines = iter(outline(answer))
    return all(any(re.fullmatch(pattern, line) for line in lines) for pattern in patterns)


@every_lesson
def test_the_first_starter_has_a_structure_and_each_can_be_finished(lesson):
    defined = {node.name: node for node, _ in functions(read(lesson))}
    for place, name in enumerate(exercises_of(lesson)):
        starter = defined[f"my_{name}"]
        assert place or len(outline(starter)) > 2, "give the first exercise more than one `...`"
        assert can_become(starter, ast.parse(Exercise(name).solution()).body[-1]), name


def names_defined(code):
    """The functions, classes and imports of a cell."""
    kinds = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    nodes = [node for node in ast.parse(code).body if isinstance(node, kinds)]
    return names_bound("\n".join(map(ast.unparse, nodes)))


def plainly(name):
    """The same for `lights_out` and `LightsOut`."""
    return name.replace("_", "").lower()


@every_lesson
def test_a_lessons_cells_replace_none_of_the_learners_names(lesson):
    """An answer may call any function above it, and may have helpers under any other name."""
    names = [own for name in exercises_of(lesson) for own in (name, DECLARED[name].alias) if own]
    names += [item.__name__ for name in exercises_of(lesson) for item in DECLARED[name].shortcuts]
    defined = set()
    for cell in cells(read(lesson), "code"):
        code, heading = python_of(cell), cell.source.partition("\n")[0]
        imports = names_bound("\n".join(re.findall(r"(?m)^(?:from|import) [^(\n]+$", code)))
        bound = names_bound(code) - imports
        assert not bound & defined, f"this cell rebinds a function: {heading}"
        if heading.startswith("# Our answer"):
            assert {*map(plainly, bound)} <= {*map(plainly, names)}, heading
        elif is_folded(cell) and any(name.startswith("my_") for name in defined):
            unseen = bound - {*re.findall(r"\w+", heading), "fig", "ax", "axes", "alt"}
            assert [name for name in unseen if not name.startswith("draw_")] == [], heading
        defined |= names_defined(code)


@every_lesson
def test_a_lesson_starts_no_process_and_no_thread(lesson):
    code = "\n".join(cell.source for cell in cells(read(lesson), "code"))
    assert not re.search(r"(?m)subprocess|threading|multiprocessing|^ *(!|%pip)", code)


def test_the_first_page_loads_no_large_library(own_scores):
    """In a browser, each would have to be fetched before the first game."""
    code = "\n".join(map(python_of, cells(read(COURSE.first_page), "code")))
    report = "import sys; print({'matplotlib', 'numba'} & {*sys.modules})"
    printed = subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"], text=True)
    assert printed == "set()\n"


def test_opening_cells_and_checks_load_no_matplotlib():
    openings = [python_of(cells(read(lesson), "code")[0]) for lesson in LESSONS]
    code = "\n".join(opening for opening in openings if "puzzlelib.figures" in opening)
    report = """
import sys
from puzzlelib.exercises import Exercise, names
for name in names():
    Exercise(name)
print('matplotlib' in sys.modules)
figure('Axes')
print('matplotlib' in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", code + report], text=True)
    assert printed.split() == ["False", "True"]


@every_lesson
def test_answers_are_folded(lesson):
    notebook = read(lesson)
    answers = {own for name in exercises_of(lesson) for own in (name, DECLARED[name].alias)}
    for node, cell in functions(notebook):
        if node.name in answers:
            assert is_folded(cell) or is_walk_through(cell), f"{node.name} is in plain view"
    for cell, below in pairwise(notebook.cells):
        if "Have a go before" in cell.source:
            assert is_folded(below), f"the answer is in plain view below: {cell.source}"


@every_lesson
def test_cells_that_draw_are_folded(lesson):
    for cell in cells(read(lesson), "code"):
        if re.search(r"\bfigure\(", cell.source):
            assert is_folded(cell) or is_walk_through(cell), cell.source


@every_lesson
def test_a_folded_cell_says_what_is_inside_and_hides_no_work_of_the_learners(lesson):
    for cell in filter(is_folded, cells(read(lesson), "code")):
        assert re.match(r"# [A-Z].{10,85}\.\n", cell.source), cell.source
        assert not re.search(r"(?m)^(def my_|class my_|Exercise\()", cell.source)
        assert not is_walk_through(cell)


def test_every_exercise_is_in_a_lesson():
    assert set(COURSE.lessons_by_exercise.values()) <= set(LESSONS)


@every_lesson
def test_a_lesson_is_valid_small_and_knows_its_name(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert notebook.metadata.puzzlelib.lesson == lesson
    assert notebook.cells[0].source.startswith("# ")
    assert (FOLDER / f"{lesson}.ipynb").stat().st_size <= MOST_KILOBYTES * 1024


@every_lesson
def test_a_lesson_carries_the_stamp_of_its_cells(lesson):
    notebook = read(lesson)
    edition = edition_of(notebook)
    stamp(notebook)
    assert edition_of(notebook) == edition, "refresh the lesson"


@every_lesson
def test_links_work_and_lead_to_the_next_lesson(lesson):
    prose = "\n".join(cell.source for cell in cells(read(lesson), "markdown"))
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", prose)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    # Lessons are copied to a folder of their own, with nothing else but the projects.
    copied = [*LESSONS, *(f"projects/{path.name}" for path in FOLDER.glob("projects/*.py"))]
    assert [name for name in targets if name.removesuffix(".ipynb") not in copied] == []
    for following in LESSONS[LESSONS.index(lesson) + 1 :][:1]:
        assert f"{following}.ipynb" in targets


@every_lesson
def test_saved_outputs_read_well_with_no_kernel(lesson):
    notebook = read(lesson)
    assert "widgets" not in notebook.metadata
    for cell in cells(notebook, "code"):
        assert cell.execution_count, "refresh the lesson"
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.get("name") != "stderr"
            assert not [mime for mime in data if "widget" in mime]
            assert not re.search(r" at 0x|^\w+Box\(|^<Figure", data.get("text/plain", ""))
            assert "It happened at" not in data.get("text/plain", ""), "a callback failed"
            for mime in {"image/png", "image/jpeg"} & set(data):
                assert output.metadata.get(mime, {}).get("alt"), f"no alt text: {cell.source}"
                del data[mime]
    local_path = r"(?<![\w.])/(home|Users|tmp|work|var|root|opt|usr)/|site-packages|ipykernel_\d"
    assert not re.search(local_path, json.dumps(notebook))


@every_lesson
def test_a_function_named_like_the_librarys_is_the_librarys(lesson):
    library = library_functions()
    for node, _ in functions(read(lesson)):
        if node.name in library:
            source = textwrap.dedent(inspect.getsource(library[node.name]))
            assert bare(node) == bare(ast.parse(source).body[0])


def test_the_lessons_build_the_heart_of_the_library():
    built = {node.name for lesson in LESSONS for node, _ in functions(read(lesson))}
    assert built & set(library_functions()) >= MUST_BE_BUILT


def test_10_prints_the_reference_histogram(reference):
    """nbval sees to it that the lesson's own search still prints what is saved."""
    with (reference / "sliding" / "eight_puzzle_histogram.csv").open(newline="") as file:
        expected = [(int(row["distance"]), int(row["states"])) for row in csv.DictReader(file)]
    (cell,) = [c for c in read("10_shortest_solutions").cells if "print(counts)" in c.source]
    assert list(enumerate(json.loads(cell.outputs[0].text.splitlines()[0]))) == expected


def test_13_draws_its_two_panels_again_after_the_careful_player():
    (cell,) = [c for c in read("13_playing_2048").cells if "def draw_averages" in c.source]
    games = {"random": [190, 210] * 300, "stubborn": [290, 310] * 300, "greedy": [390, 410] * 300}
    names = {"scores": {**games, "careful": [790, 810] * 20}, "error_bar": lambda scores: 10}
    exec(f"import statistics\nfrom puzzlelib.figures import *\n{cell.source}", names)
    for ax in names["draw_two_contests"]().axes:
        assert [label.get_text() for label in ax.get_yticklabels()] == list(games)
