import os

import pytest
from lab_driver import chromium, find_chromium, running_lab

OUR_CODE = ("blob:", "data:text/javascript", "puzzlelib")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        advice = "no Chromium on PATH: install one, as with `sudo apt install chromium`"
        (pytest.fail if os.environ.get("PUZZLELIB_REQUIRE_BROWSER") else pytest.skip)(advice)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(browser):
    """A page that fails its test if our JavaScript throws or logs an error."""
    errors = []
    with browser.new_context(viewport={"width": 1000, "height": 1100}, has_touch=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(f"{error.stack}"))
        page.on("console", lambda m: m.type == "error" and errors.append(f"{m.text} {m.location}"))
        yield page
    assert [text for text in errors if any(mark in text for mark in (*OUR_CODE, "anywidget"))] == []


@pytest.fixture
def run(lab, page, tmp_path):
    """Open a new notebook of these cells and run it, with an empty store of its own."""
    opened = []
    setup = f"import os; os.environ['PUZZLELIB_HOME'] = {str(tmp_path)!r}\nfrom puzzlelib import *"

    def run(*cells):
        opened.append(lab.open(page, lab.write([setup, *cells])))
        opened[-1].run_all()
        return opened[-1]

    yield run
    for notebook in opened:
        notebook.shut_down()
