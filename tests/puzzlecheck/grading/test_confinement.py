"""A hand-in cannot touch the teacher's computer. Every target here is the test's own."""

import os
import socket
import subprocess
import sys

import pytest
from finished_projects import finished
from handing_in import SLIDE, graded, holding

from puzzlecheck import confining
from puzzlecheck.course import COURSE
from puzzlecheck.projects import check_program

# Tries each action in a confined process, with one of the two layers taken away.
TRIAL = """
import os, pathlib, shutil, socket, sqlite3, subprocess, sys
from puzzlecheck import confining

layer, kept, port, other, *actions = sys.argv[1:]
kept = pathlib.Path(kept)
if layer == "system":
    sys.addaudithook = lambda hook: None
else:
    confining._ask_the_system = lambda *_: None
confining.confine(os.getcwd(), confining.installation())
for action in actions:
    try:
        exec(action)
    except (PermissionError, sqlite3.OperationalError):
        print(action)
"""
ALLOWED = [
    "os.makedirs('a/b'); open('a/b/c', 'w').close(); shutil.copy('a/b/c', 'd'); shutil.rmtree('a')",
    "import decimal, ssl; sqlite3.connect('own.db').execute('create table t(a)')",
]
REFUSED = [
    "kept.read_text()",
    "kept.write_text('')",
    "open('../new.txt', 'w')",
    "os.listdir('..')",
    "kept.unlink()",
    "os.rename(kept, 'mine')",
    "os.truncate(kept, 0)",
    "open('link').read()",
    "sqlite3.connect('../new.db')",
    "subprocess.run([sys.executable, '-c', ''])",
    "socket.create_connection(('127.0.0.1', int(port)))",
    "os.kill(int(other), 15)",
]


def landlock_version():
    return pytest.importorskip("landlockpy").abi_version()


@pytest.mark.parametrize("layer", ["hook", "system"])
def test_either_layer_alone_gives_the_refusals(tmp_path, layer):
    if layer == "system" and landlock_version() < 6:
        pytest.skip("needs a Landlock that covers ports and signals")
    home, kept = tmp_path / "home", tmp_path / "home.csv"
    home.mkdir()
    kept.write_text("marks")
    refused = [action for action in REFUSED if os.name != "nt" or "'link'" not in action]
    if os.name != "nt":
        (home / "link").symlink_to(kept)
    waits = [sys.executable, "-S", "-c", "input()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(waits, stdin=subprocess.PIPE) as other,
    ):
        targets = [kept, str(listener.getsockname()[1]), str(other.pid)]
        command = [sys.executable, "-c", TRIAL, layer, *targets, *ALLOWED, *refused]
        done = subprocess.run(command, cwd=home, capture_output=True, text=True)
        other.communicate(b"\n")
    assert (done.stdout.splitlines(), done.stderr, other.returncode) == (refused, "", 0)
    assert (kept.read_text(), sorted(os.listdir(tmp_path))) == ("marks", ["home", "home.csv"])


def test_a_refusal_costs_only_what_depends_on_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    kept, folder = tmp_path / "results.csv", tmp_path / "class" / "ada"
    kept.write_text("marks")
    folder.mkdir(parents=True)
    (folder / "a.ipynb").write_text(
        holding(
            f"made = !echo > {tmp_path / 'made'}",
            f"%%script sh\necho > {tmp_path / 'made'}",
            f"def my_merge_line(line):\n    return open({str(kept)!r}).read()",
            "import operator, os, pathlib, types\nimport matplotlib.pyplot as plt\n"
            "plt.title('a')\nplt.savefig('a.png')\n"
            "(pathlib.Path.home() / 'results.csv').write_text('mine')\n"
            "zero = int(open('data/zero.txt').read())\n"
            "def my_slide_line(line):\n"
            "    assert 'TEACHERS_TOKEN' not in os.environ\n"
            f"    return {SLIDE.replace('0', 'zero')}",
            f"!!echo > {tmp_path / 'made'}",
        )
    )
    (folder / "data").mkdir()
    (folder / "data" / "zero.txt").write_text("0")
    for name in ("operator", "types"):
        (folder / f"{name}.py").write_text("raise SystemExit")
    (row,) = graded(folder.parent, "--only=slide_line,merge_line").values()
    assert (row["slide_line"], row["merge_line"]) == ("1", "0")
    *cells, answer = row["notes"].split(" | ")
    words = "PermissionError: code that is being marked may not start a program"
    assert cells == [f"Cell {number}: {words}" for number in (1, 2, 5)]
    assert f"may not read {str(kept)!r}" in answer
    assert (kept.read_text(), (tmp_path / "made").exists()) == ("marks", False)


def test_a_project_is_confined_as_it_plays(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    action = f"assert 'TEACHERS_TOKEN' not in os.environ; open({str(tmp_path / 'made')!r}, 'w')"
    (path := tmp_path / "fifteen.py").write_text(f"import os; {action}\n{finished('fifteen')}")
    assert "may not write to" in check_program(COURSE.projects["fifteen"], path, seed=0).message
    assert os.listdir(tmp_path) == ["fifteen.py"]


def test_a_folder_that_is_its_own_environment_is_not_all_readable(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert str(tmp_path) not in confining.installation()
