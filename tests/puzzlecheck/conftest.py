import gc
import logging

import pytest

from puzzlecheck.declaring import DECLARED


@pytest.fixture(autouse=True)
def no_diagnosis_breaks(caplog):
    """A learner never sees a fault in a diagnosis, so the tests must."""
    caplog.set_level(logging.INFO, "puzzlelib")
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.fixture(autouse=True)
def garbage_is_collected_less_often():
    """A search makes many syntax trees, and each full collection walks all that pytest holds."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture(autouse=True)
def own_exercises_are_forgotten():
    yield
    for name in [name for name, spec in DECLARED.items() if not spec.lesson]:
        del DECLARED[name]
