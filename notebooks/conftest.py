"""Under nbval, each lesson gets a first and a last cell that watch its callbacks."""

from collections import defaultdict
from pathlib import Path

import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

TESTS = str(Path(__file__).parent.parent / "tests" / "notebooks")
START = """
import os, sys, tempfile
os.chdir(tempfile.mkdtemp(dir=os.environ["PUZZLELIB_HOME"]))  # a lesson may write files
sys.path.append({tests!r})
from lesson_callbacks import Watch
Watch({source!r}).start()
"""


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        plain = TransformerManager().transform_cell
        source = "\n".join(plain(item.cell.source) for item in report.result)
        start = (
            f"exec({START.format(tests=TESTS, source=source)!r}, {{}})"  # leaves no names behind
        )
        report.result.insert(0, extra_cell(collector, "Watch the callbacks", start))
        report.result.append(extra_cell(collector, "Every callback ran", "callback_watch.finish()"))
    return report


def extra_cell(lesson, name, source):
    cell = new_code_cell(source)
    return IPyNbCell.from_parent(
        lesson, name=name, cell_num=-1, cell=cell, options=defaultdict(bool)
    )
