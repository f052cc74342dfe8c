"""The guard stops runaway code, on any thread, and leaves everything as it found it."""

import builtins
import gc
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlecheck import watching
from puzzlecheck.guard import call
from puzzlelib import Board
from puzzlelib._support.folders import PACKAGE
from puzzlelib.solvers import trace_back

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


@pytest.fixture(autouse=True, params=["as here", "with no alarm"])
def system(request, monkeypatch):
    """Windows and the browser have no alarm clock, so there the hook does all the looking."""
    if request.param == "with no alarm":
        monkeypatch.setattr(watching, "has_alarm", lambda: False)


def spins():
    while True:
        pass


def swallows_exceptions():
    while True:
        try:
            spins()
        except Exception:
            continue


def swallows_everything():
    while True:
        try:
            spins()
        except:  # noqa: E722
            continue


def swallows_everything_twice():
    while True:
        try:
            swallows_everything()
        except:  # noqa: E722
            continue


def keeps_what_it_catches():
    caught = []
    while True:
        try:
            spins()
        except BaseException as error:
            caught.append(error)


def spins_while_cleaning_up():
    try:
        spins()
    finally:
        spins()


def spins_on_one_line():
    while 1: continue  # noqa: E701 # fmt: skip


def recurses_again_and_again():
    try:
        recurses_again_and_again()
    except RecursionError:
        recurses_again_and_again()


def spins_in_the_library():
    trace_back({1: (2, 0), 2: (1, 0)}, 1)


def prints():
    while True:
        print("again")


def complains():
    while True:
        print("again", file=sys.stderr, flush=True)


def grows():
    found = []
    while True:
        found.append([len(found)] * 10)


@pytest.mark.parametrize(
    "runaway",
    [
        spins,
        swallows_exceptions,
        swallows_everything,
        swallows_everything_twice,
        keeps_what_it_catches,
        spins_while_cleaning_up,
        spins_on_one_line,
        spins_in_the_library,
        prints,
        complains,
        grows,
    ],
)
def test_a_runaway_is_stopped_on_any_thread(runaway, capsys):
    before = sys.stdout, builtins.input, sys.unraisablehook, sys.gettrace()
    with ThreadPoolExecutor(1) as pool:
        elsewhere = pool.submit(call, runaway, seconds=0.02)
        outcomes = [call(runaway, seconds=0.02), elsewhere.result()]
    for outcome in outcomes:
        assert outcome.label == "endless loop"
        assert "stopped at line" in outcome.problem
        assert len(outcome.printed) <= 10_000
    assert (sys.stdout, builtins.input, sys.unraisablehook, sys.gettrace()) == before
    assert capsys.readouterr() == ("", "")


def test_catching_the_recursion_error_does_not_escape():
    assert call(recurses_again_and_again, seconds=0.02).label == "endless loop"


def test_clean_up_code_that_finds_no_depth_left_makes_no_noise(monkeypatch):
    class Litter:
        def __del__(self):
            dive()

    def dive():
        dive()

    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    call(lambda: Litter() is None)
    assert reports == []


def test_it_starts_no_thread():
    before = threading.enumerate()
    assert call(threading.enumerate).value == before


def test_only_work_counts_but_code_that_only_waits_is_stopped_too(monkeypatch):
    assert call(time.sleep, 0.2, seconds=0.04).problem is None
    monkeypatch.setattr(watching, "_WAITING_ALLOWANCE", 0.1)
    outcome = call(lambda: [time.sleep(0.01) for _ in range(10_000)], seconds=1)
    assert "still running after 0.1 seconds." in outcome.problem


def test_a_raised_recursion_limit_cannot_crash_the_kernel():
    program = """
import sys
from puzzlecheck.guard import call
def down(n):
    return any(map(down, [n + 1]))
def raises_it_itself(n):
    sys.setrecursionlimit(10**8)
    return down(n)
sys.setrecursionlimit(10**7)
print(call(down, 0).label, sys.getrecursionlimit(), call(raises_it_itself, 0).label)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "RecursionError 10000000 RecursionError\n"


def grows_without_new_objects():
    found = []
    while True:
        found.append(0)


@pytest.mark.parametrize("runaway", [grows, grows_without_new_objects])
def test_filling_the_memory_is_stopped_before_the_time_is_up(runaway, monkeypatch):
    monkeypatch.setattr(watching, "_MOST_BYTES", 2**24)
    assert "memory" in call(runaway, seconds=10).problem


def spins_in_a_finaliser():
    class Lingering:
        def __del__(self):
            spins()

    Lingering()
    return "not stopped"


def spins_in_a_collection():
    def linger(phase, details):
        gc.callbacks.remove(linger)
        spins()

    gc.callbacks.append(linger)
    gc.collect(0)
    return "not stopped"


@pytest.mark.parametrize("runaway", [spins_in_a_finaliser, spins_in_a_collection])
def test_a_stop_that_lands_in_clean_up_code_still_stops_and_makes_no_noise(runaway, monkeypatch):
    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    outcome = call(runaway, seconds=0.02)
    assert outcome.label == "endless loop"
    assert runaway.__name__ in outcome.problem
    assert reports == []


def test_other_errors_in_clean_up_code_are_still_reported(monkeypatch):
    class Faulty:
        def __del__(self):
            raise KeyError("gone")

    reports = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: reports.append(report.exc_type))
    assert call(lambda: bool(Faulty())).value is True
    assert reports == [KeyError]


def test_a_stop_never_lands_in_the_caller(monkeypatch):
    monkeypatch.setattr(watching, "_SECONDS_BETWEEN_LOOKS", 0.00001)
    monkeypatch.setattr(watching, "_ALARM", (0.0001, 0.1))
    labels = {call(lambda: sum(n for n in range(20_000)), seconds=0).label for _ in range(200)}
    assert "endless loop" in labels
    assert labels <= {None, "endless loop"}


def test_an_outer_limit_stops_an_inner_call():
    assert call(lambda: call(spins, seconds=60), seconds=0.02).label == "endless loop"


def test_the_value_and_the_printing_come_back():
    outcome = call(lambda a, b: print("sum") or a + b, 2, 3)
    assert (outcome.value, outcome.printed, outcome.problem) == (5, "sum\n", None)


def test_other_threads_still_print(capsys):
    def start_another():
        thread = threading.Thread(target=print, args=["elsewhere"])
        thread.start()
        thread.join()

    assert call(start_another).printed == ""
    assert capsys.readouterr().out == "elsewhere\n"


def test_an_error_inside_the_library_points_at_the_learners_line():
    def my_move():
        return Board.solved(3).move(1)

    outcome = call(my_move)
    assert outcome.label == "IllegalMoveError"
    assert outcome.problem.endswith("in my_move:\n    return Board.solved(3).move(1)")


def test_exit_input_and_recursion_are_reported():
    def recurses():
        recurses()

    assert call(sys.exit).label == "SystemExit"
    assert "input()" in call(lambda: input("Tile? ")).problem
    assert "calling itself" in call(recurses).problem


def test_the_users_interrupt_gets_through_and_leaves_no_tracing_behind():
    def interrupted():
        sys.settrace(lambda *_: None)
        raise KeyboardInterrupt

    before = sys.gettrace()
    with pytest.raises(KeyboardInterrupt):
        call(interrupted)
    assert sys.gettrace() is before


def test_nothing_reads_the_names_of_instructions_which_change_with_python():
    sources = {path: path.read_text("utf-8") for path in PACKAGE.parent.glob("puzzle*/**/*.py")}
    assert [path for path, text in sources.items() if "opname" in text or "opmap" in text] == []


def test_no_finalizer_runs_while_code_is_being_stopped():
    seen = []

    def watcher(frame, event, argument):
        if frame.f_code is spins.__code__:
            try:
                watching.stop(frame)
            finally:
                seen.append(gc.isenabled())

    call(spins, watcher=watcher)
    assert (seen, gc.isenabled()) == ([False], True)
