import os

import pytest
from lab_driver import chromium, find_chromium, firefox, running_lab
from lesson_code import FORGET_EVERYTHING

OUR_CODE = ("blob:", "data:text/javascript", "puzzlelib", "anywidget")
# Jupyter logs this of a saved widget, with our extension among its callers.
JUPYTERS_OWN = "Error: widget model not found"
SETUP = """{forget}
import os, sys, ipywidgets
ipywidgets.Widget.close_all()  # or a page that reloads is sent those of every earlier test
os.environ["PUZZLELIB_HOME"] = {home!r}
sys.modules["numba"] = None  # the solvers have tests of their own, and a compile is slow
from puzzlelib import *
from puzzlelib.position import DEFINED
for name in DEFINED.keys() - {{"sliding", "2048"}}:
    del DEFINED[name]"""


@pytest.fixture(scope="package")
def browser():
    other = os.environ.get("PUZZLELIB_FIREFOX")  # tools/check_platforms.py sets it
    if not (other or find_chromium()):
        advice = "no Chromium on PATH: install one, as with `sudo apt install chromium`"
        (pytest.fail if os.environ.get("PUZZLELIB_REQUIRE_BROWSER") else pytest.skip)(advice)
    with firefox(other) if other else chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), is_lean=True) as lab:
        yield lab


@pytest.fixture(scope="package")
def context(browser):
    with browser.new_context(has_touch=True) as context:
        yield context


@pytest.fixture
def page(context, request):
    """A page that fails its test if our JavaScript throws or logs an error.

    Loading JupyterLab costs more than most tests do, so one that passes hands its page on.
    """
    page = context.pages[0] if context.pages else context.new_page()
    page.set_viewport_size({"width": 1000, "height": 1100})
    is_moving = request.node.get_closest_marker("animated")
    page.emulate_media(reduced_motion="no-preference" if is_moving else "reduce")
    errors, failures = [], request.session.testsfailed
    listeners = {
        "pageerror": lambda error: errors.append(f"{error.stack}"),
        "console": lambda m: m.type == "error" and errors.append(f"{m.text} {m.location}"),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    has_passed = request.session.testsfailed == failures
    for used in context.pages[1:] if has_passed else context.pages:
        used.close()
    ours = [text for text in errors if any(mark in text for mark in OUR_CODE)]
    assert [text for text in ours if not text.startswith(JUPYTERS_OWN)] == []


@pytest.fixture
def run(lab, page, tmp_path):
    """Run these cells, with an empty store of their own.

    A kernel takes longer to start than most tests do to run, so one notebook serves them all.
    """
    notebook = lab.open(page, lab.write([], "cells.ipynb"))

    def run(*cells):
        notebook.set_sources([SETUP.format(forget=FORGET_EVERYTHING, home=str(tmp_path)), *cells])
        notebook.run_all()
        return notebook

    yield run
    notebook.set_sources([])
