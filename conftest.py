"""Set-up shared by the tests, the doctests and the lessons under nbval."""

import gc
import logging
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import settings

import puzzlelib.exercises  # noqa: F401 - it tells the checker of the course
from puzzlecheck.declaring import DECLARED
from puzzlelib._support.folders import cache_folder
from puzzlelib.position import DEFINED

LONG_FILES = [
    "tests/browser/",
    "tests/puzzlelib/solvers/test_solve.py",  # it compiles the solvers, which others would wait for
    "tests/notebooks/test_every_exercise.py",
    "tests/puzzlecheck/test_diagnosis.py",
    "tests/notebooks/",
    "tests/puzzlecheck/grading/",
    "notebooks/1",
]

sys.dont_write_bytecode = False
gc.set_threshold(50_000)  # searches make many objects, and few of them in cycles
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep every run away from the developer's own scores. Workers share one home."""
    os.environ.pop("PYTEST_ADDOPTS", None)  # read by now, and not meant for lesson 14's own pytest
    if not hasattr(config, "workerinput"):
        home = tempfile.TemporaryDirectory(prefix="puzzlelib-tests-", ignore_cleanup_errors=True)
        config.add_cleanup(home.cleanup)
        os.environ["PUZZLELIB_HOME"] = home.name
        # A test that moves the home still finds the solvers that other tests have compiled.
        os.environ["PUZZLELIB_CACHE"] = str(cache_folder())
        # What follows spares work in each of the many processes that the tests start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        imports = [str(config.rootpath / "tests/quicker"), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, imports))


def pytest_collection_modifyitems(items):
    """Long files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: [*map(item.nodeid.startswith, LONG_FILES), True].index(True))
    gc.freeze()  # or each full collection would walk all that pytest holds


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """A file to a worker, but all the browser tests to one, so that they share a JupyterLab."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduling(LoadFileScheduling):
        def _split_scope(self, nodeid):
            is_browser = nodeid.startswith("tests/browser/")
            return "browser" if is_browser else super()._split_scope(nodeid)

    return Scheduling(config, log)


@pytest.fixture
def own_scores(tmp_path, monkeypatch):
    """An empty PUZZLELIB_HOME."""
    monkeypatch.setenv("PUZZLELIB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def home(own_scores, monkeypatch):
    """An empty PUZZLELIB_HOME that holds the cache too."""
    monkeypatch.delenv("PUZZLELIB_CACHE")
    return own_scores


@pytest.fixture(scope="session")
def reference():
    """The folder of outside reference data, which is not part of the repository."""
    folder = os.environ.get("PUZZLELIB_REFERENCE_DATA")
    if not folder:
        pytest.skip("set PUZZLELIB_REFERENCE_DATA to the folder of reference data")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def own_games_are_forgotten():
    """Or a class from one test would be in the menu of the next."""
    known = dict(DEFINED)
    yield
    DEFINED.clear()
    DEFINED.update(known)


@pytest.fixture(autouse=True)
def no_diagnosis_breaks(caplog):
    """A learner never sees a fault in a diagnosis, so the tests must."""
    caplog.set_level(logging.INFO, "puzzlecheck")
    yield
    assert [
        record.exc_text
        for record in caplog.get_records("call")
        if record.name.startswith("puzzlecheck.checking")
    ] == []


@pytest.fixture(autouse=True)
def own_exercises_are_forgotten():
    known = dict(DECLARED)
    yield
    for name in DECLARED.keys() - known.keys():
        del DECLARED[name]


@pytest.fixture
def short_searches(monkeypatch):
    """For tests of what no search for a faulty line can change. test_diagnosis.py has long ones."""
    monkeypatch.setattr("puzzlecheck.diagnosis.BUDGET", 25_000)
    monkeypatch.setattr("puzzlecheck.diagnosis._STEPS_TO_RECORD", 10_000)
    monkeypatch.setattr(import_module("puzzlecheck.diagnosis.contrast"), "_BUDGET", 4_000)
