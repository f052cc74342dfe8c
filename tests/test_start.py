"""start.py's decisions, with the slow installs recorded and not run. CI runs it for real."""

import errno
import importlib.util
import os
import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
OFFLINE = "ERROR: No matching distribution found for hatchling>=1.27"
NO_WHEEL = "ERROR: ResolutionImpossible: for help visit"
LINK = "Lib/site-packages/_puzzlelib.pth"


def load(folder):
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    return start


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Its `steps` are what was installed. Each of `failures` spoils one run of pip."""
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    start = load(tmp_path)
    start.steps, start.failures = [], []

    def create(*_, **__):
        start.steps.append("venv")
        shutil.rmtree(start.VENV, ignore_errors=True)
        for file in (start.PYTHON, start.VENV / LINK):
            file.parent.mkdir(parents=True)
            file.touch()

    def run(*words):
        if "install" not in words:
            return ""
        start.steps.append(words[-1] + " unpinned" * ("constraints.txt" not in str(words)))
        assert "--only-binary=:all:" in words
        (start.VENV / LINK).write_text(str(start.ROOT))
        failure = start.failures.pop(0) if start.failures else ""
        if isinstance(failure, BaseException):
            raise failure
        return failure

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start, "run", run)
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
    assert not start.SPARE.exists()


def test_the_sites_tools_are_installed_when_they_are_needed(start):
    for arguments in ([], ["site", "public"], [], ["site", "public"], ["test"], ["site", "public"]):
        start.main(arguments)
    assert start.steps == ["venv", ".", ".[site]", ".[dev]"]


def test_an_interrupted_install_starts_again(start):
    start.failures = [KeyboardInterrupt()]
    with pytest.raises(SystemExit, match="Run this again"):
        start.main([])
    start.main([])
    assert start.steps == ["venv", ".", "venv", "."]


def test_a_second_start_waits_for_the_first_and_installs_nothing(start):
    second = threading.Thread(target=start.set_up, args=[""])
    install = start.install

    def install_beside_a_second_start(extras):
        second.start()
        second.join(0.2)
        install(extras)

    start.install = install_beside_a_second_start
    start.set_up("")
    second.join()
    assert start.steps == ["venv", "."]


def test_pins_without_a_wheel_give_way(start):
    start.failures = [NO_WHEEL]
    start.main([])
    start.main([])
    assert start.steps == ["venv", ".", ". unpinned"]


@pytest.mark.parametrize(
    ("failures", "cause"),
    [
        ([OFFLINE], "internet"),
        ([NO_WHEEL] * 3, "no ready-made build for Python 3"),
        ([f"[SSL: CERTIFICATE_VERIFY_FAILED]\n{OFFLINE}"], "certificate"),
        (["OSError: [Errno 28] No space left on device"], "disk is full"),
        (["HINT: ... does not have Windows Long Path support enabled."], "too long"),
        ([OSError(errno.EROFS, "Read-only file system")], "cannot be written"),
        ([OSError(errno.EIO, "Input/output error")], "Input/output error"),
        (["something new"], "pip stopped"),
    ],
)
def test_a_failure_names_its_cause(start, failures, cause):
    start.failures = list(failures)
    with pytest.raises(SystemExit, match=cause):
        start.main([])
    assert len(start.steps) == 1 + len(failures)


def test_a_path_that_cannot_work_is_refused(start):
    folder = start.ROOT / f"a{os.pathsep}b"
    folder.mkdir()
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    start.ROOT = folder
    with pytest.raises(SystemExit, match=f"'{os.pathsep}' in its path"):
        start.main([])


@pytest.mark.parametrize("was_killed", [False, True])
def test_a_working_venv_outlives_a_failed_replacement(start, was_killed, capsys):
    start.main([])
    (start.VENV / "library").touch()
    if was_killed:
        start.VENV.rename(start.SPARE)
        start.VENV.mkdir()
    (start.ROOT / "constraints.txt").write_text("other pins")
    start.failures = [OFFLINE, OFFLINE]
    assert start.main(["fifteen", "3"]) == ["-Pm", "puzzlelib", "fifteen", "3"]
    assert "from before" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="internet"):
        start.main(["test"])  # which that .venv has no tools for
    assert (start.VENV / "library").exists() and not start.SPARE.exists()


def test_failing_to_add_the_tools_keeps_the_rest(start):
    start.main([])
    start.failures = [OFFLINE]
    with pytest.raises(SystemExit):
        start.main(["test"])
    start.main([])
    assert start.steps == ["venv", ".", ".[dev]"]
    assert Path((start.VENV / LINK).read_text()) == Path("../../..")


def test_a_program_is_shown_and_its_failure_is_kept(capsys):
    start = load(ROOT)
    start.PYTHON = sys.executable
    assert start.run("-c", "print('café')") == ""
    assert start.run("-c", "raise SystemExit('no')") == "no\nExit status 1"
    assert capsys.readouterr() == ("", "café\nno\n")


def test_arguments_are_passed_on(start):
    assert start.main(["work", "--port=9"]) == ["-Pm", "puzzlelib", "lab", "work", "--port=9"]
    assert start.main(["progress"]) == ["-Pm", "puzzlelib", "progress"]
    assert start.main(["test", "-k", "x"])[-2:] == ["-k", "x"]


def test_no_first_line_leads_windows_to_another_python():
    assert not (ROOT / "start.py").read_bytes().startswith(b"#!")


def test_the_pins_and_the_conda_file_agree_with_the_ranges():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pairs = [line.split("==") for line in lines if not line.startswith("#")]
    pins = {canonicalize_name(name): version for name, version in pairs}
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        requirement = Requirement(text)
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
        assert f"- {text.split(';')[0]}" in conda
