"""Imports run one way, as docs/architecture.md draws them."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import puzzlelib
from puzzlecheck.course import COURSE

PACKAGE = Path(puzzlelib.__file__).parent
ROOT = PACKAGE.parent
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if not path.match("puzzlelib/__*")]
CHECKER = sorted(ROOT.glob("puzzlecheck/**/*.py"))
CHECKS = sorted(ROOT.glob("notebooks/checks/**/*.py"))
# A part may import from the layers before its own. Private helpers come before them all.
LAYERS = [
    {"position"},
    {"sliding", "game2048", "game"},
    {"solvers", "picture", "history"},
    {"figures", "widgets"},
    {"exercises"},
    {"cli"},
]


def layer_of(part):
    if part.startswith("_"):
        return -1
    (index,) = [index for index, layer in enumerate(LAYERS) if part in layer]
    return index


def imported_names(path):
    """Every dotted name that a file imports, inside its functions too."""
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    backwards = []
    for path in MODULES:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imported_names(path):
            top, part, *_ = [*name.split("."), ""]
            if top != "puzzlelib" or part == own or layer_of(part) == -1:
                continue
            if layer_of(part) >= layer_of(own):
                backwards.append(f"{path.name} imports {name}")
    assert backwards == []


def test_no_modules_import_each_other_in_a_circle():
    name_of = lambda path: ".".join(path.relative_to(ROOT).with_suffix("").parts)  # noqa: E731
    files = {name_of(path).removesuffix(".__init__"): path for path in MODULES + CHECKER + CHECKS}
    needs = {
        module: {
            name if name in files else name.rpartition(".")[0] for name in imported_names(path)
        }
        for module, path in files.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) > len(files)


def test_no_part_imports_the_private_names_of_another():
    """`_support` is private to puzzlelib as a whole."""
    trespasses = []
    for path in MODULES + CHECKER + CHECKS:
        home = ".".join(path.relative_to(ROOT).parts)
        for name in imported_names(path):
            owner, private, _ = re.sub(r"\.__\w+", "", name).rpartition("._")
            if private and not home.startswith(f"{owner}."):
                trespasses.append(f"{home} imports {name}")
    assert trespasses == []


def test_the_checker_knows_no_game_and_no_lesson():
    named = re.compile(r"(import|from) puzzlelib|(?i:2048|fifteen|sliding)|\b(Board|Grid)\b")
    course = re.compile("|".join(lesson.name for lesson in COURSE.lessons))
    texts = {path.name: path.read_text("utf-8") for path in CHECKER}
    assert [name for name, text in texts.items() if named.search(text) or course.search(text)] == []


def test_the_games_come_first_and_the_middle_layer_names_none_of_them():
    assert [path.name for path in PACKAGE.glob("_[!_]*.py")] == []
    shared = [PACKAGE / "game.py", *(PACKAGE / "widgets" / "static").iterdir()]
    shared += [path for path in PACKAGE.glob("widgets/_[pv]*/*.py") if path.stem != "own_rules"]
    named = re.compile(r"""["'-](2048|fifteen|sliding)\b|\b(Board|Grid)\b""")
    assert [path.name for path in shared if named.search(path.read_text("utf-8"))] == []


def test_all_the_sql_is_in_history_and_all_of_numba_in_compiled():
    for folder, module in [("history", "sqlite3"), ("_compiled", "numba")]:
        users = {
            path.parent.name
            for path in MODULES
            if re.search(rf"(import|from) {module}", path.read_text("utf-8"))
        }
        assert users == {folder}


def modules_loaded_by(program):
    before, after = "import sys; before = set(sys.modules)", "print(*set(sys.modules) - before)"
    command = [sys.executable, "-c", f"{before}\n{program}\n{after}"]
    names = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return {name.partition(".")[0] for name in names}


def test_the_rules_need_the_standard_library_only():
    program = "import puzzlelib as p; p.Game(p.Grid.random())._repr_svg_(); p.Board.random()"
    assert modules_loaded_by(program) - sys.stdlib_module_names == {"puzzlelib"}


def test_numba_waits_until_a_search_needs_it():
    loaded = modules_loaded_by("from puzzlelib import *; play(); solve(Board.random(3, seed=1))")
    assert "ipywidgets" in loaded
    assert "numba" not in loaded


def test_reading_scores_loads_no_checker(own_scores):
    loaded = modules_loaded_by("from puzzlelib import scores; scores(); scores('2048', (4, 4))")
    assert "sqlite3" in loaded
    assert "puzzlecheck" not in loaded
