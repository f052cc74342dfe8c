"""start.py's decisions, with the slow installs recorded and not run. CI runs it for real."""

import importlib.util
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps = []

    def create(*_, **__):
        start.steps.append("venv")
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(subprocess, "run", lambda words, **_: start.steps.append(words[-1]))
    monkeypatch.setattr(subprocess, "call", lambda words: [str(word) for word in words[1:]])
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    return start


def test_it_installs_only_when_something_is_missing(start):
    for arguments in ([], [], ["test"], ["test"], []):
        start.main(arguments)
    assert start.steps == ["venv", ".", ".[dev]"]
    (start.ROOT / "constraints.txt").write_text("other pins")
    start.main([])
    assert start.steps[3:] == ["venv", "."]


def test_an_interrupted_install_starts_again(start, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Run this again"):
        patch.setattr(subprocess, "run", interrupt)
        start.main([])
    start.main([])
    assert start.steps == ["venv", "venv", "."]


def test_arguments_are_passed_on(start):
    assert start.main(["work", "--port=9"]) == ["-m", "puzzlelib", "lab", "work", "--port=9"]
    assert start.main(["fifteen", "3"]) == ["-m", "puzzlelib", "fifteen", "3"]
    assert start.main(["test", "-k", "x"])[-2:] == ["-k", "x"]


def test_the_pins_and_the_conda_file_agree_with_the_ranges():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pairs = [line.split("==") for line in lines if not line.startswith("#")]
    pins = {canonicalize_name(name): version for name, version in pairs}
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        requirement = Requirement(text)
        assert pins[requirement.name] in requirement.specifier
        assert f"- {text.split(';')[0]}" in conda
