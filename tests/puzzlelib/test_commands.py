import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import puzzlelib
from puzzlelib import Board
from puzzlelib.cli import _lab, main

COMMAND = [sys.executable, "-m", "puzzlelib"]
NEARLY = "1 2 3/4 5 6/_ 7 8"
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_the_recorded_walkthroughs_win(run, reference):
    paths = sorted((reference / "fifteen").glob("*.txt"))
    assert paths
    for path in paths:
        status, out, _ = run("fifteen", path.name[0], stdin=path.read_bytes())
        assert (status, out.splitlines()[-1]) == (0, "ftw!")
        assert out.count("Illegal move.") == ("illegal" in path.name)


def test_the_screen_and_the_log_follow_the_protocol(run):
    status, out, _ = run("fifteen", 3, "--board", NEARLY, "--log", stdin="8\n7\n0\n")
    start, moved = " 1  2  3\n 4  5  6\n _  7  8\n", " 1  2  3\n 4  5  6\n 7  _  8\n"
    assert out == (
        f"WELCOME TO GAME OF FIFTEEN\n{start}Tile to move: 8\nIllegal move.\n{start}"
        f"Tile to move: 7\n{moved}Tile to move: 0\nYou left the puzzle unsolved.\n"
    )
    top = "1|2|3\n4|5|6\n"
    assert Path("log.txt").read_text() == f"{top}0|7|8\n8\n{top}0|7|8\n7\n{top}7|0|8\n"
    assert status == 4


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 1, "Usage: fifteen d\n"),
        ([3, 4], 1, "Usage: fifteen d\n"),
        ([3, "--delay", "nan"], 1, "--delay is from 0"),
        ([3, "--random", "--board", NEARLY], 1, "not both"),
        *(([d], 2, "between 3 x 3 and 9 x 9, inclusive.") for d in (2, 10, -3, "x", "3.5", "")),
        ([4, "--board", NEARLY], 2, "3 x 3, but d is 4"),
        (["--board", "2 1/3 0"], 2, "cannot be solved"),
        ([3, "--log", "missing/log.txt"], 3, "'missing/log.txt': No such file"),
        ([3], 4, ""),
    ],
)
def test_exit_statuses(run, words, status, message):
    result = run("fifteen", *words)
    assert result[0] == status
    assert message in result[2]
    assert not list(Path().iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_untidy_moves(run, encoding):
    lines = [" 7 ", "", "seven", "9" * 30_000, "-1", "é\x1b[2J", "8"]
    status, out, _ = run("fifteen", "--board", NEARLY, stdin="\r\n".join(lines).encode(encoding))
    assert (status, out.count("Illegal move."), "\x1b" in out) == (0, 4, False)


def test_god_finishes_from_the_present_position(run):
    status, _, _ = run("fifteen", 3, "--random", "--seed", 1, "--log", "g.txt", stdin="4\ngOd\n")
    log = Path("g.txt").read_text().splitlines()
    board = Board.random(3, seed=1)
    for tile in log[3::4]:
        board = board.move(int(tile))
    assert (status, log[3], board.is_solved) == (0, "4", True)


def in_a_terminal(**environment):
    import pty

    ours, theirs = pty.openpty()
    words = ["fifteen", "--board", NEARLY, "--delay", "0"]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    subprocess.run([*COMMAND, *words], input=b"7\n8\n", stdout=theirs, env=environment, check=True)
    screen = b""
    while b"ftw!" not in screen:
        screen += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return screen


@on_posix
def test_colour_is_for_a_terminal_and_can_be_refused():
    assert b"\x1b[32m" in in_a_terminal()
    plain = in_a_terminal(NO_COLOR="1")
    assert (b"\x1b[2J" in plain, b"\x1b[32m" in plain) == (True, False)


@pytest.mark.parametrize("ending", [pytest.param("interrupt", marks=on_posix), "closed pipe"])
def test_an_abrupt_end_gives_no_traceback(ending):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A test run in the background would otherwise pass on its deafness to Ctrl-C.
    hear = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    options = pipes | hear if ending == "interrupt" else pipes
    with subprocess.Popen([*COMMAND, "fifteen", "3"], **options) as game:
        game.stdout.readline()
        if ending == "interrupt":
            game.send_signal(signal.SIGINT)
        else:
            game.stdout.close()
            game.stdin.write(b"1\n1\n")
            game.stdin.close()
        assert game.stderr.read().strip() == b""
        assert game.wait() == (130 if ending == "interrupt" else 141)


def test_solve_takes_text_a_file_or_standard_input_and_pipes_into_fifteen(run):
    text = str(Board.descending(3))
    Path("my board.txt").write_text(text, encoding="utf-16")
    results = {run("solve", source, stdin=text) for source in (text, "my board.txt", "-")}
    ((status, out, err),) = results
    assert (status, len(out.splitlines()), err) == (0, 30, "Solved in 30 moves.\n")
    assert run("fifteen", 3, stdin=out)[0] == 0
    assert run("solve", *NEARLY.split(), "--optimal")[1] == "7\n8\n"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["2 1/3 0"], 1, "cannot be solved"),
        ([Board.random(20, seed=1), "--timeout", "0.001"], 1, "0.001"),
        ([Board.random(5, seed=1), "--optimal"], 2, "16 cells"),
        (["1 2/3 y"], 2, "Row 2 holds 'y'"),
        (["boards/missing.txt"], 2, "no file called"),
        (["."], 2, "is a folder"),
        ([""], 2, "no tiles"),
        ([NEARLY, "--picture", "reef"], 2, "Add --gif"),
        ([NEARLY, "--gif", "a.gif", "--picture", "cat.jpg"], 2, "no file called 'cat.jpg'"),
    ],
)
def test_solve_explains_a_failure(run, words, status, message):
    result = run("solve", *words)
    assert result[:2] == (status, "")
    assert message in result[2]


@pytest.mark.parametrize("extra", [[], ["--picture", "reef"]])
@pytest.mark.parametrize(("board", "frames"), [(NEARLY, 3), ("1 2/3 0", 1)])
def test_the_animation_has_a_frame_for_each_position(run, board, frames, extra):
    assert run("solve", board, "--gif", "out.gif", *extra)[0] == 0
    with Image.open("out.gif") as gif:
        assert gif.n_frames == frames


def test_an_input_is_never_written_over(run):
    Path("board.txt").write_text(NEARLY)
    assert run("solve", "board.txt", "--gif", "board.txt")[0] == 2
    assert run("fifteen", "--board", "board.txt", "--log", "./board.txt")[0] == 3
    assert Path("board.txt").read_text() == NEARLY


def test_lab_copies_what_is_missing_and_passes_options_on(run, monkeypatch):
    launches = []
    monkeypatch.setattr(_lab, "_launch", lambda *arguments: launches.append(arguments))
    run("lab", "--copy-only")
    first, second, *_ = sorted(Path("my-lessons").glob("*.ipynb"))
    first.write_text("my work")
    second.unlink()
    assert "(1 newly copied)" in run("lab", "--port", "9000")[1]
    assert (first.read_text(), second.exists()) == ("my work", True)
    run("lab", "--no-browser", "class")
    assert [(folder.name, options) for folder, options in launches] == [
        ("my-lessons", ["--port", "9000"]),
        ("class", ["--no-browser"]),
    ]
    assert run("lab", first)[0] == 2


@pytest.mark.parametrize(
    "command", [[], ["lab"], ["progress"], ["fifteen"], ["solve"], ["site"], ["grade"]]
)
def test_every_help_has_an_example(run, command):
    status, out, _ = run(*command, "--help")
    assert (status, "example" in out.lower()) == (0, True)


def test_version(run):
    assert run("--version")[:2] == (0, f"puzzlelib {puzzlelib.__version__}\n")
