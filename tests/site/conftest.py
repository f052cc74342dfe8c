"""These tests are outside the suite, since their files' names do not start with test_."""

import pytest
from site_driver import Tab, browser_with, build, serving


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    build(root := tmp_path_factory.mktemp("site"))
    with serving(root) as (address, _):
        yield address


@pytest.fixture
def browser(tmp_path):
    with browser_with(tmp_path / "profile") as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(address, tmp_path_factory):
    """One tab and one kernel for a whole file of tests."""
    with browser_with(tmp_path_factory.mktemp("profile")) as browser:
        yield Tab(browser, address)
