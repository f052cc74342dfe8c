"""These tests are outside the suite, since their files' names do not start with test_."""

import pytest
from site_driver import browser_with, build, serving


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    build(root := tmp_path_factory.mktemp("site"))
    with serving(root) as (address, _):
        yield address


@pytest.fixture
def browser(tmp_path):
    with browser_with(tmp_path / "profile") as browser:
        yield browser
