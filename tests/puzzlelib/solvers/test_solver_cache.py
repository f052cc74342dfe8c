"""The cache of compiled searches. Most of it is tried on a toy, which compiles in a moment."""

import os
import shutil
import subprocess
import sys
import tempfile
import time

import pytest

from puzzlelib import Board, Grid, best_move, solve
from puzzlelib.solvers import _strategy
from puzzlelib.solvers._compiled import cache, warm_up

pytest.importorskip("numba")

TOY = """
import os, time
import numpy as np
from numba import njit

@njit
def double(number):
    return 2 * number

def squares():
    with open(os.environ["TOY_LOG"], "a") as log:
        print(os.getpid(), file=log)
    while os.path.exists(os.environ["TOY_LOG"] + ".wait"):
        time.sleep(0.02)
    return np.arange(4) ** 2

KERNELS, TABLES = {double: "i8,"}, {"squares": squares}
"""
ASK = """
    from puzzlelib.solvers._compiled.warm_up import WarmUp
    (ready := WarmUp("toy")).join()
    import toy
    assert (toy.double(21), ready.tables["squares"][3]) == (42, 9)
    print("compiled" if ready.needs_compiler else "loaded", len(toy.double.stats.cache_hits))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    (folder / "toy.py").write_text(TOY)
    return folder


@pytest.fixture
def builders(source, tmp_path, monkeypatch):
    """An empty cache, and a fresh toy. Gives the processes that have built its tables."""
    monkeypatch.setenv("PUZZLELIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TOY_LOG", str(log := tmp_path / "log"))
    monkeypatch.setenv("PYTHONPATH", str(source), prepend=os.pathsep)
    monkeypatch.syspath_prepend(source)
    sys.modules.pop("toy", None)
    log.touch()
    return lambda: [int(word) for word in log.read_text().split()]


@pytest.fixture
def warm(builders, source, tmp_path):
    """The toy's folder in a cache that has been filled."""
    if not (source / "cache").exists():
        cache._fill("toy")
        shutil.copytree(tmp_path / "cache", source / "cache")
        del sys.modules["toy"]
        (tmp_path / "log").write_text("")
    shutil.copytree(source / "cache", tmp_path / "cache", dirs_exist_ok=True)
    return tmp_path / "cache" / "toy"


def warmed_up():
    ready = warm_up.WarmUp("toy")
    ready.join()
    assert (ready.failure, ready.tables["squares"][3], sys.modules["toy"].double(21)) == (
        None,
        9,
        42,
    )
    return ready


def test_a_warm_cache_serves_a_process_that_may_not_write_it_or_start_another(
    compiled, python, monkeypatch
):
    compiled("shortest"), compiled("beam"), compiled("bitboard")
    board, large, grid = Board.random(4, seed=0), Board.random(9, seed=0), Grid.random(seed=0)
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 200)
    program = f"""
        import os, sys
        from puzzlelib import Board, Grid, best_move, solve
        from puzzlelib.solvers import _strategy
        from puzzlelib.solvers._compiled import warm_up

        def confine(event, details):
            if event == "os.mkdir" or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
                if str(details[0]).startswith(os.environ["PUZZLELIB_CACHE"]):
                    raise PermissionError(event)
            elif event == "subprocess.Popen":
                raise PermissionError(event)

        sys.addaudithook(confine)
        _strategy._WIDEST_BEAM = 200
        print([solve({board!r}), solve({large!r}, effort=2), best_move({grid!r})])
        print([ready.needs_compiler for ready in warm_up._warm_ups.values()])
    """
    answers = [solve(board), solve(large, effort=2), best_move(grid)]
    assert python(program) == f"{answers}\n[False, False, False]"


@pytest.mark.parametrize(
    "damage",
    [
        lambda file, data: file.unlink(),
        lambda file, data: file.write_bytes(b""),
        lambda file, data: file.write_bytes(data[: len(data) // 2]),
        lambda file, data: file.write_bytes(data[:50] + bytes([data[50] ^ 1]) + data[51:]),
    ],
    ids=["missing", "empty", "truncated", "one bit"],
)
def test_damage_to_any_file_is_noticed_before_numba_reads_it(damage, warm):
    files = [*filter(os.path.isfile, warm.rglob("*")), warm.with_suffix(".sha256")]
    assert len(files) >= 3
    for file in files:
        damage(file, data := file.read_bytes())
        assert cache.load("toy") is None
        file.write_bytes(data)
    assert not warmed_up().needs_compiler


def test_a_damaged_cache_heals(warm, builders):
    for file in filter(os.path.isfile, warm.rglob("*")):
        file.write_text("damaged")
    assert warmed_up().needs_compiler
    assert builders() != [os.getpid()]
    del sys.modules["toy"]
    assert not warmed_up().needs_compiler


def test_a_cache_from_another_release_is_not_used(warm, monkeypatch):
    monkeypatch.setattr(cache, "__version__", "0.0")
    assert cache.load("toy") is None


def test_unlike_processors_that_share_a_home_compile_once_each(warm, builders, python, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("NUMBA_CPU_FEATURES", "")
        assert python(ASK) == "compiled 1"  # and then found in the cache
    assert not warmed_up().needs_compiler
    assert builders() == []  # the tables suit both


@pytest.mark.parametrize("lack", ["a second process", "a cache that can be written"])
def test_it_builds_in_this_process_if_it_must(lack, builders, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    if lack == "a second process":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    else:
        (tmp_path / "cache").write_text("in the way")
    warmed_up()
    assert (builders(), os.listdir(scratch)) == ([os.getpid()], [])


def test_the_users_own_numba_cache_is_left_where_it_was(warm, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", "mine")
    warmed_up()
    assert sys.modules["numba"].config.CACHE_DIR == "mine"


def test_a_build_outlives_a_timeout_and_a_second_process_shares_it(builders, tmp_path):
    impatient = """if True:
        from puzzlelib.solvers._compiled import warm_up
        from puzzlelib.solvers.slices import wait_for
        ready = warm_up._warm_ups["toy"] = warm_up.WarmUp("toy")
        while not ready.done:
            ready.join(0.02)
        wait_for(warm_up.tables_of("toy"), timeout=0.05)
    """
    (tmp_path / "log.wait").touch()
    try:
        ended = subprocess.run([sys.executable, "-c", impatient], capture_output=True, text=True)
        second = warm_up.WarmUp("toy")
        while not second.needs_compiler:
            time.sleep(0.01)
    finally:
        (tmp_path / "log.wait").unlink()
    assert "Time went on preparing the solver" in ended.stderr
    second.join()
    assert (second.tables["squares"][3], len(builders())) == (9, 1)
