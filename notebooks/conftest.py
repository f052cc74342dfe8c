"""Under nbval the lessons take turns in one kernel, and each has its callbacks watched."""

from collections import defaultdict
from pathlib import Path

import pytest
from lesson_code import FORGET_EVERYTHING, python_of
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


class Lesson(IPyNbFile):
    """A kernel takes longer to start and do its imports than most lessons take to run."""

    spare_kernel = None

    def setup(self):
        self.failures = self.session.testsfailed
        self.kernel, Lesson.spare_kernel = Lesson.spare_kernel, None
        if self.kernel:
            self.setup_sanitize_files()
        else:
            super().setup()

    def teardown(self):
        if self.session.testsfailed == self.failures and self.kernel.is_alive():
            Lesson.spare_kernel = self.kernel
        else:
            super().teardown()

    def collect(self):
        cells = list(super().collect())
        start = START.format(tests=TESTS, source="\n".join(python_of(c.cell) for c in cells))
        yield self.extra_cell("Start afresh", f"{FORGET_EVERYTHING}\nexec({start!r}, {{}})")
        yield from cells
        yield self.extra_cell("Every callback ran", "callback_watch.finish()")

    def extra_cell(self, name, source):
        options = defaultdict(bool)
        return IPyNbCell.from_parent(
            self, name=name, cell_num=-1, cell=new_code_cell(source), options=options
        )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(parent):
    return [
        Lesson.from_parent(parent, path=found.path) if isinstance(found, IPyNbFile) else found
        for found in (yield)
    ]


def pytest_sessionfinish():
    if Lesson.spare_kernel:
        Lesson.spare_kernel.stop()
