"""The projects: their briefs, their stages, and whole games against right and faulty programs."""

import importlib.metadata
import re
import sys
import textwrap

import pytest
from finished_projects import finished, starter
from learners import LESSONS, run_cell

from puzzlecheck.checking import check
from puzzlecheck.course import COURSE
from puzzlecheck.projects import check_program, project_of, running
from puzzlecheck.unready import refusal
from puzzlelib.exercises import names

every_project = pytest.mark.parametrize("name", COURSE.projects)


def changed(name, old, new):
    source = finished(name)
    assert old in source
    return source.replace(old, new, 1)


def played(tmp_path, name, source):
    path = tmp_path / "handed in.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    result = check_program(COURSE.projects[name], path, seed=0)
    assert list(tmp_path.iterdir()) == [path]
    return result


def functions(source):
    return run_cell(source, {"__name__": "project"})


@every_project
def test_a_starter_is_not_attempted(tmp_path, name):
    made = functions(starter(name))
    for function, spec in COURSE.projects[name].stages.items():
        assert refusal(spec, made[function]).label == "not attempted"
        assert f"def {spec.heading}:" in starter(name)
    assert played(tmp_path, name, starter(name)).label == "not attempted"


@every_project
def test_a_finished_project_passes(tmp_path, name):
    made = functions(finished(name))
    for function, spec in COURSE.projects[name].stages.items():
        if spec.trial:  # they take seconds, and the whole games rest on the same functions
            continue
        result = check(spec, made[function], seed=1)
        assert result.passed and "do the work" not in result.message, result.message
    assert played(tmp_path, name, finished(name)).passed


def test_the_projects_add_nothing_to_the_lessons_exercises():
    assert not {"find_tile", "draw_grid"} & set(names())


@pytest.mark.parametrize(
    ("name", "function", "old", "new", "words"),
    [
        ("fifteen", "won", "len(tiles))) + [0]", "len(tiles))) + [1]", "won([[1, 2, 3]"),
        ("fifteen", "find_tile", "return row, col", "return col, row", "The row goes first"),
        ("game_2048", "draw", "'.':>6", "'.':<6", "do not line up"),
        ("game_2048", "draw", "'.':>6", "'.':>4", "with space between them"),
        ("game_2048", "swipe", "total += points", "total = points", "in swipe"),
    ],
)
def test_a_stage_gets_the_usual_diagnosis_under_its_plain_name(name, function, old, new, words):
    spec = COURSE.projects[name].stages[function]
    result = check(spec, functions(changed(name, old, new))[function], seed=0)
    assert not result.passed and words in result.message and "my_" not in result.message


DRAW = "        print(draw(rows))\n"
WIN = '            print("ftw!")\n            return True'
FAULTS = [
    ("fifteen", "import sys", "import sys, puzzlelib", "needs more than Python", "`puzzlelib`"),
    ("fifteen", "def won(rows):", "def won(rows)", "syntax error", "at line"),
    ("fifteen", "= find_tile(rows, 0)", "= find(rows, 0)", "NameError", "in move:"),
    ("fifteen", "except ValueError", "except KeyError", "ValueError", "Typed: 8, 4, 9, -1, 1, one"),
    ("fifteen", "except ValueError", "except", "played on", "the input ran out"),
    ("fifteen", DRAW, "        draw(rows)\n", "no board shown", "print what `draw` returns"),
    ("fifteen", "rows = moved", "moved = rows", "wrong board", "Tile 1 was beside the blank"),
    ("fifteen", "blank_col) != 1", "blank_col) > 2", "wrong board", "nothing should change"),
    ("fifteen", "rows = init(d)", "rows = init(3)", "no board shown", "fifteen.py 4"),
    ("fifteen", WIN, '            print("ftw!")', "played on", "the board was solved"),
    ("fifteen", WIN, "            return", "wrong exit status", "status was 1"),
    ("fifteen", "return False", "return True", "wrong exit status", "the player typed 0"),
    ("fifteen", "return False", "exit()", "wrong exit status", "status was 0"),
    ("fifteen", 'print("Illegal move.")', "break", "ended too soon", "Typed: 8\n"),
    ("fifteen", "list(range(1, len(tiles))) + [0]", "tiles", "ended too soon", "ftw!"),
    ("fifteen", DRAW, "        while True: print('x' * 999)\n", "endless loop", "in play"),
    ("game_2048", "score += points", "score += rows", "TypeError", "in play"),
    ("game_2048", "rows = spawn_tile(s", "rows = (lambda a, b: a)(s", "wrong start", "two tiles"),
    ("game_2048", "return spawn_tile(moved, dice),", "return moved,", "no new tile", "grid was"),
    ("game_2048", '"a": "left"', '"a": "right"', "wrong grid", "tiles left"),
    ("game_2048", "if moved == rows:", "if False:", "a turn for nothing", "changes nothing"),
    ("game_2048", "score += points", "score = points", "wrong score", "all the moves"),
    ("game_2048", 'f"Score: {score}"', "score", "no score shown", "`Score: 0`"),
    ("game_2048", ">= goal", "> goal", "played on", "a tile of 16 was made"),
    ("game_2048", "if is_game_over(rows)", "if False", "played on", "no move was left"),
    ("game_2048", "if is_game_over(rows)", "if not free_cells(rows)", "ended too soon", "earlier"),
    ("game_2048", " if key in KEYS else None", "", "KeyError", "Typed: x\n"),
    ("game_2048", "return True", "return False", "wrong exit status", "a tile of 16"),
]


@pytest.mark.parametrize(("name", "old", "new", "label", "words"), FAULTS, ids=lambda x: x[:18])
def test_a_faulty_program_is_told_what_went_wrong(tmp_path, name, old, new, label, words):
    result = played(tmp_path, name, changed(name, old, new))
    assert (result.label, words in result.message) == (label, True), result.message


def test_a_silent_endless_loop_is_stopped_at_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.5)
    source = changed("fifteen", "rows = moved", "while True: pass")
    result = played(tmp_path, "fifteen", source)
    assert result.label == "endless loop"
    assert "while True: pass" in source.splitlines()[result.line - 1]


def test_a_function_that_is_still_empty_is_named(tmp_path):
    source = changed("fifteen", "def draw(", "def draw(rows): ...\ndef my_draw(")
    assert "Still to write: `draw`." in played(tmp_path, "fifteen", source).message


@pytest.mark.parametrize("function", ["draw", "play"])
def test_a_starter_left_below_its_answer_is_named(tmp_path, function):
    source = changed("fifteen", "def main():", f"def {function}(a): ...\ndef main():")
    assert f"`{function}` is defined twice" in played(tmp_path, "fifteen", source).message


STYLES = {
    DRAW: """\
        print("\\033[2J\\033[1m" + draw(rows) + "\\033[0m")
        print(*range(len(rows) + 1, 1, -1))  # such as the tiles that can move
        print("Moves: 1 2 3 ✓")
        __import__("time").sleep(9)
        open("log.txt", "a").write("x")
""",
    'input("Tile to move: ")': 'sys.stdin.readline() or "0"',
    "return False": "quit(4)",
}


def test_a_program_may_have_its_own_style(tmp_path):
    source = finished("fifteen")
    for old, new in STYLES.items():
        assert old in source
        source = source.replace(old, new, 1)
    result = played(tmp_path, "fifteen", source)
    assert result.passed, result.message


def test_a_score_may_have_commas_and_a_line_of_numbers_after_it(tmp_path):
    source = changed("game_2048", "{score}", "{score:,}\\n2 4 8 16")
    assert played(tmp_path, "game_2048", source).passed


def test_a_file_passes_in_just_the_encodings_that_python_runs(tmp_path):
    source = finished("fifteen") + "SIZE = '3×3'"
    assert played(tmp_path, "fifteen", source.replace("\n", "\r\n").encode("utf-8-sig")).passed
    for encoding in ("utf-16", "cp1252"):
        assert played(tmp_path, "fifteen", source.encode(encoding)).label == "syntax error"


@every_project
def test_a_project_is_recognised_under_any_name(name):
    other = next(other for other in COURSE.projects if other != name)
    unmarked = finished(name).partition("\n")[2]
    for file, source in [
        (f"{other}.py", starter(name)),
        ("lovelaceada_12_2048_mine-1.py", unmarked + "def broken(:"),
        (f"Ada/{name.upper().replace('_', ' ')} (1).py", ""),
    ]:
        assert project_of(file, source) is COURSE.projects[name]


def test_other_python_files_are_no_projects():
    assert project_of("ada_2048_helpers.py", "def draw(rows): ...") is None
    script = (LESSONS / "06_game_of_fifteen.ipynb").read_text("utf-8").replace('\\"', '"')
    assert project_of("06_game_of_fifteen.py", script + finished("fifteen")[30:]) is None


@every_project
def test_a_project_hides_no_module(name):
    assert name not in {*sys.stdlib_module_names, *importlib.metadata.packages_distributions()}


@every_project
def test_the_briefs_cell_makes_a_live_board(name):
    cell = textwrap.dedent(re.search(rf'(?s)%run -n {name}.py\n(.*?)"""', starter(name))[1])
    made = run_cell(cell.replace("\nplay_with(", "\nboard = play_with("), functions(finished(name)))
    assert len(made["board"].rows) == {"fifteen": 3, "game_2048": 4}[name]
